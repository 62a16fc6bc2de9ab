"""The rules of a turn with two abilities. Their numbers are in tests/samples/equipment-1.yaml."""

import numpy as np
import pytest
from pydantic import ValidationError

from game.board.env import BoardEnv
from game.board.moves import named_action
from game.board.rules.acting import attempt
from game.board.rules.goals import is_lost, is_won
from game.board.rules.grid import count_of
from game.board.rules.structs import ALLY, FIRST_DEFENDED, PLAYER, Movement
from game.board.scenario import MOST_STEPS, BoardScenario
from game.core.env import Seat
from game.core.rules.engine import INTERPRETED
from game.core.session import fight_seeds
from tests.board.sandbox import FOE, SECOND, THIRD, Sandbox, foe, tile
from tests.courses import LONG_NIGHT, THRONE_ROAD
from tests.faults.process import SAMPLES

DEFENDED = FIRST_DEFENDED
SLASH, CHOP, SHOVE = 1, 3, 1
COLLISION, HAZARD, EXPOSURE, GOADING, MENDING = 1, 3, 2, 3, 1
ATTACK = 2  # Of a sandbox's foe.


def box(drawing, *foes, relics=("axe",), **keys):
    equipment = str(SAMPLES / "equipment-1.yaml")
    return Sandbox(drawing, *foes, relics=relics, equipment=equipment, **keys)


def kinds_of(played):
    return [event.kind for event in played.events]


@pytest.mark.parametrize(
    ("move", "taken", "damage"),
    [
        ("b1 chop 5 slash 5", "b1 chop 5 slash 5", CHOP + SLASH),
        ("b1 chop 5 chop 5", "b1 chop 5", CHOP),
        ("shove 5 d1 chop 5", "shove 5 d1 chop 5", SHOVE + CHOP),
        ("chop 5 b1 slash 5", "a1 wait 0", 0),
    ],
)
def test_a_turn_is_a_move_and_two_different_abilities_as_far_as_it_is_legal(move, taken, damage):
    played = box("P.>....")
    assert (played.turn(move)[FOE], played.taken) == (20 - damage, taken)


@pytest.mark.parametrize(("relic", "end"), [("feather", "a1"), ("oil", "b1")])
def test_only_a_relic_keeps_the_move_until_after_both_abilities(relic, end):
    (played := box(".P>....", relics=["axe", relic])).turn("chop 5 slash 5 a1")
    assert played.units[PLAYER].tile == tile(end)


def test_where_a_turn_has_one_ability_no_relic_puts_the_move_after_it():
    (played := box(".P>....", relics=["axe", "feather"], player={"uses": 1})).turn("chop 5 a1")
    assert played.taken == "b1 wait 0"


@pytest.mark.parametrize(
    ("move", "damage"), [("chop 5 a1 chop 5", CHOP + CHOP + 1), ("chop 5 b2 chop 5", CHOP)]
)
def test_an_ability_is_repeated_only_by_a_player_who_stays_put(move, damage):
    assert box("P>. ...", relics=["axe", "anchor"]).turn(move)[FOE] == 20 - damage


def test_staying_put_strengthens_only_the_second_ability_wherever_the_stay_is_written():
    assert box("P>.", relics=["axe", "anchor"]).turn("a1 chop 5 chop 5")[FOE] == 20 - 2 * CHOP - 1


def test_a_foe_that_is_moved_onto_a_snare_dies_and_one_that_passes_over_it_does_not():
    assert FOE not in box("P>..... ...A...").set_up("d2 snare d1").turn("shove 5 a1")
    assert FOE in box("P>..... ...A...").set_up("d2 snare c1").turn("shove 5 a1")


@pytest.mark.parametrize(("relic", "stunned"), [("oil", [SECOND]), ("pennant", [SECOND, THIRD])])
def test_a_set_up_that_works_stuns_the_foes_nearby_and_mends_what_is_defended(relic, stunned):
    played = box("P>..^^. D..A...", relics=["axe", relic], defend={"wounds": 4})
    assert played.set_up("d2 snare d1").turn("shove 5 a1")[DEFENDED] == 9 - 4 + MENDING
    assert [event.unit for event in played.events if event.kind == "frozen"] == stunned


def test_only_the_first_blow_on_an_exposed_foe_does_more():
    played = box("P>. .A.").set_up("b2 expose 5")
    assert played.turn("slash 5 a1 chop 5")[FOE] == 20 - SLASH - EXPOSURE - CHOP


@pytest.mark.parametrize("health", range(CHOP, CHOP + EXPOSURE + 2))
def test_an_exposure_works_if_it_is_what_makes_the_kill(health):
    (played := box("P>. .A.", foe(health))).set_up("b2 expose 5").turn("chop 5 a1")
    assert ("sprung" in kinds_of(played)) == (CHOP < health <= CHOP + EXPOSURE)


def test_a_goaded_foe_strikes_first_and_hits_other_foes_harder():
    def board():
        foes = foe(ATTACK + GOADING), foe(attack={"shape": "line", "range": 3, "damage": ATTACK})
        return box("D.... ^P<A. .....", *foes)

    assert board().turn("b3")[DEFENDED] == 9 - ATTACK
    healths = (played := board().set_up("d2 goad 6")).turn("b3")
    assert (healths[DEFENDED], FOE in healths, "sprung" in kinds_of(played)) == (9, False, True)


@pytest.mark.parametrize(
    ("drawing", "move", "is_legal"),
    [
        ("P<<A.", "d1 goad 6", False),
        ("P<<A.", "d1 goad 5", True),
        ("P^A<. .....", "c2 goad 6", False),
    ],
)
def test_a_foe_that_would_then_hit_another_by_itself_cannot_be_goaded(drawing, move, is_legal):
    played = box(drawing, foe(attack={"shape": "line", "range": 3, "damage": ATTACK}))
    action, rules = named_action(played.scenario, move), played.rules
    assert (attempt(rules, played.board, rules.bare[ALLY], ALLY, action) == action) == is_legal


@pytest.mark.parametrize(("passable", "reach"), [(False, ["a1"]), (True, ["a1", "c1", "d1"])])
def test_a_hero_moves_through_what_is_defended_only_if_it_is_passable(passable, reach):
    assert box("PD...^", defend={"passable": passable}).choices.reach == tuple(map(tile, reach))


@pytest.mark.parametrize("left", range(1, 3 * ATTACK + 2))
def test_a_losing_preview_says_how_much_more_damage_has_to_be_stopped(left):
    played = box(".v.. >D<P", defend={"wounds": 9 - left})
    assert played.choices.preview(tile("d2")).excess == max(0, 3 * ATTACK + 1 - left)


def test_a_goaded_foe_hits_the_player_as_usual():
    assert box("P<. .A.").set_up("b2 goad 5").turn("a1")[PLAYER] == 6 - ATTACK


@pytest.mark.parametrize(("ground", "end"), [(".", "c1"), ("~", "b1"), ("*", "b1"), ("O", "b1")])
def test_a_nudge_moves_a_foe_only_onto_plain_floor_and_hurts_nobody(ground, end):
    played = box(f"A^{ground} P..").set_up("a1 nudge 5")
    assert (played.turn("a2")[FOE], played.units[FOE].tile) == (20, tile(end))


def test_a_toss_puts_a_foe_behind_the_player_even_into_a_pit():
    (played := box(".P.^", relics=["axe", "lever"])).turn("flip 5 b1")
    assert played.units[FOE].tile == tile("a1")
    assert FOE not in box("~P.^", relics=["axe", "lever"]).turn("flip 5 b1")


def test_an_ability_rests_even_if_it_was_the_first_of_two():
    (played := box(".P.^", relics=["axe", "lever"])).turn("flip 5 b1 chop 5")
    played.turn("flip 5 b1")
    assert played.taken == "b1 wait 0"


@pytest.mark.parametrize(
    ("health", "move", "taken", "left"),
    [
        (6, "chop 5 a1 slash 5", "chop 5 a1 slash 5", 5),
        (6, "chop 5 a1 chop 5", "chop 5 a1 chop 5", 5),
        (6, "slash 5 b2 chop 5", "slash 5 b2 chop 5", 5),
        (1, "chop 5 a1", "a1 wait 0", 1),
        (1, "slash 5 b2 chop 5", "slash 5 b2", 1),
        (1, "slash 5 a1 chop 5", "slash 5 a1 chop 5", 1),
    ],
)
def test_a_draining_ability_costs_health_but_not_the_last_nor_after_a_stay_with_the_anchor(
    health, move, taken, left
):
    chop = {"class": "melee", "aim": "foe", "damage": CHOP, "drains": True}
    keys = {"abilities": {"chop": chop}, "player": {"wounds": 6 - health}}
    played = box("P>. ...", relics=["axe", "anchor"], **keys)
    assert (played.turn(move)[PLAYER], played.taken) == (left, taken)


def test_a_kit_that_is_dealt_after_the_start_brings_its_own_health():
    scenario = LONG_NIGHT.scenarios["watch"].wounded(1, 0)
    kits = [["longbow", "anchor"], ["longbow"], ["longbow", "buckler"]]
    env = BoardEnv(scenario, 3, INTERPRETED, kits)
    env.reset(fight_seeds([1, 1, 1], 0))
    env.deal(np.arange(3))
    assert [fight.board.units[PLAYER].health for fight in env.fights] == [8, 6, 4]


def test_an_ability_aimed_at_a_tile_sets_fire_to_it():
    (played := box("P..^", relics=["sling"])).turn("torch b1 a1")
    assert [event.tiles for event in played.events if event.kind == "ignited"] == [(tile("b1"),)]


def test_caltrops_leave_a_snare_on_the_tile_that_is_walked_from():
    assert FOE not in box("P.^ ...", relics=["axe", "lever", "caltrops"]).turn("b1 flip 5")
    assert FOE in box("P.^ ...", relics=["axe", "lever"]).turn("b1 flip 5")


def test_a_slam_adds_to_a_collision_and_bowls_the_other_foe_on():
    healths = (played := box("P^^....", relics=["axe", "ball"])).turn("shove 5 a1")
    assert (healths[FOE], healths[SECOND]) == (20 - SHOVE - COLLISION - 4, 20 - COLLISION)
    assert played.units[SECOND].tile == tile("e1")


@pytest.mark.parametrize(("left", "stands"), [(1, False), (2, True)])
def test_a_foe_that_a_blow_leaves_with_little_health_is_culled(left, stands):
    played = box("P^.", foe(CHOP + left), relics=["axe", "sickle"])
    assert (FOE in played.turn("chop 5 a1")) == stands


@pytest.mark.parametrize(("health", "left"), [(2, (6, None)), (3, (6 - ATTACK, 1))])
def test_spite_hurts_an_attacker_first(health, left):
    healths = box("P<.", foe(health), relics=["axe", "pact"]).turn("a1")
    assert (healths[PLAYER], healths.get(FOE)) == left


def test_a_relic_absorbs_only_the_first_hit_on_what_is_defended():
    assert box(">D<P", relics=["axe", "oil"]).turn("d1")[DEFENDED] == 9 - ATTACK


@pytest.mark.parametrize(("shared", "other"), [(True, 9 - ATTACK), (False, 9)])
def test_defended_things_may_share_their_health(shared, other):
    healths = box(">DDP", defend={"shared": shared}).turn("d1")
    assert (healths[DEFENDED], healths[DEFENDED + 1]) == (9 - ATTACK, other)


def test_a_shared_health_is_healed_for_all_and_scored_once():
    played = box("^DDP", relics=["staff"], defend={"wounds": 5})
    healths = played.turn("mend 3 d1")
    assert healths[DEFENDED] == healths[DEFENDED + 1] == 9 - 5 + 2
    assert played.env.results().scores[0] == 6 + 3 + (9 - 5 + 2) - 20


def test_wounds_are_lost_before_the_fight_but_never_the_last_health():
    healths = box("P.D^", player={"wounds": 2}, defend={"wounds": 50}).turn("a1")
    assert (healths[PLAYER], healths[DEFENDED]) == (6 - 2, 1)


def test_a_foe_that_endures_loses_only_so_much_in_a_turn_unless_a_pit_takes_it():
    assert box("P^.", foe(endures=2)).turn("chop 5 a1 slash 5")[FOE] == 20 - 2
    assert FOE not in box("P^~", foe(endures=2)).turn("shove 5 a1")


def test_a_beaten_foe_takes_its_next_form_and_does_not_strike():
    played = box("P<.", foe(CHOP, becomes="kind1", leader=True), foe(7, leader=True))
    healths = played.turn("chop 5 a1")
    assert (healths[FOE], healths[PLAYER], played.units[FOE].kind) == (7, 6, "kind1")
    assert not is_won(played.board)


def test_a_foe_that_bursts_hurts_its_neighbours_and_may_set_off_another():
    played = box("P^^^.", foe(CHOP, bursts=True), foe(HAZARD, bursts=True), foe())
    healths = played.turn("chop 5 a1")
    assert (healths[PLAYER], SECOND in healths, healths[THIRD]) == (6 - 1, False, 20 - HAZARD)


def test_a_foe_that_falls_into_a_pit_does_not_burst():
    assert box("P^~^", foe(bursts=True), foe()).turn("shove 5 a1")[SECOND] == 20


def veiled(drawing, **keys):
    return box(drawing, foe(leader=True, veiled=True), rival={"rebound": 4}, **keys)


def test_only_a_wrong_guess_hurts_a_veiled_foe():
    assert veiled("P^. ...").turn("chop 5 a1")[FOE] == 20
    (played := veiled("P^. ...")).board.guessed_movement = Movement.STILL.value
    assert played.turn("a2")[FOE] == 20 - 4


def test_a_rival_that_falls_to_a_rebound_bursts_at_once_and_not_in_the_next_fight():
    played = box("P^. ...", foe(4, leader=True, bursts=True), rival={"rebound": 4})
    played.board.guessed_movement = Movement.AWAY.value
    assert (played.turn("a1")[PLAYER], played.board.bursting) == (6 - 1, 0)


def test_a_snare_that_cannot_hurt_a_veiled_foe_has_not_worked():
    played = veiled("P>..... ...A...").set_up("d2 snare d1")
    assert (played.turn("shove 5 a1")[FOE], "sprung" in kinds_of(played)) == (20, False)


@pytest.mark.parametrize(("limit", "health", "won"), [(1, 6, True), (2, 6, False), (1, 2, False)])
def test_holding_out_wins_after_the_last_turns_strikes(limit, health, won):
    (played := box("P<.", goal="hold", turn_limit=limit, player={"health": health})).turn("a1")
    assert (is_won(played.board), is_lost(played.board)) == (won, health == ATTACK)


def test_an_escort_walks_a_tile_a_turn_unless_its_way_is_blocked():
    played = box("D.E ^P.", goal="escort", span=0)
    ends = [
        (played.turn(end) and played.units[DEFENDED].tile, bool(is_won(played.board)))
        for end in ("b1", "b2", "b2")
    ]
    assert ends == [(tile("a1"), False), (tile("b1"), False), (tile("c1"), True)]


KILLS = {  # A board on which the foe of kind1 dies in that way, with the ally's and player's moves.
    "any": ("^.P^ ...A", "d2", "chop 6 c1"),
    "pit": ("^P^~ ...A", "d2", "shove 6 b1"),
    "fire": ("^P^.* ....A", "e2", "shove 6 b1"),
    "friendly_fire": (">^.P ...A", "d2", "d1"),
    "burst": ("P^^. ...A", "d2", "chop 5 a1"),
    "set_up": ("^P^.. ....A", "e2 snare e1", "shove 6 b1"),
}


@pytest.mark.parametrize("by", KILLS)
@pytest.mark.parametrize("how", KILLS)
def test_an_objective_counts_the_kills_of_its_own_cause(by, how):
    drawing, allys, players = KILLS[how]
    foes = foe(CHOP, bursts=True), foe(2)
    played = box(drawing, *foes, objective={"count": 2, "by": by, "foe": "kind1"})
    assert SECOND not in played.set_up(allys).turn(players)
    assert played.board.progress == (by in ("any", how))


def test_a_treasure_is_collected_by_ending_a_move_on_it_and_then_kills_do_not_count():
    played = box("P$.^", foe(CHOP), objective={"count": 1}, waves={"first": ["kind0"]})
    played.turn("c1 chop 5")
    assert played.board.progress == 0
    played.turn("b1")
    assert (played.board.progress, played.board.treasures) == (1, 0)


def started(scenario, count):
    env = BoardEnv(scenario, count, INTERPRETED)
    env.reset(fight_seeds(range(count), 0))
    return [fight.board for fight in env.fights]


def test_the_defended_things_and_the_treasures_are_drawn_by_the_seed():
    drawn = box("DDDD $$$P", defend={"count": 2}, objective={"count": 2}).scenario
    boards = started(drawn, 40)
    places = {tuple(unit.tile for unit in board.units[DEFENDED : DEFENDED + 2]) for board in boards}
    assert len(places) == 4 * 3 // 2 and not any(b.units[DEFENDED + 2].health for b in boards)
    assert sorted(map(count_of, {board.treasures for board in boards})) == [2, 2, 2]


def test_later_foes_come_so_many_times_and_none_has_more_than_the_most_health():
    waves = {"first": ["kind0"], "then": ["kind0"] * 2, "times": 3}
    (board,) = started(box("P..", foe(20), waves=waves).scenario.toughened(2), 1)
    assert (board.waiting, board.units[FOE].health) == (2 * 3, 30)


@pytest.mark.parametrize("besiegers", [1, 2])
def test_so_many_foes_lay_siege_and_the_rest_go_for_the_heroes(besiegers):
    waves = {"first": ["kind0"] * 3, "besiegers": besiegers}
    drawn = box("X.X.X ..... .D.P. .....", foe(move=8), waves=waves)
    env = BoardEnv(drawn.scenario, 10, INTERPRETED)
    env.reset(fight_seeds(range(10), 0))
    for fight in env.fights:
        drawn.board = fight.board
        assert sum(tile("b3") in drawn.area(n) for n in (FOE, SECOND, THIRD)) == besiegers


@pytest.mark.parametrize("course", [THRONE_ROAD, LONG_NIGHT], ids=lambda course: course.name)
def test_every_encounter_has_at_most_a_thousand_steps(course):
    for scenario in course.scenarios.values():
        assert len(BoardEnv(scenario, 1, INTERPRETED).actions(Seat.PLAYER)) <= MOST_STEPS == 1000


def test_a_scenario_with_more_steps_than_that_is_refused():
    abilities = {f"spark{n}": {"aim": "tile", "fire": True} for n in range(8)}
    names = list(abilities)
    relics = {f"wand{n}": {"name": "Wand", "grants": names[n::4]} for n in range(4)}
    own = box("P..").scenario.model_dump(by_alias=True, exclude_unset=True)
    on_tiles = {name: {"aim": "tile", "fire": True} for name in ("slash", "flip", "goad", "nudge")}
    on_tiles |= {name: {"aim": "tile", "fire": True} for name in ("chop", "expose", "swap")}
    with pytest.raises(ValidationError, match="1,000 steps"):
        BoardScenario.model_validate(own | {"abilities": abilities | on_tiles, "relics": relics})
