"""An expedition that a user has written, and the rules of a run that its keys turn on."""

import json
import re
import shutil
from collections import Counter

import pygame
import pytest

from game.core.host import Host
from game.core.jobs.job import finished
from game.core.records.replay import EXPEDITION, read_replay
from game.core.rules.engine import INTERPRETED
from game.core.setup import Setup
from game.expedition.autoplay import play_stage
from game.expedition.course import read_course
from game.expedition.course_file import DUEL
from game.expedition.models import RunModels
from game.expedition.run import Phase, Run
from game.expedition.saving import RunFile, UnfitRunError
from game.expedition.session import RunSession
from game.expedition.state import EncounterResult, Wounds
from game.modes import MODES
from game.storage.folders import shipped
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import SCREEN
from game.ui.expedition.trail import draw_condition
from game.ui.host import WindowHost
from game.ui.scenes.scenarios import expeditions, offers
from tests.courses import LONG_NIGHT, THRONE_ROAD, scenario_file
from tests.faults.mutation import fuzz, spoiled_yaml
from tests.faults.process import SAMPLES
from tests.games import setup_given_to_agent
from tests.random_play import legal_actions

FORD = "scenario-1-board-steps"
FILES = "expedition-1.yaml", "equipment-1.yaml", f"{FORD}.yaml"
KINDS = "expedition", "equipment", "scenario"


@pytest.fixture
def own(home):
    """The sample expedition, in the user's folder."""
    (folder := home / "expeditions").mkdir(parents=True)
    for name in FILES:
        shutil.copy(SAMPLES / name, folder)
    return folder / FILES[0]


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def run_of(path, seed=1, **options):
    return Run(Setup(EXPEDITION, seed=seed, scenario=path, **options))


def result(encounter=FORD, won=True, **keys):
    return EncounterResult(encounter=encounter, won=won, score=1, turns=3, **keys)


@pytest.mark.parametrize(("name", "kind"), list(zip(FILES, KINDS, strict=True)))
def test_check_names_the_kind_of_each_file(cli, own, name, kind):
    checked = cli("check", own.with_name(name), "--json")
    assert (checked.code, checked.err, checked.json()["kind"]) == (0, "", kind)


def test_it_is_on_the_menu_after_those_shipped_and_its_parts_are_not(own):
    found = expeditions()
    assert list(found) == [LONG_NIGHT.path, THRONE_ROAD.path, own]
    assert found[own].label == "The Crossing"
    assert not any(path and path.parent == own.parent for path in offers("boss"))


def test_an_encounter_is_sought_in_scenarios_then_beside_it_and_then_among_those_shipped(own):
    edit(own, f"opener: {FORD}", "opener: gate")
    assert read_course(own).paths["gate"] == scenario_file("gate")
    (own.parent / "scenarios").mkdir()
    for path in own.with_name("gate.yaml"), own.parent / "scenarios" / "Gate.yaml":
        shutil.copy(SAMPLES / FILES[2], path)
        course = read_course(own)
        assert course.paths["gate"] == path and "axe" in course.common.relics


@pytest.mark.parametrize("is_named_by_the_expedition", [True, False])
def test_equipment_that_is_edited_is_read_again(own, is_named_by_the_expedition):
    if not is_named_by_the_expedition:
        edit(own, "equipment: equipment-1.yaml", "")
    read_course(own)
    edit(own.with_name(FILES[1]), "player: {health: 6", "player: {health: 7")
    assert read_course(own).common.player.health == 7


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        (0, f"finale: {FORD}", "finale: eclips", "line 9: finale: .*'eclipse'"),
        (0, "duel: short-duel", "duel: shrot-duel", "line 6: duel: .*short.duel"),
        (0, "equipment-1.yaml", "lost.yaml", "line 5: equipment: there is no file 'lost.yaml'"),
        (0, "drafts: earned", "drafts: erned", "line 15: drafts: .*earned"),
        (0, "kind: duel", "kind: choice", "line 8: pool: the stages have 2 choices"),
        (0, "player: 1,", "player: -1,", "line 17: rest.player: "),
        (1, "[chop, shove]", "[chop, shov]", r"line 22: relics.axe.grants: .*'shove'"),
        (1, "tile, range: 2, snare", "foe, range: 2, snare", "line 17: .*needs the aim tile"),
        (1, "uses: 2", "uses: 3", "line 2: player.uses: "),
        (2, "becomes: grub", "becomes: grup", r"line 18: foes.crab.becomes: .*'grub'"),
        (2, "goal: hold", "goal: escort", "line 12: goal: an escort needs one D"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(cli, own, name, old, new, message):
    edit(own.with_name(FILES[name]), old, new)
    checked = cli("check", own)
    assert checked.code == 2 and re.search(f"{FILES[name]}, {message}", checked.err), checked.err


def test_an_expedition_that_could_give_more_relics_than_can_be_carried_is_refused(cli, own):
    edit(own, "  - {kind: duel}\n", "  - {kind: duel}\n" * 7)
    edit(own, "drafts: earned", "drafts: always\nlost_duel: scar")
    weapons = "".join(f"  club{n}: {{name: Club, class: melee}}\n" for n in range(3))
    trinkets = "".join(f"  bead{n}: {{name: Bead}}\n" for n in range(3))
    scar = "  scar: {name: Scar, drafted: no}\n"
    edit(own.with_name(FILES[1]), "relics:\n", f"relics:\n{weapons}{trinkets}{scar}")
    # Ten drafts, a gift with each of six weapons, and seven wounds.
    assert re.search(r"line 10: stages: .* 23 relics, .* limit of 20", cli("check", own).err)


@pytest.mark.parametrize("name", FILES)
def test_a_fuzzed_file_is_understood_or_gets_one_clear_error(cli, own, name):
    def trial(chance):
        own.with_name(name).write_bytes(spoiled_yaml(chance, (SAMPLES / name).read_bytes()))
        for path in dict.fromkeys([own, own.with_name(name)]):
            checked = cli("check", path, "--json")
            if checked.code:
                assert (checked.code, checked.out) == (2, "")
                assert re.search(r"^error: .*\.yaml, line \d+: .*\n\Z", checked.err, re.M)

    fuzz(trial, 15)


def test_it_is_built_once_and_then_watched(cli, own, tmp_path):
    edit(own, "duel: short-duel\n", "")  # The long duel has a model already.
    edit(own, "  - {kind: duel}\n", "")
    built = cli("build_model", "expedition", "--scenario", own, "--out", tmp_path / "out", "--json")
    assert built.code == 0, built.err
    assert sorted(path.name.split("-")[0] for path in (tmp_path / "out").iterdir()) == [
        "board",
        "expedition",
    ]
    assert len(built.json()["models"]) == 1
    flags = "--scenario", own, "--models", tmp_path / "out", "--bot", "planner", "--json"
    watched = cli("watch", "expedition", *flags)
    (run,) = watched.json()["series"]
    assert (watched.err, run["won"], len(run["rounds"])) == ("", True, 3)
    assert set(run["relics"]) <= read_course(own).common.relics.keys()


def test_damage_carries_over_less_the_rest_and_past_a_duel(own):
    run = run_of(own)
    run.state.rounds = [result(wounds=Wounds(player=3, defended=5)), result(DUEL)]
    assert run.wounds == Wounds(player=3 - 1, defended=5 - 2)
    played = run.as_played(run.course.file.finale)  # It has wounds of its own, too.
    assert (played.player.wounds, played.defend.wounds) == (1 + 3 - 1, 2 + 5 - 2)
    edit(own, "rest: {player: 1, defended: 2}", "")
    assert Run(run.setup, run.state).wounds == Wounds()


@pytest.mark.parametrize(
    ("last", "is_earned"),
    [
        (result(objective=True), True),
        (result(objective=False), False),
        (result(), False),
        (result(DUEL), True),
        (result(DUEL, won=False), False),
    ],
)
def test_a_draft_is_earned_by_an_objective_or_by_a_duel_that_is_won(own, last, is_earned):
    (run := run_of(own)).draft(run.offer[0])
    run.state.rounds.append(last)
    assert run.phase is (Phase.DRAFT if is_earned else Phase.WAY)


@pytest.mark.parametrize("seed", range(5))
def test_each_offered_weapon_comes_with_its_own_gift_and_only_a_duel_offers_another(own, seed):
    run = run_of(own, seed)
    gifts, relics = [run.gift_with(name) for name in run.offer], run.course.common.relics
    assert len(set(gifts)) == 3 and not any(relics[name].style for name in gifts)
    run.draft(weapon := run.offer[1])
    assert (run.state.relics, run.phase) == ([gifts[1], weapon], Phase.WAY)
    for last, weapons in (
        (result(objective=True), 0),
        (result(objective=True), 0),
        (result(DUEL), 1),
    ):
        run.state.rounds.append(last)
        assert len(set(run.offer) - set(run.state.relics)) == 3
        assert sum(bool(relics[name].style) for name in run.offer) == weapons
        assert sum(bool(run.gift_with(name)) for name in run.offer) == weapons
        run.draft(run.offer[-1])
        assert run.phase is Phase.WAY
    assert len(set(run.state.relics)) == len(run.state.relics) == 4 + 2


def test_a_result_holds_the_uses_the_wounds_and_the_objective_of_its_fight():
    run = run_of(None, bot="planner", agent="scripted", difficulty="easy")
    record = play_stage(run, RunModels(LONG_NIGHT, Host()), INTERPRETED, record=True).record
    events = (event for turn in record.turns for event in turn.events)
    used = Counter(event.name for event in events if (event.kind, event.unit) == ("used", 0))
    (played,) = run.as_json()["rounds"]
    assert played["used"] == used and used.total() > played["turns"]
    assert played["objective"] == (record.frame.progress == record.stage.objective_count)
    player, defended = (record.frame.unit(number) for number in (0, 2))
    assert run.state.rounds[0].wounds == Wounds(
        player=player.most_health - player.health, defended=defended.most_health - defended.health
    )


def test_the_rival_in_a_duel_is_told_what_was_used_and_never_what_is_carried():
    shown = []
    for relics in ["greatsword"], ["longbow", "anchor"]:
        run = run_of(None)
        run.state.relics, run.state.rounds = relics, [result("watch", used={"healer": 1.0})]
        run.enter(DUEL)
        game = RunModels(LONG_NIGHT, Host()).game(run)
        shown.append(setup_given_to_agent(game).scenario)
    assert shown[0] == shown[1] and shown[0].knows == {"healer": 1.0}


def opened(run):
    return finished(RunSession.loaded(run, WindowHost(pytest.fail)).opening())


def test_a_run_goes_on_from_the_middle_of_a_fight_with_two_abilities():
    (run := run_of(None, difficulty="easy")).draft(run.offer[0])
    run.enter(LONG_NIGHT.file.opener)
    fight = opened(run)
    for _ in range(2):
        fight.step(action := max(legal_actions(fight), key=lambda name: len(name.split())))
        run.note(fight, action)
    assert any(len(action.split()) == 1 + 2 * 2 for action in run.state.actions)
    RunFile("Ann", pytest.fail).save(run.state)
    resumed = opened(Run(Setup(EXPEDITION), RunFile("Ann", pytest.fail).load()))
    assert (len(resumed.record.turns), resumed.record.frame) == (2, fight.record.frame)


def test_a_run_whose_expedition_has_gone_is_left_alone(own):
    (file := RunFile("Ann", pytest.fail)).save(run_of(own).state)
    own.unlink()
    with pytest.raises(UnfitRunError, match=own.name):
        file.load()
    assert json.loads(file.path.read_bytes())["expedition"] == str(own)


def test_the_sample_run_of_version_3_opens_whole():
    (file := RunFile("Ann", pytest.fail)).path.parent.mkdir(parents=True)
    shutil.copy(sample := SAMPLES / "run-3.json", file.path)
    state = file.load()
    assert state.model_dump(mode="json", exclude_unset=True) == json.loads(sample.read_bytes()) | {
        "version": 4
    }
    run = Run(Setup(EXPEDITION, scenario=THRONE_ROAD.path), state)
    assert (run.course.path, run.phase) == (shipped("data", "long-night.yaml"), Phase.FIGHT)


def test_the_sample_replay_of_a_board_with_two_abilities_opens(cli):
    (record,) = read_replay(sample := SAMPLES / "replay-1-board-steps.json.gz", MODES).rounds
    assert record.stage.uses == 2 and any(frame.insight.finish for frame in record.frames)
    assert record.frames[1].insight.traced_forecast == record.trace[1]["expected"]
    assert cli("replay", sample, "--headless").code == 0


@pytest.mark.parametrize(
    ("level", "more", "left"), [("easy", 0, 1), ("normal", 1, 3), ("hard", 2, 4)]
)
def test_a_stage_and_a_difficulty_add_besiegers_and_set_the_rest(tmp_path, level, more, left):
    (path := tmp_path / "siege.yaml").write_text(
        "opener: watch\nfinale: kiln\nstages: [{kind: opener}, {kind: finale, besiegers: 1}]\n"
        "rest: {defended: 1}\ndifficulties:\n  easy: {besiegers: -2, rest: {defended: 3}}\n"
        "  hard: {besiegers: 1, rest: {}}\n"
    )
    run = run_of(path, difficulty=level)
    run.state.rounds.append(result("watch", wounds=Wounds(defended=4)))
    played, written = run.as_played("kiln"), run.course.scenarios["kiln"]
    assert played.waves.besiegers == written.waves.besiegers + more
    assert played.defend.wounds == left


def test_the_road_counts_the_health_that_a_relic_gives():
    run = run_of(LONG_NIGHT.path)
    run.state.relics = ["longbow", "anchor"]
    canvas, lines = Canvas(pygame.Surface((960, 540))), []
    canvas.text = lambda text, *_: lines.append(text)
    draw_condition(canvas, SCREEN, run)
    assert lines[0] == "You: 9 of 9"


def test_an_expedition_that_is_given_for_one_fight_is_called_what_it_is(cli, own):
    refused = cli("watch", "boss", "--headless", "--scenario", own)
    assert refused.code == 2 and "this is an expedition" in refused.err
