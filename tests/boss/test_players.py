"""`planner` and `careless`, who need no bot file."""

import numpy as np
import pytest

from ai.records import layout
from game.boss.rules.planning import copy_visible
from game.boss.rules.structs import Fight, Unit
from game.core.agent import AgentSetup
from game.core.env import Seat
from game.core.players.lineup import Entry
from game.core.rules.engine import COMPILED, INTERPRETED, copied
from game.modes import BOSS
from tests.boss.sandbox import PLAIN, Sandbox
from tests.games import game_of

PLANNER, CARELESS = BOSS.players
QUICK = {"phases": [{"name": "First", "every": 2, "attacks": ["slam"]}]}


def match_with(player, scenario, model, count, engine=COMPILED):
    match = game_of(BOSS, scenario, model).between(BOSS.agents[0], []).match(count, engine)
    match.player.seat([Entry.of(player)])
    return match


def test_the_planner_dodges_an_announced_attack():
    game = Sandbox(
        "B..... ...AP. ......", QUICK | {"attacks": {"slam": {"radius": 1, "damage": 60}}}
    )
    game.turn()
    assert game.frame.units[0].tile in game.frame.threat.tiles
    game.turn(bot=PLANNER)
    assert game.player.health == 100


def test_the_planner_finishes_the_allys_set_up():
    abilities = PLAIN["abilities"] | {"lance": {"aim": "foe", "range": 5, "damage": 45}}
    game = Sandbox("PBA ...", abilities=abilities)
    assert game.turn(ally="snowblast", bot=PLANNER) == "lance"
    assert game.turn(bot=PLANNER) == "slash"


def test_the_planner_walks_to_a_boss_beyond_its_horizon():
    attacks = {name: PLAIN["abilities"][name] for name in ("slash", "fireball")}
    game = Sandbox(f"P{'.' * 20}B A{'.' * 21}", {"range": 99}, abilities=attacks, statuses={})
    assert [game.turn(bot=PLANNER) for _ in range(5)] == ["east"] * 5


def test_the_planner_stops_setting_up_an_ally_that_never_finishes():
    game = Sandbox(
        "PBA ...",
        {"health": 2000},
        statuses=PLAIN["statuses"]
        | {
            "brittle": {"turns": 1, "finisher": {"name": "Shatter", "class": "melee", "damage": 90}}
        },
    )
    planner = PLANNER.make(AgentSetup(game.scenario, None, 1, INTERPRETED, Seat.PLAYER))
    names = game.env.actions(Seat.PLAYER)
    done = [game.turn(names[planner.act(game.env.observe(Seat.PLAYER))[0]]) for _ in range(40)]
    assert "snowblast" in done[:5] and "snowblast" not in done[20:]


def test_the_planner_copies_all_of_a_fight_but_its_dice_and_its_history():
    game = Sandbox("PBA ...")
    copy, unit = copied(game.fight), game.player
    for record, kind in ((game.fight, Fight), (unit, Unit)):
        for name in layout(kind).names:
            if isinstance(value := getattr(record, name), int | np.ndarray):
                setattr(record, name, value + 1)
    game.fight.dice.seed += 1
    copy_visible(game.env.rules[0], game.fight, copy)

    def differing(one, other, names):
        return {
            n
            for n in names
            if repr(np.ravel(getattr(one, n))[:2]) != repr(np.ravel(getattr(other, n))[:2])
        }

    assert differing(game.fight, copy, set(layout(Fight).names) - {"units"}) == {
        "dice",
        "event_count",
    }
    assert differing(unit, copy.units[0], layout(Unit).names) == {"habits"}


@pytest.mark.parametrize("player", BOSS.players, ids=lambda player: player.name)
def test_a_fight_is_the_same_in_both_engines_and_in_any_batch(scenario, model, player):
    def actions(engine, seeds):
        match = match_with(player, scenario, model, len(seeds), engine)
        match.begin(np.array(seeds))
        done = []
        while not match.env.over[0]:
            done.append(match.step().actions[:, 0].tolist())
        return done

    assert actions(INTERPRETED, [5]) == actions(COMPILED, [5, 6, 7])


def test_on_hard_the_planner_beats_every_shipped_bot_and_the_careless_player_none(scenario, model):
    def wins(name):
        match = match_with(BOSS.player(name, scenario), scenario.at_difficulty("hard"), model, 100)
        return match.play(np.arange(100)).won.mean()

    bots = [wins(name) for name in ("melee", "ranged", "healer")]
    assert wins("careless") < min(bots) and max(bots) < wins("planner")


def test_the_careless_player_misses_half_its_dodges_and_ignores_set_ups():
    game = Sandbox("PBA ...", QUICK)
    game.turn()
    game.turn()
    careless = CARELESS.make(AgentSetup(game.scenario, None, 1, INTERPRETED, Seat.PLAYER))

    def share(name):
        drawn = [careless.act(game.env.observe(Seat.PLAYER))[0] for _ in range(1000)]
        return drawn.count(game.env.actions(Seat.PLAYER).index(name)) / len(drawn)

    unprompted = share("slash")
    game.boss.status_until[0], game.boss.status_from[0] = game.fight.turn, Seat.AGENT
    assert game.frame.options["slash"].combo == "Shatter"
    assert share("slash") == pytest.approx(unprompted, abs=0.05)
    game.fight.warning, game.fight.warning_tile = 0, game.player.tile
    assert share("evade") == pytest.approx(0.5, abs=0.05)
