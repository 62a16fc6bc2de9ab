import pytest

from game.core.env import Seat
from tests.boss.sandbox import PLAIN, Sandbox

CLOSE = "..... .PBA. ....."
SLAMS_AT_ONCE = {"phases": [{"name": "First", "every": 2, "attacks": ["slam"]}]}


def test_the_ally_sets_up_and_the_player_finishes():
    game = Sandbox(CLOSE)
    game.turn(ally="snowblast")
    assert game.frame.options["slash"].damage == ((2, 20 + 30),)
    game.turn("slash")
    assert game.boss.health == 500 - 5 - 20 - 30
    assert [event.kind for event in game.events][:4] == ["used", "hit", "combo", "hit"]


@pytest.mark.parametrize(
    ("turns", "damage"),
    [
        ([("snowblast", None), ("slash", None)], 5 + 20),
        ([("wait", "snowblast"), ("fireball", None)], 5 + 10),
        ([("wait", "snowblast"), ("wait", None), ("slash", None)], 5 + 20),
    ],
    ids=["one's own mark", "the wrong class", "too late"],
)
def test_there_is_no_combo_for(turns, damage):
    game = Sandbox(CLOSE)
    for player, ally in turns:
        game.turn(player, ally)
    assert game.boss.health == 500 - damage


def test_rage_costs_health_and_pays_most_when_healed():
    alone, healed = Sandbox(CLOSE), Sandbox(CLOSE)
    for game, player in ((alone, "wait"), (healed, "heal")):
        game.turn(ally="rage")
        game.turn(player, "slash")
    assert (alone.ally.health, alone.boss.health) == (90, 500 - 30)
    assert (healed.ally.health, healed.boss.health) == (98, 500 - 50 - 20)


def test_a_cooldown_of_two_skips_two_turns():
    game = Sandbox(CLOSE)
    assert [game.turn("snowblast") for _ in range(4)] == ["snowblast", "wait", "wait", "snowblast"]


@pytest.mark.parametrize(("friendly_fire", "health"), [(False, 100), (True, 95)])
def test_friendly_fire_is_a_switch(friendly_fire, health):
    game = Sandbox(CLOSE, friendly_fire=friendly_fire)
    game.turn("snowblast")
    assert game.ally.health == health


def test_double_damage_comes_as_often_as_stated():
    lucky = PLAIN["abilities"] | {"slash": PLAIN["abilities"]["slash"] | {"double": 0.3}}
    game = Sandbox(CLOSE, {"health": 10**5, "fury_growth": 0}, abilities=lucky, turn_limit=1000)
    game.fight.calm = 1000
    for _ in range(1000):
        game.turn("slash")
    assert (10**5 - game.boss.health) / 1000 == pytest.approx(20 * 1.3, abs=1)


def test_a_pillar_blocks_a_fireball_and_the_path_goes_round_it():
    game = Sandbox("POB .O. ... ..A", {"range": 9})
    assert "out of sight" in game.frame.options["fireball"].refusal
    walked = [game.turn("slash") for _ in range(6)]
    assert walked == ["south", "south", "east", "east", "north", "slash"]


def test_the_path_goes_round_a_unit_in_a_doorway():
    game = Sandbox("PA.B .OO. ....", {"range": 9})
    assert game.turn("slash") == "south"


def test_a_big_attack_is_announced_and_misses_whoever_leaves():
    game = Sandbox("....... ....... .B.AP.. .......", SLAMS_AT_ONCE)
    game.turn()
    assert set(game.frame.threat.tiles) == {(x, y) for x in (2, 3, 4) for y in (1, 2, 3)}
    assert (game.player.health, game.ally.health) == (100, 100)
    game.turn("east")
    assert (game.player.health, game.ally.health) == (100, 80)
    game.turn()
    game.turn(ally="evade")
    assert game.ally.health == 80


def test_the_helper_mends_the_boss_until_it_falls_and_a_later_phase_revives_it():
    phases = [
        {"name": "First", "every": 50, "attacks": ["slam"]},
        {"name": "Last", "below": 0.9, "every": 50, "attacks": ["slam"], "revives_helpers": True},
    ]
    game = Sandbox("H.... .PBA. .....", {"phases": phases})
    game.turn("target", "slash")
    assert game.boss.health == 500 - 20 + 4
    game.turn("slash", "slash")
    assert (game.helper.health, game.boss.health, game.player.target) == (0, 464, 2)
    game.turn("slash")
    assert (game.frame.phase, game.helper.health) == ("Last", 20)


def test_a_fallen_ally_does_nothing_until_a_heal_stands_it_up_once():
    game = Sandbox(CLOSE, {"damage": 10})
    game.ally.health = 10
    game.turn()
    assert not game.env.observe(Seat.AGENT).legal.any()
    game.turn(ally="slash")
    assert (game.boss.health, game.player.health, game.fight.over) == (500, 90, False)
    game.turn("heal")
    assert game.ally.health == 30
    game.ally.health = 0
    game.turn("heal")
    assert game.ally.health == 0


def test_fury_grows_and_the_fight_is_lost_with_the_player():
    game = Sandbox("PB.. ...A", {"damage": 10, "fury_from": 1, "switches_every": 1})
    game.ally.health, game.boss.target = 0, 0
    healths = []
    while not game.fight.over:
        game.turn()
        healths.append(game.player.health)
    assert healths == [85, 65, 40, 10, 0]
    assert [result.tolist() for result in game.env.results()] == [[False], [-500], [5]]


def test_a_fight_in_which_nothing_happens_ends_at_the_turn_limit():
    game = Sandbox(CLOSE, turn_limit=5)
    for _ in range(9):
        game.turn()
    assert [result.tolist() for result in game.env.results()] == [[False], [200 - 500], [5]]
