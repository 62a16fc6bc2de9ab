"""Pushes, pulls, shields, hazards and summons."""

import numpy as np
import pytest
from pydantic import ValidationError

from game.boss.env import BossEnv
from game.boss.records import turns
from game.boss.records.narration import event_lines
from game.boss.records.stage import stage
from game.boss.rules.structs import ALLY, BOSS, PLAYER
from game.core.env import Seat
from game.core.rules.engine import INTERPRETED
from game.modes import BOSS as MODE
from tests.boss.sandbox import PLAIN, Sandbox, vault_with_the_manuals_effects
from tests.boss.test_engines import history

HELPER = {"name": "H", "health": 20, "damage": 0, "range": 9}
WARD = {"aim": "self", "shield": 15}
EMBERS = {"damage": 0, "hazard": {"damage": 5, "turns": 2}}


def arena(rows, ability=WARD, attack=(), every=50, helpers=None):
    """The ability is called `it`. The foes stand still, and the slam is centred on the ally."""
    slam = {"radius": 1, "damage": 20} | dict(attack)
    phases = [{"name": "First", "every": every, "attacks": ["slam"]}]
    return Sandbox(
        rows,
        {"range": 9, "attacks": {"slam": slam}, "phases": phases},
        abilities=PLAIN["abilities"] | {"it": ability},
        helpers=helpers or [HELPER] * rows.count("H"),
    )


def slam(game):
    """Two turns: the boss announces its attack, and it lands."""
    game.fight.calm = 0
    game.turn()
    game.turn()


def tiles(game):
    return [unit.tile for unit in game.frame.units]


def told(game):
    return event_lines(stage(game.scenario), game.events)


@pytest.mark.parametrize(
    ("rows", "effect", "end"),
    [
        ("PB.... A.....", {"push": 2}, (3, 0)),
        ("PB. A..", {"push": 5}, (2, 0)),
        ("PB.O. A....", {"push": 3}, (2, 0)),
        ("PB.A. .....", {"push": 3}, (2, 0)),
        ("PA .. .B .. ..", {"push": 1}, (1, 3)),
        ("P....B A.....", {"pull": 2}, (3, 0)),
        ("P....B A.....", {"pull": 9}, (1, 0)),
    ],
)
def test_a_foe_is_shoved_until_the_way_is_shut_as_previewed(rows, effect, end):
    game = arena(rows, {"aim": "foe", "range": 5} | effect)
    (previewed,) = game.frame.options["it"].shoves
    game.turn("it")
    assert tiles(game)[BOSS] == previewed.end == end


def test_an_area_is_measured_before_anyone_is_pushed():
    game = arena("P.B... A.H...", {"aim": "foe", "range": 5, "area": 1, "damage": 3, "push": 3})
    game.turn("it")
    assert told(game)[0] == "P: it, B -3, H -3, B pushed east, H pushed east"
    assert tiles(game)[BOSS:] == [(5, 0), (5, 1)]


@pytest.mark.parametrize(("effect", "end"), [({"push": 2}, (5, 0)), ({"pull": 1}, (2, 0))])
def test_a_big_attack_shoves_only_the_heroes_that_it_hits(effect, end):
    game = arena("B..A... P......", attack=effect)
    slam(game)
    assert tiles(game)[:BOSS] == [(0, 1), end]


def test_a_shield_takes_damage_until_it_is_used_up_and_does_not_add_up():
    game = arena("B..AP .....", attack={"damage": 10})
    assert game.frame.options["it"].shields == ((PLAYER, 15),)
    game.turn("it")
    game.turn("it")
    slam(game)
    assert (game.player.health, game.player.shield, game.ally.health) == (100, 5, 90)
    slam(game)
    assert (game.player.health, game.player.shield) == (95, 0)
    assert told(game) == ["B: slam, P -5 (5 blocked), A -10"]


def test_a_shield_does_not_pay_an_abilitys_cost():
    game = arena("B..AP .....")
    game.turn("it")
    game.turn("rage")
    assert (game.player.health, game.player.shield) == (90, 15)


def test_a_big_attack_shields_the_boss_and_the_preview_counts_it():
    game = arena("BP..A .....", attack={"shield": 12})
    slam(game)
    option = game.frame.options["slash"]
    assert (option.damage, option.blocked) == (((BOSS, 8),), ((BOSS, 12),))
    game.turn("slash")
    assert (game.boss.health, game.boss.shield) == (492, 0)


def test_a_hazard_hurts_those_who_stand_on_it_for_its_turns():
    game = arena("B..AP. ......", attack=EMBERS)
    slam(game)
    covered = tuple((x, y) for y in (0, 1) for x in (2, 3, 4))
    assert game.frame.hazard == turns.Hazard("slam", 5, covered, 2)
    game.turn("east")
    assert told(game)[1] == "A: slam, -5"
    game.turn("west")
    assert game.frame.hazard is None
    game.turn()
    assert (game.player.health, game.ally.health) == (95, 90)


def test_a_dash_leaves_a_hazard_and_an_ally_does_not_walk_into_it():
    game = arena("B...A...P .........", attack=EMBERS | {"hazard": {"damage": 5, "turns": 9}})
    slam(game)
    game.turn(ally="evade")
    assert tiles(game)[ALLY] not in game.frame.hazard.tiles
    game.ally.tile = 6
    game.turn(ally="slash")
    assert (tiles(game)[ALLY], game.ally.health) == ((6, 0), 100)


def test_difficulty_scales_a_hazard():
    scenario = arena("B..AP .....", attack={"hazard": {"damage": 10, "turns": 2}}).scenario
    assert scenario.at_difficulty("easy").boss.attacks["slam"].hazard.damage == 7


def test_summoned_helpers_arrive_in_order_and_come_again_when_they_fall():
    waiting = [HELPER | {"summoned": True}] * 2
    game = arena("BH.A.H P.....", attack={"damage": 0, "summons": 1}, helpers=waiting)

    def healths():
        return [unit.health for unit in game.frame.units[BOSS + 1 :]]

    assert healths() == [0, 0]
    assert game.frame.options["target"].refusal == "There is no other foe."
    slam(game)
    assert (healths(), told(game)[0]) == ([20, 0], "B: slam, H summoned")
    game.helper.health, game.helper.tile = 0, 10
    slam(game)
    assert (healths(), tiles(game)[BOSS + 1]) == ([20, 0], (1, 0))
    slam(game)
    assert healths() == [20, 20]


def test_a_summoned_helper_that_nothing_summons_is_warned_of():
    scenario = arena("BH.A P...", helpers=[HELPER | {"summoned": True}]).scenario
    assert (("helpers", 0, "summoned"), "no attack summons this helper") in scenario.caveats(None)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"ability": {"aim": "self", "push": 1}}, "only `aim: foe` and `aim: around` push"),
        ({"ability": {"aim": "foe", "range": 1, "shield": 1}}, "`aim: self` shield"),
        ({"ability": {"aim": "foe", "range": 1, "push": 1, "pull": 1}}, "not both"),
        ({"attack": {"push": 1, "pull": 1}}, "not both"),
        ({"attack": {"summons": 1}}, "nobody to summon"),
    ],
)
def test_an_effect_that_cannot_work_is_refused(changes, cause):
    with pytest.raises(ValidationError, match=cause):
        arena("B..AP .....", **changes)


def test_only_a_scenario_with_hazards_or_shields_observes_them(scenario):
    assert BossEnv(scenario, 1, INTERPRETED).feature_names[-1] == "announced.evade"
    game = arena("B..A..P .......", attack=EMBERS | {"shield": 30})
    game.turn("it")
    slam(game)
    seen = game.env.observe(Seat.AGENT)
    assert dict(zip(game.env.feature_names[-5:], seen.vectors[0, -5:], strict=True)) == {
        "on_hazard.me": 1,
        "on_hazard.partner": 0,
        "shield.me": 0,
        "shield.partner": 0.5,
        "shield.boss": 1,
    }
    assert np.array_equal(seen.inputs[0, -5:], seen.vectors[0, -5:])


def test_the_manuals_example_plays_the_same_in_both_engines(tmp_path):
    scenario = MODE.scenario(vault_with_the_manuals_effects(tmp_path))
    assert list(history(scenario, False, 1, 6)) == list(history(scenario, True, 1, 6))
