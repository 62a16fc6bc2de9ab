"""What the ally comes to believe of a player, and what it expects of them."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.board.agents.implant import BoardAlly
from game.board.agents.temperament import KINDS
from game.board.loadouts import EFFECTS
from game.board.mode import BOARD
from game.board.moves import move_name
from game.board.records.insight import Clue
from game.board.scenario import BoardScenario
from game.core.agent import AgentSetup, Memory
from game.core.env import Seat
from game.core.jobs.job import finished
from game.core.match import Match, Vacant
from game.core.rules.engine import COMPILED, INTERPRETED
from game.core.session import Session
from game.ui.board import voice
from game.ui.board.deductions import BLIND_SPOTS, EVIDENCE
from tests.board.fights import session
from tests.board.sandbox import FOE, Sandbox, foe
from tests.courses import THRONE_ROAD
from tests.faults.stand_ins import blank_model
from tests.games import game_of

FIRST = np.array([0])
WEAPONS = THRONE_ROAD.common.weapons
TRINKETS = [name for name in THRONE_ROAD.common.relics if name not in WEAPONS]


class Lesson:
    """The player makes given moves on a drawn board, while the ally stands by and watches."""

    def __init__(self, drawing, *relics):
        box = Sandbox(
            drawing, foe(health=500, move=0), relics=relics, span=0, player={"health": 99}
        )
        setup = AgentSetup(box.scenario.as_shown(), blank_model(box.scenario), 1, INTERPRETED)
        self.env, self.ally = box.env, BoardAlly(setup)

    def play(self, move):
        """Returns what the ally then believes."""
        env, action = self.env, self.env.action_named(Seat.PLAYER, move)
        finished(self.ally.watch(env.observe(Seat.AGENT)))
        step = Match(env, Vacant(), self.ally).step(np.array([action]), FIRST)
        assert env.name_of(Seat.PLAYER, step.actions[Seat.PLAYER, 0]) == move
        return self.ally.reasons(FIRST)[0]


def test_one_strong_blow_shows_the_class_and_one_special_move_the_weapon():
    lesson = Lesson("P.<..", "greatsword")
    after = lesson.play(f"b1 slash {FOE}")
    assert after.reading.belief["melee"] == 1 and after.insight.deduced == []
    assert after.insight.relics["greatsword"] == after.insight.relics["twin_axes"] == 0.5
    assert lesson.play(f"b1 shove {FOE}").insight.clues == (Clue("greatsword", 2, "grants", 1),)


def test_a_weak_blow_rules_its_class_out():
    belief = Lesson("P.<..", "longbow").play(f"b1 slash {FOE}").reading.belief
    assert belief == {"melee": 0, "ranged": 0.5, "healer": 0.5}


def test_three_more_damage_when_standing_still_shows_the_anchor():
    lesson = Lesson("P.<..", "greatsword", "anchor")
    assert "anchor" not in lesson.play(f"b1 slash {FOE}").insight.deduced
    assert lesson.play(f"b1 slash {FOE}").insight.clues == (Clue("anchor", 2, "if_still", 3),)


def test_a_bonus_that_has_two_explanations_is_not_yet_a_deduction():
    lesson = Lesson("P.<..", "greatsword", "anchor")
    assert lesson.play(f"a1 shoot {FOE}").insight.relics["twin_axes"] > 0.2
    lesson.play("b1 wait 0")
    assert 0.2 < lesson.play(f"b1 slash {FOE}").insight.relics["anchor"] < 0.9


def test_it_finds_the_class_of_a_player_whom_no_loadout_explains():
    lesson = Lesson("P.<..", "greatsword", *["anchor"] * 9)
    lesson.play("b1 wait 0")
    assert lesson.play(f"b1 slash {FOE}").reading.belief["melee"] > 0.8


def test_more_wounds_than_it_can_count_hide_nothing_else():
    after = Lesson("P.<..", "greatsword", *["wound"] * 3).play(f"b1 shove {FOE}")
    assert after.insight.deduced == ["greatsword", "wound"]


@pytest.mark.parametrize("ally", ["implant-plus", "implant-last", "implant-blind", "oracle"])
def test_a_stranger_is_a_stranger_with_more_relics_and_a_class_that_has_no_weapon(ally):
    own = {
        "abilities": {"hex": {"class": "magic", "aim": "foe", "range": 8, "damage": 9}},
        "relics": {"charm": {"name": "Charm", "power": 1}},
        "player": {"abilities": ["slash", "shoot", "ward", "hex"]},
    }
    written = Sandbox("P...<", relics=()).scenario.model_dump(by_alias=True, exclude_unset=True)
    scenario = BoardScenario.model_validate(written | own)
    game = game_of(BOARD, scenario, blank_model(scenario))
    played = Session(
        game.between(BOARD.agent(ally, scenario), BOARD.lineup("planner", scenario)), record=True
    )
    played.play_round()
    belief = played.record.frames[0].reading.belief
    assert ally == "oracle" or belief["melee"] == belief["ranged"] == belief["healer"]
    assert "I have seen" not in voice.opening(played.record.until(0))


def test_stored_chances_that_do_not_add_up_are_scaled():
    played = session("gate", record=True)
    played.recall(
        Memory({"weapon": {"longbow": 1, "harpoon": 1}, "trinkets": {"anchor": [1, 1, 0]}})
    )
    known = played.match.agent.memory().player
    assert (known["weapon"]["longbow"], known["trinkets"]["anchor"]) == (0.5, [0.5, 0.5, 0])


def test_every_round_is_begun_in_slices():
    played = session("gate", record=True)
    played.play_round()
    assert len(list(played.beginning())) > 5


def test_the_window_has_words_for_every_effect_and_every_kind_of_play():
    assert set(EVIDENCE) == {"grants", *EFFECTS} and set(BLIND_SPOTS) == set(KINDS)


def test_a_turn_that_no_loadout_explains_teaches_nothing_and_spoils_nothing():
    lesson = Lesson("P.<.. .....", "greatsword", *["anchor"] * 9)
    before = lesson.play(f"b1 slash {FOE}").insight.relics
    assert lesson.play(f"b1 slash {FOE}").insight.relics == before
    assert lesson.play(f"c2 shove {FOE}").insight.deduced == ["greatsword"]


@given(
    weapons=st.lists(st.sampled_from(WEAPONS), min_size=1, max_size=3),
    trinkets=st.lists(st.sampled_from(TRINKETS), max_size=4, unique=True),
    name=st.sampled_from(THRONE_ROAD.encounters),
)
def test_whatever_the_relics_it_ends_a_fight_knowing_the_class(weapons, trinkets, name):
    played = session(name, relics=[*weapons, *trinkets], engine=COMPILED, trace=True)
    last = played.play_round().traces[0][-1]
    assert last["belief"][THRONE_ROAD.common.relics[weapons[-1]].style] == 1
    assert set(last["deduced"]) & set(WEAPONS) <= {weapons[-1]}


def after_a_fight(*relics, bot="planner"):
    played = session("forge", bot, relics=relics, engine=COMPILED, trace=True)
    trace = played.play_round().traces[0]
    return trace, Memory(**json.loads(json.dumps(vars(played.match.agent.memory()))))


def next_fight(memory, *relics):
    played = session("quay", relics=relics, engine=COMPILED, trace=True)
    played.recall(memory)
    return played.play_round().traces[0]


def test_it_keeps_its_deductions_and_notices_a_new_weapon_a_wound_and_a_relic_at_once():
    first, memory = after_a_fight("longbow", "gauntlet")
    assert first[-1]["deduced"] == ["longbow", "gauntlet"]
    later = next_fight(memory, "longbow", "gauntlet", "wound", "greatsword", "tinderbox")
    assert "gauntlet" in later[0]["deduced"]
    assert later[-1]["deduced"] == ["greatsword", "gauntlet", "tinderbox", "wound"]


def test_it_recovers_when_the_player_turns_out_to_have_none_of_the_relics_that_it_knew():
    first, memory = after_a_fight("longbow", "gauntlet", "tinderbox", "wound")
    assert len(first[-1]["deduced"]) == 4
    assert next_fight(memory, "pilgrim_staff")[-1]["deduced"] == ["pilgrim_staff"]


def test_it_follows_a_change_of_weapon_in_the_middle_of_a_fight():
    played = session("quay", "melee:ranged@5", record=True)
    played.play_round()
    assert [played.record.trace[n]["belief"]["ranged"] for n in (3, 7)] == [0, 1]
    assert any("You have changed!" in each.line for each in voice.remarks(played.record))


def test_a_stored_memory_gives_the_same_next_fight_as_playing_on():
    going_on, resumed = (session("forge", "melee", relics=["feather"], trace=True) for _ in "ab")
    going_on.play_round()
    resumed.recall(Memory(**json.loads(json.dumps(vars(going_on.match.agent.memory())))))
    resumed.rounds = 1
    assert going_on.play_round().traces == resumed.play_round().traces


def test_a_memory_of_the_release_has_only_a_tap_which_suggests_the_class():
    played = session("gate", record=True)
    played.recall(Memory({"tap": {"unprompted": {"shoot": 4.0}}}))
    played.next_round()
    assert played.record.frame.reading.belief["ranged"] > 0.6


@pytest.mark.parametrize(
    ("keys", "missed"),
    [
        ({}, set()),
        ({"sees_set_ups": False}, {"set_ups"}),
        ({"sees_hazards": False}, {"hazards"}),
        ({"sees_friendly_fire": False, "sees_set_ups": False}, {"friendly_fire", "set_ups"}),
        ({"dodges": 0}, {"threats"}),
    ],
)
def test_it_learns_each_blind_spot_apart(keys, missed):
    played = session(
        "quay", keys, relics=["greatsword"], seeds=range(10), engine=COMPILED, trace=True
    )
    *_, last = (played.play_round() for _ in range(3))
    found = [{k for k, sees in trace[-1]["notices"].items() if sees < 0.5} for trace in last.traces]
    assert found.count(missed) >= 7


def test_the_oracle_is_told_the_relics_and_the_blind_spots():
    played = session(
        "gate", {"sees_hazards": False}, "oracle", relics=["harpoon", "anchor"], trace=True
    )
    first = played.play_round().traces[0][0]
    assert first["deduced"] == ["harpoon", "anchor"]
    assert [kind for kind, sees in first["notices"].items() if not sees] == ["hazards"]


def test_implant_last_goes_by_the_last_class_and_implant_blind_by_nothing():
    last, blind = (
        session("quay", "careless", ally, trace=True).play_round().traces[0]
        for ally in ("implant-last", "implant-blind")
    )
    for turn in (each for each in last if each["player_action"] != "wait"):
        assert turn["belief"][THRONE_ROAD.common.abilities[turn["player_action"]].style] == 1
    assert len({str((t["belief"], t["notices"], t["deduced"])) for t in blind}) == 1


def test_its_forecasts_are_right_about_as_often_as_it_says():
    played = session("grove", {"noise": 2}, seeds=range(40), engine=COMPILED, trace=True)
    turns = [turn for trace in played.play_round().traces for turn in trace]
    right = np.mean([turn["expected"][0]["move"] == turn["player_move"] for turn in turns])
    assert right > 0.4
    assert right == pytest.approx(np.mean([t["expected"][0]["chance"] for t in turns]), abs=0.1)
    for chances in ([each["chance"] for each in turn["expected"]] for turn in turns):
        assert chances == sorted(chances, reverse=True) and sum(chances) <= 1


def test_what_it_says_its_move_adds_is_what_happens_when_the_player_makes_the_expected_move():
    played = session("forge", None, "oracle", relics=["greatsword", "anchor"], record=True)
    played.next_round()
    while (insight := played.record.frame.insight).payoff:
        played.step(move_name(insight.expected[0].move))
        events = *played.record.frames[-2].ally_events, *played.record.turns[-1].events
        hits = sum(e.amount for e in events if (e.kind, e.unit) == ("hit", insight.payoff.foe))
        has_fallen = any((e.kind, e.unit) == ("fell", insight.payoff.foe) for e in events)
        assert has_fallen == insight.payoff.falls
        assert hits >= insight.payoff.damage if has_fallen else hits == insight.payoff.damage
    assert len(played.record.turns) > 5


def test_implant_blind_searches_as_much_as_implant_plus():
    def mean_effort(ally):
        (played := session("forge", ally=ally, record=True, engine=COMPILED)).play_round()
        return np.mean([frame.insight.simulations for frame in played.record.frames[:-1]])

    assert mean_effort("implant-blind") == pytest.approx(mean_effort("implant-plus"), rel=0.15)
