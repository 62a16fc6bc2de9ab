"""The expedition and its board fights, worked through the window."""

import json
from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import pygame
import pytest

from game.board.rules.structs import PLAYER
from game.core.records.replay import Replay, read_replay
from game.core.setup import Setup
from game.expedition.saving import RunFile
from game.modes import MODES
from game.ui import launch
from game.ui.drawing.canvas import Canvas
from game.ui.expedition.fight import RunFightScene
from game.ui.expedition.road import RoadScene
from game.ui.expedition.story import StoryScene
from game.ui.input.intents import Cell, Command, Pick
from game.ui.input.keys import SCANCODES
from game.ui.scenes.confirm import ConfirmScene
from game.ui.scenes.dossier import DossierScene
from game.ui.scenes.fight import FightScene
from game.ui.scenes.replay import ReplayScene
from game.ui.scenes.result import ResultScene
from tests.courses import THRONE_ROAD, scenario_file
from tests.faults.process import SAMPLES


def choose_the_throne_road(user):
    user.choose("Expedition")
    user.choose("Expedition")  # On its own page, this row turns to the next.
    assert user.scene.list.rows[0].about == THRONE_ROAD.file.about


def set_out(user, seed="5", is_released=True):
    """As far as the first turn, with a melee weapon."""
    if is_released:
        choose_the_throne_road(user)
    else:
        user.choose("Expedition")
    user.choose("Seed")
    user.post(pygame.TEXTINPUT, text=seed)
    user.press("Enter")
    user.choose("New run")
    user.wait_for(RoadScene)
    for _ in range(2):
        user.idle(0.5)
        user.click(Pick(0))
    return user.wait_for(RunFightScene)


def pass_turns(user, count):
    for _ in range(count):
        user.scene.view.settle()
        user.press("Space")


def test_the_expedition_is_first_on_the_menu(user):
    assert user.scene.list.rows[0].name == "Expedition"


def test_a_move_costs_nothing_and_can_be_undone(user):
    scene = set_out(user)
    planning = scene.view.planning
    user.press("Down")
    assert planning.tile != planning.start
    user.press("U")
    assert (planning.tile, scene.session.record.turns) == (planning.start, [])


def test_a_card_is_previewed_and_then_used(user):
    scene = set_out(user)
    user.press("3")
    assert (scene.view.planning.planned.ability, scene.session.record.turns) == ("ward", [])
    user.press("3")
    assert scene.session.record.turns[0].player_action == "ward"


def test_a_click_on_a_tile_moves_and_one_on_a_foe_does_what_pointing_showed(user):
    scene = set_out(user)
    planning = scene.view.planning
    tile, foe = next(
        (tile, foe)
        for tile in planning.choices.reach
        for foe in planning.choices.targets(tile, "slash")
    )
    user.click(Cell(*tile))
    user.point(target := Cell(*planning.frame.unit(foe).tile))
    shown = planning.preview.events
    user.click(target)
    assert scene.session.record.turns[0].events[: len(shown)] == shown
    assert any(event.kind == "hit" and event.unit == foe for event in shown)


@pytest.mark.parametrize("is_released", [True, False])
def test_continue_resumes_the_very_turn_after_a_kill(start, is_released):
    scene = set_out(user := start(), is_released=is_released)
    pass_turns(user, turns := 2 if is_released else 1)  # A second would lose the new opener.
    later = start()  # The first game is never closed.
    later.go("Expedition", "Continue")
    resumed = later.wait_for(RunFightScene).session.record
    assert (len(resumed.turns), resumed.frame) == (turns, scene.session.record.frame)


def test_a_fight_that_no_longer_replays_starts_again_with_a_notice(start):
    set_out(user := start())
    pass_turns(user, 1)
    path = RunFile("Player", pytest.fail).path
    path.write_text(json.dumps(json.loads(path.read_text()) | {"check": "other"}))
    later = start()
    later.go("Expedition", "Continue")
    assert later.wait_for(RunFightScene).session.record.turns == []
    assert "starts again" in later.stack.notices[0]


def test_a_new_run_asks_before_it_replaces_one(user):
    set_out(user)
    user.press("Esc")
    user.press("Down", "Down", "Down", "Enter")
    user.choose("Expedition")
    user.choose("New run")
    assert isinstance(user.scene, ConfirmScene)


def test_a_lost_fight_ends_the_run_with_its_story(user):
    scene = set_out(user)
    while not scene.session.record.over:
        pass_turns(user, 1)
    story = user.wait_for(StoryScene)
    assert story.list.rows[0].name == "New run"
    user.choose("Menu")
    assert user.scene.list.rows[0].name == "Expedition"


def test_a_lost_fight_leads_to_the_story_with_no_empty_road_between(user):
    scene = set_out(user)
    while not scene.session.record.over:
        pass_turns(user, 1)
    user.wait_until(lambda: user.scene is not scene)
    assert isinstance(user.scene, StoryScene)


def test_a_watched_win_invites_to_the_next_level(user):
    choose_the_throne_road(user)
    user.choose("Difficulty", -1)
    user.go("Played by", "New run")
    user.wait_for(RoadScene)
    while not isinstance(scene := user.scene, StoryScene):
        while isinstance(scene, RunFightScene) and not scene.session.record.over:
            scene.handle(Command.CONFIRM)
            scene.thinking.finish()
        user.stack.update(100)
        user.press("F12")
    assert user.scene.list.rows[0].name == "Play level 2"
    assert not RunFile("Player", pytest.fail).path.exists()


@pytest.mark.parametrize("overlay", ["simple", "full"])
def test_every_fight_of_a_recorded_run_replays(user, overlay):
    user.stack.settings.overlay = overlay
    rounds = read_replay(SAMPLES / "replay-1-expedition.json.gz", MODES).rounds
    user.stack.push(scene := ReplayScene(user.stack, Replay(1, rounds, {})))
    for record in rounds:
        for _ in range(3):
            user.press("Enter")
            user.idle(0.3)
        user.press("End")
        assert scene.view.record.frame == record.frame
        user.press("E")


def test_an_encounter_played_alone_ends_in_a_result(user):
    launch.fight(user.stack, Setup("boss", scenario=scenario_file("throne"), relics=["longbow"]))
    scene = user.wait_for(FightScene)
    user.press("F1", "E", "Esc")
    while not scene.session.record.over:
        pass_turns(user, 1)
    assert scene.session.record.frame.unit(PLAYER) is None
    assert user.wait_for(ResultScene).verdict.reason.startswith("You fell.")


def test_an_ally_who_has_met_you_only_on_a_board_can_be_made_to_forget(user, cli):
    cli("watch", "boss", "--scenario", scenario_file("gate"), "--player", "Ann", "--json")
    user.stack.push(dossier := DossierScene(user.stack, "Ann"))
    next(row for row in dossier.list.rows if "Cog" in row.name).press()
    assert isinstance(user.scene, ConfirmScene)


@pytest.fixture
def short_slices(monkeypatch):
    """Each frame then does one slice of the ally's thinking, however fast the machine is."""
    ticks = count(step=0.006)
    monkeypatch.setattr("game.core.jobs.job.time", SimpleNamespace(perf_counter=ticks.__next__))


def test_frames_are_drawn_while_the_ally_thinks_and_no_key_is_lost(user, short_slices):
    (scene := set_out(user)).view.settle()
    for key in "Space", "O":
        user.post(pygame.KEYDOWN, scancode=SCANCODES[key])
    frames = 0
    while not scene.session.record.turns:
        assert user.stack.settings.overlay == "simple"
        user.window.advance(0.01)
        frames += 1
    assert frames > 5 and user.stack.settings.overlay == "full"


def test_keys_that_follow_a_pause_while_the_ally_thinks_play_no_move(user, short_slices):
    (scene := set_out(user)).view.settle()
    user.press("Space", "Esc", "3", "3")
    user.press("Esc")
    user.idle(1)
    assert user.scene is scene and len(scene.session.record.turns) == 1


def test_a_move_is_saved_if_the_window_closes_while_the_ally_thinks(user, short_slices):
    (scene := set_out(user)).view.settle()
    scene.handle(Command.WAIT)
    assert scene.thinking.is_busy
    user.stack.quit()
    assert len(RunFile("Player", pytest.fail).load().actions) == 1


@pytest.mark.parametrize("overlay", ["simple", "full"])
def test_with_the_hint_hidden_the_screen_does_not_depend_on_the_expected_move(user, overlay):
    (scene := set_out(user)).view.settle()
    frame, settings = scene.session.record.frame, user.stack.settings
    settings.overlay, settings.reduced_motion, insight = overlay, True, frame.insight

    def picture(expected):
        vars(frame)["insight"] = replace(insight, expected=expected)
        scene.view.show_turn()
        scene.view.settle()
        user.stack.draw(Canvas(surface := pygame.Surface((960, 540))))
        return pygame.image.tobytes(surface, "RGB")

    assert picture(insight.expected) != picture(insight.expected[::-1])
    settings.hints = False
    assert picture(insight.expected) == picture(insight.expected[::-1])
