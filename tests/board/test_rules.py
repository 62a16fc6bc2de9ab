"""The player has 6 health. A melee weapon makes slash 1 + 4, and a collision does 3 to a foe."""

import pytest

from game.board.bot_file import BoardBotFile, compile_bot, vocabulary
from game.board.rules.structs import ALLY, FIRST_DEFENDED, PLAYER, Movement
from game.core.env import Seat
from game.core.rules.engine import INTERPRETED
from tests.board.sandbox import FOE, SECOND, THIRD, Sandbox, foe, tile

OPEN = """
    .......
    .......
    ..>....
    .......
    P......
"""


def tiles(names):
    return set(map(tile, names.split()))


@pytest.mark.parametrize(
    ("shape", "reach", "expected"),
    [
        ("single", 1, "d3"),
        ("arc", 1, "d2 d3 d4"),
        ("line", 3, "d3 e3 f3"),
        ("pierce", 2, "d3 e3"),
        ("lob", 3, "f3"),
        ("blast", 3, "f2 e3 f3 g3 f4"),
        ("ring", 1, "b2 c2 d2 b3 d3 b4 c4 d4"),
    ],
)
def test_each_shape_covers_its_tiles(shape, reach, expected):
    attack = {"shape": shape, "range": reach, "damage": 1}
    assert Sandbox(OPEN, foe(attack=attack), span=reach).area() == tiles(expected)


@pytest.mark.parametrize(("shape", "expected"), [("line", "b1 c1"), ("pierce", "b1 c1 d1")])
def test_a_unit_stops_a_line_and_only_a_pillar_stops_a_pierce(shape, expected):
    archer = foe(attack={"shape": shape, "range": 6, "damage": 1})
    assert Sandbox(">.P.O..", archer).area() == tiles(expected)


def test_a_move_passes_the_ally_but_not_a_foe_a_pit_or_a_pillar():
    box = Sandbox("..PA..>. OO~OOOOO .....OOO", relics=["longbow"])
    assert set(box.choices.reach) == tiles("a1 b1 c1 e1 f1")


def test_winged_boots_go_over_foes_and_pits():
    box = Sandbox("P~>...", relics=["longbow", "winged_boots"])
    assert set(box.choices.reach) == tiles("a1 d1")


@pytest.mark.parametrize(
    ("weapon", "mark", "dealt"),
    [("greatsword", "ranged", 5), ("greatsword", "melee", 15), ("longbow", "melee", 3)],
)
def test_a_set_up_trebles_one_class_and_power_counts_in_the_strong_one(weapon, mark, dealt):
    box = Sandbox("P>.", relics=[weapon]).mark(mark, FOE)
    assert box.play("a1", "slash", FOE)[FOE].health == 20 - dealt


def test_a_replaced_weapon_leaves_one_power_and_not_its_ability():
    box = Sandbox("P>.", relics=["longbow", "greatsword"])
    assert box.choices.targets(tile("a1"), "bolt") == []
    assert box.play("a1", "slash", FOE)[FOE].health == 20 - 6


def test_an_attack_moves_with_a_pushed_foe_and_hurts_a_foe_twice_as_much():
    units = Sandbox("Pv.. .D.>").play("a1", "shove", FOE)
    assert units[FOE].tile == tile("d1")
    assert (units[FIRST_DEFENDED].health, units[SECOND].health) == (6, 20 - 2 * 2)


def test_a_collision_hurts_both_foes():
    units = Sandbox("P^^").play("a1", "shove", FOE)
    assert (units[FOE].health, units[SECOND].health) == (20 - 4 - 3, 20 - 3)


@pytest.mark.parametrize(
    ("traits", "where"), [({}, None), ({"flies": True}, "d1"), ({"heavy": True}, "b1")]
)
def test_a_pit_takes_a_foe_that_neither_flies_nor_is_heavy(traits, where):
    pushed = Sandbox("P^~.", foe(**traits)).play("a1", "shove", FOE).get(FOE)
    assert (pushed and pushed.tile) == (where and tile(where))


def test_a_pushed_hero_stops_at_a_pit_and_takes_one():
    player = Sandbox("~P<", foe(attack={"damage": 2, "push": 1})).play("b1")[PLAYER]
    assert (player.tile, player.health) == (tile("b1"), 6 - 2 - 1)


def test_a_pull_ends_beside_the_puller_without_a_collision():
    units = Sandbox("P.^", relics=["harpoon"]).play("a1", "hook", FOE)
    assert (units[FOE].tile, units[FOE].health, units[PLAYER].health) == (tile("b1"), 14, 6)


def test_a_charge_runs_up_to_its_victim_or_into_a_pit():
    boar = foe(attack={"shape": "line", "range": 4, "damage": 2, "charge": True})
    units = Sandbox("P..< .~.<", boar).play("a1")
    assert (units[FOE].tile, units[PLAYER].health, SECOND in units) == (tile("b1"), 4, False)


@pytest.mark.parametrize(("where", "health"), [("a2", 20), ("b1", 15), ("c2", 15)])
def test_a_foes_shield_stops_blows_from_ahead_alone(where, health):
    box = Sandbox("P.. .<.", foe(shield=True))
    assert box.play(where, "slash", FOE)[FOE].health == health


def test_a_ward_lessens_each_hit_and_its_thorns_strike_first():
    box = Sandbox(">P<", foe(9), foe(), relics=["silver_mirror"]).mark("healer", FOE)
    units = box.play("b1", "ward", PLAYER)
    assert (FOE in units, units[SECOND].health, units[PLAYER].health) == (False, 17, 6 - 1)


def test_a_turned_foe_strikes_behind_it():
    units = Sandbox("P<^", relics=["silver_mirror"]).play("a1", "turn", FOE)
    assert (units[PLAYER].health, units[SECOND].health) == (6, 20 - 4)


def test_a_swap_puts_a_foe_where_the_blow_lands():
    units = Sandbox(">P^", relics=["pilgrim_staff"]).play("b1", "swap", SECOND)
    assert (units[PLAYER].tile, units[SECOND].health) == (tile("c1"), 20 - 3 - 4)


def test_a_bolt_goes_through_a_line_and_a_shot_does_not():
    box = Sandbox("P.^.^..", relics=["longbow"])
    assert box.choices.targets(tile("a1"), "shoot") == [FOE]
    units = box.play("a1", "bolt", FOE)
    assert (units[FOE].health, units[SECOND].health) == (15, 15)


def test_fire_burns_whoever_ends_the_turn_in_it():
    assert Sandbox("P*..^").play("b1")[PLAYER].health == 5
    assert Sandbox("P^.*").play("a1", "shove", FOE)[FOE].health == 20 - 4 - 3


def test_a_summon_needs_a_free_tile():
    kinds = foe(attack={"summon": "kind1"}), foe(3)
    for where, expected in ("a1", [(tile("b1"),)]), ("b1", []):
        (sandbox := Sandbox("P.<", *kinds)).play(where)
        assert [e.tiles for e in sandbox.preview.events if e.kind == "arrived"] == expected


def test_a_foe_that_falls_is_not_previewed_as_the_one_summoned_in_its_place():
    sandbox = Sandbox("P.>> ....", foe(1), foe(attack={"summon": "kind0", "shape": "ring"}))
    assert FOE not in sandbox.play("b1", "slash", FOE)
    assert [event.unit for event in sandbox.preview.events if event.kind == "arrived"] == [FOE]


@pytest.mark.parametrize(
    ("relic", "drawing", "where", "bonus"),
    [
        ("anchor", "P^ ..", "a1", 3),
        ("anchor", "P^ ..", "b2", 0),
        ("feather", "P...^", "d1", 2),
        ("feather", ".P..^", "d1", 0),
        ("pennant", "AP^", "b1", 2),
        ("pennant", "AP.^", "c1", 0),
        ("blood_pact", "P<", "a1", 2),
        ("blood_pact", "P>", "a1", 0),
    ],
)
def test_a_trinket_adds_power_only_under_its_condition(relic, drawing, where, bonus):
    box = Sandbox(drawing, relics=["greatsword", relic])
    assert box.play(where, "slash", FOE)[FOE].health == 20 - 5 - bonus


def test_trinkets_leave_the_weak_classes_as_they_are():
    box = Sandbox("P^..", relics=["longbow", "anchor", "gauntlet"])
    hit = box.play("a1", "slash", FOE)[FOE]
    assert (hit.health, hit.tile) == (19, tile("b1"))


def test_a_powder_keg_reaches_two_tiles():
    units = Sandbox("P^.^^", foe(5), foe(), relics=["greatsword", "powder_keg"]).play(
        "a1", "slash", FOE
    )
    assert (units[SECOND].health, units[THIRD].health) == (17, 20)


def test_a_frost_shard_stops_the_attacks_of_a_combos_neighbours():
    box = Sandbox("P<v ..D", relics=["greatsword", "frost_shard"])
    assert box.play("a1", "slash", FOE)[FIRST_DEFENDED].health == 4
    units = box.mark("melee", FOE).play("a1", "slash", FOE)
    assert (units[PLAYER].health, units[FIRST_DEFENDED].health) == (6, 6)


def test_a_tinderbox_burns_the_foes_beside_its_target():
    units = Sandbox("P^^", relics=["greatsword", "tinderbox"]).play("a1", "slash", FOE)
    assert [units[n].health for n in (PLAYER, FOE, SECOND)] == [6, 15, 17]


def test_lantern_oil_mends_on_a_kill_and_a_buckler_shelters_a_neighbour():
    box = Sandbox("DP^", foe(5), relics=["greatsword", "lantern_oil"])
    box.board.units[FIRST_DEFENDED].health = 2
    assert box.play("b1", "slash", FOE)[FIRST_DEFENDED].health == 3
    box = Sandbox(".PA<", foe(attack={"damage": 3}), relics=["greatsword", "buckler"])
    assert (box.play("b1")[ALLY].health, box.play("a1")[ALLY].health) == (8 - 1, 8 - 3)


def test_a_spyglass_adds_one_to_the_strong_classs_range():
    assert (
        Sandbox("P.^", relics=["greatsword", "spyglass"]).play("a1", "slash", FOE)[FOE].health == 15
    )


def test_the_fight_is_won_with_the_leader_and_lost_with_anything_defended():
    box = Sandbox("P^.<", foe(5, leader=True), foe())
    box.play("a1", "slash", FOE)
    assert box.preview.wins
    box = Sandbox("PD<", foe(attack={"damage": 6}))
    box.play("a1")
    assert box.preview.loses


@pytest.mark.parametrize(
    ("where", "ability", "player", "rival"),
    [("c1", "slash", 6 - 2, 20), ("b1", "shoot", 6 - 2, 20 - 1), ("a1", "shoot", 6, 20 - 4 - 1)],
)
def test_a_right_guess_hexes_and_parries_its_class_and_a_wrong_one_rebounds(
    where, ability, player, rival
):
    box = Sandbox("P..^", foe(leader=True), rival={})
    box.board.guessed_movement, box.board.guessed_style = Movement.CLOSER, 0
    assert set(box.choices.guessed) == tiles("b1 c1")
    units = box.play(where, ability, FOE)
    assert (units[PLAYER].health, units[FOE].health) == (player, rival)


def test_a_line_of_fire_is_shown_only_as_far_as_the_first_unit():
    choices = Sandbox("P.A.<", relics=["longbow"]).choices
    assert choices.in_range(tile("a1"), "shoot") == (tile("c1"),)


@pytest.mark.parametrize(
    ("keys", "drawing"),
    [
        ({"sees_hazards": False}, "Pv~.."),
        ({"sees_friendly_fire": False}, "Pv... ...v."),
        ({"greedy": True}, "Pv... ...v."),
    ],
)
def test_a_bot_passes_by_the_kind_of_play_that_it_overlooks(keys, drawing):
    """A shove puts the first foe into the pit, or where it strikes the second."""
    box = Sandbox(drawing, foe(attack={"damage": 9}))

    def choice(**changes):
        file = BoardBotFile(name="b", mode="boss", rules="board", moves=False, **changes)
        bots = INTERPRETED.hold(compile_bot(file, vocabulary(box.scenario)))
        return box.scenario.ability_name(box.env.observe(Seat.PLAYER).bot_actions(bots)[0])

    assert (choice(), choice(**keys)) == ("shove", "slash")
