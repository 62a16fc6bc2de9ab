"""Whole fights of the shipped encounters."""

import shutil
from dataclasses import replace
from itertools import cycle
from pathlib import Path

import numpy as np
import pytest

from game.board.env import BoardEnv
from game.board.mode import BOARD
from game.board.moves import Step
from game.board.records.insight import Clue, Expected
from game.board.rival import BoardRival
from game.board.rules.grid import OFF
from game.board.rules.structs import FIRST_FOE, UNITS, Movement
from game.board.rules.units import place
from game.board.rules.waves import announce, arrive
from game.board.sections import Learning
from game.board.training import build_board
from game.core.env import Seat
from game.core.jobs.progress import Progress
from game.core.models.finding import find_model
from game.core.overrides import overridden
from game.core.records.replay import read_replay
from game.core.rules.engine import COMPILED, INTERPRETED, NONE
from game.core.session import fight_seeds
from game.modes import MODES
from tests.board.fights import session
from tests.board.sandbox import Sandbox
from tests.courses import THRONE_ROAD, scenario_of
from tests.faults.process import SAMPLES

ENCOUNTERS = THRONE_ROAD.encounters
SEARCHERS = ["implant-plus", "implant-last", "implant-blind", "oracle", "implant-trusting"]


@pytest.mark.parametrize(("name", "ally"), list(zip(ENCOUNTERS, cycle(SEARCHERS))))
def test_fights_play_the_same_interpreted_alone_and_compiled_in_a_batch(name, ally):
    options = {"bot": "melee:careless@6", "ally": ally, "relics": ["gauntlet"], "trace": True}
    alone = session(name, seeds=[3], **options)
    batch = session(name, seeds=[1, 2, 3], engine=COMPILED, **options)
    for _ in range(2):
        assert alone.play_round().as_json(0, True) == batch.play_round().as_json(2, True)


@pytest.mark.parametrize("name", ENCOUNTERS)
def test_a_fight_plays_the_same_interpreted_alone_and_compiled_in_a_batch(name):
    alone = session(name, seeds=[3], trace=True).play_round()
    batch = session(name, seeds=[1, 2, 3], engine=COMPILED, trace=True).play_round()
    assert alone.as_json(0, trace=True) == batch.as_json(2, trace=True)


def test_what_the_ally_is_shown_does_not_depend_on_the_relics():
    kits, seen = [[name, "winged_boots", "spyglass"] for name in THRONE_ROAD.common.weapons], []
    for kit in [["longbow"], *kits]:
        env = BoardEnv(scenario_of("quay"), 1, INTERPRETED, [kit])
        env.reset(fight_seeds([5], 0))
        observation = env.observe(Seat.AGENT)
        seen.append(
            [*observation.after_states(np.array([-1])), observation.vectors, observation.legal]
        )
    for other in seen[1:]:
        assert all(map(np.array_equal, seen[0], other))


def test_an_ability_that_rests_is_not_usable_two_turns_running():
    played = session("gate", relics=["twin_axes"], record=True)
    played.play_round()
    used = [turn.player_action == "whirl" for turn in played.record.turns]
    assert any(used)
    assert [turn.after.held["whirl"].resting for turn in played.record.turns] == used


def test_an_illegal_action_is_a_wait_in_place():
    played = session("gate", None, record=True)
    played.next_round()
    played.step("a1 slash 5")
    assert played.record.trace[0]["player_move"] == "e4 wait 0"


def test_eight_percent_more_health_is_not_rounded_away():
    def mean_health(scale):
        env = BoardEnv(scenario_of("gate").toughened(scale), 400, COMPILED)
        env.reset(fight_seeds(range(400), 0))
        return env.fights["board"]["units"]["health"][:, FIRST_FOE:].sum(axis=1).mean()

    assert mean_health(1.08) / mean_health(1) == pytest.approx(1.08, abs=0.005)


@pytest.mark.parametrize(
    ("style", "set_up"), [("melee", "sunder"), ("ranged", "spotlight"), ("healer", "brand")]
)
def test_the_ally_learns_to_set_up_the_players_class(style, set_up):
    played = session("grove", style, seeds=range(20), engine=COMPILED, trace=True).play_round()
    later = [turn["agent_action"] for trace in played.traces for turn in trace[3:]]
    set_ups = [name for name in later if name not in ("jab", "wait")]
    assert set_ups.count(set_up) > 0.85 * len(set_ups) > 100


def test_knowing_the_player_wins_more_fights():
    def wins(ally):
        return session("forge", ally=ally, seeds=range(200), engine=COMPILED).play_round().won.sum()

    assert wins("implant-plus") > wins("implant-blind") + 10


def test_between_fights_the_tap_shrinks_to_one_actions_weight():
    played = session("gate", "melee")
    played.play_round()
    played.next_round()
    counts = played.match.agent.memory().player["tap"].values()
    assert sum(sum(each.values()) for each in counts) == pytest.approx(1)


def rival(**knows):
    throne = scenario_of("throne")
    settings_ = throne.rival.model_copy(update={"knows": knows})
    return BoardRival(throne.model_copy(update={"rival": settings_}))


def test_the_rival_guesses_a_habit_and_loses_it_when_it_is_broken():
    watcher = rival()
    assert watcher.guess == (NONE, NONE)
    for _ in range(3):
        watcher.observe(Movement.AWAY, 1)
    assert watcher.guess == (Movement.AWAY, 1)
    watcher.observe(Movement.CLOSER, 1)
    assert watcher.guess == (NONE, NONE)


def test_the_rival_starts_from_what_it_learned_in_duels():
    assert rival(defensive=9, ranged=1).guess == (Movement.STILL, 2)


@pytest.mark.parametrize("fewest", [1, 2, 3])
def test_a_lone_arrival_is_made_up_to_the_fewest_foes(fewest):
    written = scenario_of("grove")
    waves = written.waves.model_copy(update={"fewest": fewest})
    env = BoardEnv(written.model_copy(update={"waves": waves}), 1, INTERPRETED)
    env.reset(fight_seeds([1], 0))
    rules, fight = env.rules[0], env.fights[0]
    for foe in range(FIRST_FOE, UNITS):
        place(fight.board, foe, OFF)
    announce(rules, fight)
    arrive(rules, fight)
    assert len(waves.then) - fight.board.waiting == fewest


def test_the_adaptive_script_says_what_the_plain_one_would_have_done():
    played = session("gate", ally="scripted-adaptive", relics=["longbow"], trace=True)
    (trace,) = played.play_round().traces
    assert any(turn["agent_action"] == "spotlight" != turn["blind_action"] for turn in trace)


def test_settings_that_the_fingerprint_leaves_out_do_not_change_the_build():
    written = scenario_of("gate")
    small = written.model_copy(update={"learning": Learning(steps=10_000)})
    tuned = overridden(small, {"tap_decay": "0.05", "prompted_weight": "0"})
    first, second = (build_board(each, 0, 1, Progress()).arrays for each in (small, tuned))
    assert all(np.array_equal(first[name], second[name]) for name in first)


@pytest.mark.parametrize(("relic", "still", "moved"), [("anchor", 3, 0), ("pennant", 0, 2)])
def test_the_cards_count_the_power_of_the_tile(relic, still, moved):
    choices = Sandbox("P..A ...<", relics=["greatsword", relic]).choices
    slashes = [choices.held(tile)["slash"] for tile in ((0, 0), (2, 0))]
    assert [each.power for each in slashes] == [5 + still, 5 + moved]
    assert [each.numbers.split()[0] for each in slashes] == [str(5 + still), str(5 + moved)]


@pytest.mark.parametrize(("weapon", "style"), [("harpoon", "ranged"), ("silver_mirror", "healer")])
def test_beside_a_bot_with_no_style_the_oracle_is_told_the_weapons_class(weapon, style):
    played = session("forge", ally="oracle", relics=[weapon], record=True)
    played.next_round()
    assert played.record.frame.reading.belief[style] > 0.9


def test_a_bot_holds_the_weapon_of_its_class_from_the_first_frame():
    for seed in range(6):
        played = session("forge", "melee", seeds=[seed], record=True)
        played.next_round()
        assert played.record.frame.strong == "melee"


@pytest.mark.slow
def test_an_encounter_with_a_model_of_the_release_is_rebuilt_with_a_notice(cli, home):
    (home / "models").mkdir(parents=True)
    old = Path(shutil.copy(SAMPLES / "board-d13ea006cb30.npz", home / "models"))
    result = cli("watch", "boss", "--scenario", SAMPLES / "scenario-1-board.yaml", "--json")
    assert "No board model fits" in result.err and result.json()["series"][0]["rounds"]
    assert old.read_bytes() == (SAMPLES / old.name).read_bytes()


@pytest.mark.parametrize(
    "forged",
    [
        {"relics": {"moon": 1.0}},
        {"notices": {"set_ups": -5.0}},
        {"clues": (Clue("anchor", 500, "if_still", 3),)},
        {"clues": (Clue("anchor", 1, "moon", 3),)},
        {"expected": (Expected((Step((99, 99)), Step(5, "slash")), 0.5),)},
        {"expected": (Expected((Step((1, 1)), Step(99, "slash")), 0.5),)},
    ],
)
def test_a_record_whose_insight_does_not_fit_is_refused(forged):
    (played := session("gate", record=True)).next_round()
    played.skip_to(2)
    frames = BOARD.read_record(played.record).frames
    frames[2] = replace(frames[2], insight=replace(frames[2].insight, **forged))
    with pytest.raises(ValueError, match=r"unknown|out of range|not been played|off the board"):
        BOARD.read_record(played.record)


def test_the_sample_model_of_a_board_opens():
    assert find_model(BOARD, BOARD.scenario(SAMPLES / "scenario-1-board.yaml"), SAMPLES)


def test_the_sample_replay_opens_with_what_the_ally_believed():
    (record,) = read_replay(SAMPLES / "replay-1-board.json.gz", MODES).rounds
    assert record.frame.insight.deduced == ["longbow", "anchor"]
    assert record.frames[1].insight.traced_forecast == record.trace[1]["expected"]
