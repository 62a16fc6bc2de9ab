"""What each effect of an ability or a status does, and that its preview says the same."""

from collections import Counter

import numpy as np
import pytest

from game.boss.rules.structs import BOSS, PLAYER
from game.core.env import Seat
from game.core.rules.engine import copied
from tests.boss.sandbox import PLAIN, Sandbox

CLOSE = "..... .PBA. ....."
STILL_HELPER = {"name": "H", "health": 20, "damage": 0, "range": 9}


def with_ability(rows, ability, status=None, boss=(), **changes):
    """The ability is called `it`, and so is the status that it applies. Helpers do not mend."""
    return Sandbox(
        rows,
        dict(boss) | {"range": 9},
        abilities=PLAIN["abilities"] | {"it": ability | ({"status": "it"} if status else {})},
        statuses=PLAIN["statuses"] | ({"it": status} if status else {}),
        helpers=[STILL_HELPER] * rows.count("H"),
        **changes,
    )


def losses(game):
    """The player's, the ally's, the boss's and each helper's."""
    units = zip(game.scenario.units, game.frame.units, strict=True)
    return [body.health - unit.health for body, unit in units]


@pytest.mark.parametrize(
    ("area", "expected"), [(0, [0, 0, 7, 0, 0]), (1, [0, 0, 7, 7, 0]), (2, [0, 0, 7, 7, 7])]
)
def test_an_area_is_measured_from_the_target(area, expected):
    game = with_ability("PA.BH. .....H", {"aim": "foe", "range": 3, "damage": 7, "area": area})
    game.turn("it")
    assert losses(game) == expected


@pytest.mark.parametrize(("reach", "expected"), [(1, [0, 0, 7, 0, 0]), (2, [0, 0, 7, 7, 0])])
def test_around_is_measured_from_the_hero(reach, expected):
    game = with_ability("H.PB.H A.....", {"aim": "around", "range": reach, "damage": 7})
    game.turn("it")
    assert losses(game) == expected


@pytest.mark.parametrize(("steps", "column"), [(1, 2), (3, 4), (9, 5)])
def test_with_no_warning_a_dash_leads_away_from_the_boss(steps, column):
    game = with_ability("BP.... A.....", {"aim": "self", "dash": steps})
    game.turn("it")
    assert game.frame.units[PLAYER].tile == (column, 0)


def test_retargeting_goes_round_the_foes_that_stand():
    game, targets = with_ability("PB.H A..H", {"aim": "self"}), []
    for _ in range(3):
        game.turn("target")
        targets.append(game.player.target)
    assert targets == [3, 4, 2]
    game.helper.health = 0
    game.turn("target")
    assert game.player.target == 4


def test_there_is_no_retargeting_with_one_foe():
    game = Sandbox(CLOSE)
    assert game.frame.options["target"].refusal == "There is no other foe."
    assert game.turn("target") == "wait"


def test_a_cost_is_paid_in_health_but_never_with_the_last_of_it():
    game = with_ability(CLOSE, {"aim": "self", "cost": 50})
    assert [game.turn("it"), game.turn("it"), game.player.health] == ["it", "wait", 50]


def test_a_drain_works_on_the_turn_that_it_is_applied_and_for_its_turns_after():
    game, drained = with_ability(CLOSE, {"aim": "foe", "range": 1}, {"turns": 2, "drain": 4}), []
    for action in ("it", "wait", "wait", "wait"):
        game.turn(action)
        drained.append(losses(game)[BOSS])
    assert drained == [4, 8, 12, 12]


@pytest.mark.parametrize(
    ("aim", "factor", "dealt", "taken"),
    [
        ("foe", {"takes": 1.5}, 30, 10),
        ("foe", {"deals": 0.5}, 20, 5),
        ("self", {"deals": 2}, 40, 10),
        ("self", {"takes": 0.2}, 20, 2),
    ],
)
def test_a_status_scales_what_its_bearer_deals_or_takes(aim, factor, dealt, taken):
    game = with_ability(CLOSE, {"aim": aim, "range": 1}, {"turns": 1} | factor, {"damage": 10})
    game.turn(ally="it")
    before = losses(game)
    game.turn(ally="slash")
    assert np.subtract(losses(game), before).tolist() == [0, taken, dealt]


def test_a_set_up_on_a_friend_is_seen_by_the_one_who_can_finish_it():
    finisher = {"name": "Burst", "class": "support", "damage": 40}
    game = with_ability(CLOSE, {"aim": "friend", "range": 6}, {"turns": 2, "finisher": finisher})
    plain = with_ability(CLOSE, {"aim": "friend", "range": 6}, {"turns": 2, "finisher": finisher})
    game.turn("it"), plain.turn()
    seen = game.env.observe(Seat.AGENT)
    features = dict(zip(game.env.feature_names, seen.vectors[0], strict=True))
    assert seen.states[0] != plain.env.observe(Seat.AGENT).states[0]
    assert (features["can_finish.it"], features["partner_can_finish.it"]) == (1, 0)
    game.player.health, game.ally.health = 100, 50
    game.turn(ally="heal")
    assert losses(game)[BOSS] == 40


@pytest.mark.parametrize("seed", range(4))
def test_a_preview_is_what_then_happens(seed):
    blast = {"aim": "foe", "class": "ranged", "range": 4, "area": 1, "damage": 6, "cost": 2}
    phases = [{"name": "First", "every": 4, "attacks": ["slam"]}]
    boss = {"damage": 3, "phases": phases}
    game = with_ability("H..... .P.BO. ..A...", blast, boss=boss, friendly_fire=True)
    random = np.random.default_rng(seed)
    while not game.fight.over:
        options, before = game.frame.options, game.frame.units[PLAYER].tile
        name = random.choice([name for name, option in options.items() if not option.refusal])
        assert game.turn(name, random.choice(["snowblast", "rage", "slash"])) == name
        damage, healing, combo = Counter(), Counter(), None
        for event in (e for e in game.events if getattr(e, "actor", None) == PLAYER):
            damage[event.target] += event.amount if event.kind == "hit" else 0
            healing[event.target] += event.amount if event.kind == "healed" else 0
            combo = event.name if event.kind == "combo" else combo
        healing += {e.unit: e.health for e in game.events if e.kind == "rose"}
        option = options[name]
        assert (dict(option.damage), dict(option.healing)) == (+damage, +healing)
        assert option.combo == combo
        assert (option.destination or before) == game.frame.units[PLAYER].tile


@pytest.mark.parametrize(("health", "damage", "combo"), [(21, 50, "Shatter"), (20, 20, None)])
def test_a_killing_blow_promises_no_combo(health, damage, combo):
    game = Sandbox(CLOSE)
    game.turn(ally="snowblast")
    game.boss.health = health
    option = game.frame.options["slash"]
    assert (option.damage, option.combo) == (((BOSS, damage),), combo)


def test_a_preview_changes_nothing_and_rolls_no_dice():
    game = with_ability(CLOSE, {"aim": "foe", "range": 1, "damage": 9, "double": 1, "cooldown": 2})
    game.turn(ally="snowblast")
    before = repr(copied(game.fight))
    assert game.frame.options["it"].damage == ((BOSS, 9),)
    assert repr(copied(game.fight)) == before
