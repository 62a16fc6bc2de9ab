"""No window replaces a run, a recording or a setting that it has not read."""

import json
from dataclasses import replace

import pytest

from game.core.players.own_class import load_classes
from game.core.records.replay import EXPEDITION, read_replay
from game.core.setup import Setup
from game.expedition.run import Run
from game.expedition.saving import RunFile
from game.expedition.state import RunState
from game.modes import MODES
from game.storage.folders import shipped
from game.storage.settings import load_settings
from game.ui.expedition.fight import RunFightScene
from game.ui.expedition.road import RoadScene
from game.ui.expedition.start import StartScene, open_from_command
from game.ui.expedition.story import StoryScene
from game.ui.input.intents import Command, Pick
from game.ui.scenes.confirm import ConfirmScene
from game.ui.scenes.dossier import DossierScene
from game.ui.scenes.menu import MenuScene
from tests.courses import THRONE_ROAD


def saved():
    return RunFile("Player", pytest.fail).load()


def command(user, record=None, cast=None):
    """As `play expedition --scenario data/expedition.yaml --seed 5 --difficulty easy`."""
    setup = Setup(EXPEDITION, seed=5, difficulty="easy", player="Player", record=record)
    setup = replace(setup, scenario=THRONE_ROAD.path)
    open_from_command(user.stack, Run(replace(setup, **(cast or {}))))


def to_the_fight(user):
    user.wait_until(lambda: isinstance(user.scene, RoadScene | RunFightScene))
    while isinstance(user.scene, RoadScene):
        user.scene.update(1)
        user.scene.handle(Pick(0))
    return user.scene


def play(scene, turns=1000):
    """A person who plays as the planner would, or strikes in a duel."""
    session, is_board = scene.session, scene.session.record.mode == "board"
    bot = MODES[scene.session.record.mode].player(
        "planner" if is_board else "melee", session.game.scenario
    )
    match = session.game.match(1, session.match.env.engine, has_agent=False)
    agent = bot.make(match.player._setup)
    for _ in range(turns):
        if not session.over:
            action = agent.act(session.match.env.observe(0, session.match.announced()))[0]
            env = session.match.env
            scene._step(env.name_of(0, action) if is_board else env.actions(0)[action])
            scene.thinking.finish()


def finish(user):
    play(scene := to_the_fight(user))
    user.wait_until(lambda: user.scene is not scene)


def test_continue_reads_the_run_afresh(start):
    command(first := start())
    to_the_fight(first)
    (second := start()).choose("Expedition")  # Its page shows the run at turn 0.
    finish(first)
    second.choose("Continue")
    second.wait_for(RoadScene)
    assert len(saved().rounds) == 1


def test_a_window_that_is_behind_plays_no_further_and_replaces_nothing(start):
    command(first := start())
    behind = to_the_fight(first)
    (second := start()).go("Expedition", "Continue")
    play(to_the_fight(second), 3)
    play(behind, 1)
    assert isinstance(first.scene, MenuScene) and "another window" in first.stack.notices[0]
    first.go("Expedition", "Continue")
    assert len(to_the_fight(first).session.record.turns) == len(saved().actions) == 3


def test_a_new_run_from_an_old_end_screen_asks(start):
    command(first := start())
    scene = to_the_fight(first)
    while not scene.session.record.over:
        scene.view.settle()
        scene.handle(Command.WAIT)
        scene.thinking.finish()
    story = first.wait_for(StoryScene)
    command(second := start())
    play(to_the_fight(second), 2)
    first.choose("New run")
    assert isinstance(first.scene, ConfirmScene)
    first.choose("Cancel")
    assert (first.scene, len(saved().actions)) == (story, 2)


def test_a_run_that_cannot_be_opened_is_not_replaced_without_a_question(start):
    (file := RunFile("Player", pytest.fail)).save(RunState(seed=1, relics=["moon"]))
    command(user := start())
    assert isinstance(user.scene, ConfirmScene) and "relic 'moon'" in user.stack.notices[0]
    assert json.loads(file.path.read_bytes())["relics"] == ["moon"]


def test_a_recording_holds_the_whole_run_and_the_dossier_what_it_taught(start, tmp_path, cli):
    command(user := start(), path := tmp_path / "r.json")
    finish(user)
    user.stack.to_menu()
    user.go("Expedition", "Continue")  # The menu's, in the same window.
    finish(user)
    command(later := start(), path)
    later.choose("Continue")
    finish(later)
    assert [(r.round, r.mode) for r in read_replay(path, MODES).rounds] == [
        (1, "board"),
        (2, "board"),
        (3, "duel"),
    ]
    assert len(cli("replay", path, "--json").json()["series"][0]["rounds"]) == 3
    dossiers = DossierScene(later.stack, "Player").dossiers
    assert [dossiers[mode].history.played for mode in ("boss", "duel")] == [2, 1]
    assert dossiers["boss"].sentences[0].startswith("Of all your abilities, you use")
    assert "you play strike most" in dossiers["duel"].sentences[0]
    assert dossiers["boss"].forecasts and dossiers["duel"].forecasts


def test_a_fight_that_is_left_is_recorded_until_the_whole_one_replaces_it(start, tmp_path, cli):
    def rounds():
        return [(r.round, r.over) for r in read_replay(path, MODES).rounds]

    command(user := start(), path := tmp_path / "r.json")
    finish(user)
    play(to_the_fight(user), 2)
    user.stack.to_menu()
    assert rounds() == [(1, True), (2, False)]
    assert cli("replay", path, "--headless").code == 0
    command(later := start(), path)
    later.press("Esc")
    later.go("Expedition", "Continue")  # The menu's.
    finish(later)
    assert rounds() == [(1, True), (2, True)]


def test_a_round_that_was_not_recorded_is_not_exported(start, tmp_path, cli):
    for record in (path := tmp_path / "r.json"), None, path:
        command(user := start(), record)
        if saved() and saved().rounds:
            user.choose("Continue")
        finish(user)
    assert "no round 2" in cli("replay", path, "--round", 2, "--export", tmp_path / "x.gif").err


def test_a_run_starts_with_no_record_of_the_players_abilities(user, cli):
    gate = "data/scenarios/gate.yaml"
    cli("watch", "boss", "--scenario", shipped(gate), "--player", "Player", "--json")
    command(user)
    assert not any(to_the_fight(user).session.record.frame.reading.tap.values())


def test_continue_keeps_the_runs_agents_and_its_turn(start):
    command(first := start(), cast={"agent": "scripted-adaptive", "rival": "cdms"})
    play(to_the_fight(first), 3)
    (later := start()).go("Expedition", "Continue")
    record = to_the_fight(later).session.record
    assert (record.agent, len(record.turns), later.stack.notices) == ("scripted-adaptive", 3, [])
    assert Run(Setup(EXPEDITION), saved()).rival.name == "cdms"


def test_a_run_with_a_class_of_the_users_own_waits_for_that_class(start, tmp_path):
    (path := tmp_path / "mine.py").write_text(
        "class A:\n    def act(_, view): return view.legal[0]"
    )
    cast = {"agent": (spec := f"{path}:A"), "own_agents": load_classes([spec])}
    command(first := start(), cast=cast)
    play(to_the_fight(first), 2)
    (later := start()).go("Expedition", "Continue")
    assert isinstance(later.scene, StartScene) and "mine.py:A" in later.stack.notices[0]
    command(later, cast=cast)
    later.choose("Continue")
    assert len(to_the_fight(later).session.record.turns) == 2


def test_each_window_saves_only_the_settings_that_it_changed(start):
    first, second = start(), start()
    first.stack.settings.volume = 10
    first.stack.save_settings()
    second.stack.settings.overlay = "off"
    second.stack.save_settings()
    stored = load_settings(pytest.fail)
    assert (stored.volume, stored.overlay) == (10, "off")
