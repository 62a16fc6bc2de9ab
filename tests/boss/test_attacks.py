"""The tiles that the boss's big attacks cover."""

import pytest

from tests.boss.sandbox import Sandbox

OPEN = "P...... ....... ....... ...B... ....... ....... ......A"


def warned(rows, **attack):
    """A fight in which this attack has just been announced. The boss hunts the ally."""
    phases = [{"name": "First", "every": 2, "attacks": ["big"]}]
    game = Sandbox(rows, {"attacks": {"big": {"damage": 20} | attack}, "phases": phases})
    game.turn()
    return game


def picture(game):
    """`x` is a threatened tile, and `O` a pillar."""
    arena, tiles = game.scenario.arena, game.frame.threat.tiles
    return " ".join(
        "".join("O" if c == "O" else ".x"[(x, y) in tiles] for x, c in enumerate(row))
        for y, row in enumerate(arena.rows)
    )


@pytest.mark.parametrize(
    ("shape", "radius", "safe_within", "expected"),
    [
        ("square", 0, 0, "....... ....... ....... ...x... ....... ....... ......."),
        ("square", 1, 0, "....... ....... ..xxx.. ..xxx.. ..xxx.. ....... ......."),
        ("square", 2, 1, "....... .xxxxx. .x...x. .x...x. .x...x. .xxxxx. ......."),
        ("square", 99, 2, "xxxxxxx x.....x x.....x x.....x x.....x x.....x xxxxxxx"),
        ("cross", 2, 0, "....... ...x... ...x... .xxxxx. ...x... ...x... ......."),
        ("cross", 3, 1, "...x... ...x... ....... xx...xx ....... ...x... ...x..."),
    ],
)
def test_each_shape_covers_its_tiles(shape, radius, safe_within, expected):
    game = warned(OPEN, shape=shape, radius=radius, safe_within=safe_within, centre="boss")
    assert picture(game) == expected


@pytest.mark.parametrize(
    ("centre", "expected"), [("boss", "xx... xx... ....."), ("target", "..... ...xx ...xx")]
)
def test_an_attack_is_centred_on_the_boss_or_its_target_and_ends_at_the_walls(centre, expected):
    assert picture(warned("B.P.. ..... ....A", radius=1, centre=centre)) == expected


def test_the_tiles_stay_where_they_were_announced_and_hit_whoever_steps_in():
    game = warned("B...... ..P.A.. .......", radius=1)
    assert picture(game) == "...xxx. ...xxx. ...xxx."
    game.turn("east", "evade")
    assert (game.player.health, game.ally.health) == (80, 100)


def test_a_pillar_shelters_whoever_is_behind_it():
    game = warned("P.O.B.A .......", shape="cross", radius=9, centre="boss")
    assert picture(game) == "..Oxxxx ....x.."
    game.turn()
    assert (game.player.health, game.ally.health) == (100, 80)


def test_the_hero_beside_the_boss_is_safe_within_a_ring():
    game = warned("PB.A ....", radius=3, safe_within=1, centre="boss")
    game.turn()
    assert (game.player.health, game.ally.health) == (100, 80)
