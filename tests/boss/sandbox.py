"""A small fight with round numbers and no luck, for tests of the rules."""

import copy

import numpy as np

from game.boss.env import Fights
from game.boss.records.recorder import View, action_numbers
from game.boss.rules.bots import BOT
from game.boss.rules.heroes import usable_abilities
from game.boss.rules.structs import PLAYER
from game.boss.scenario import BossScenario
from game.core.engine import BOT_DECIDES, NONE, Engine

PLAIN = {
    "mode": "boss",
    "name": "Sandbox",
    "turn_limit": 60,
    "player": {"name": "P", "health": 100},
    "ally": {"name": "A", "health": 100, "revives": 1, "revive_health": 30},
    "boss": {
        "name": "B",
        "health": 500,
        "damage": 0,
        "switches_every": 50,
        "fury_from": 50,
        "fury_growth": 0.5,
        "attacks": {"slam": {"radius": 1, "damage": 20}},
        "phases": [{"name": "First", "every": 50, "attacks": ["slam"]}],
    },
    "abilities": {
        "target": {"aim": "self", "retarget": True},
        "slash": {"class": "melee", "aim": "foe", "range": 1, "damage": 20},
        "fireball": {"class": "ranged", "aim": "foe", "range": 5, "damage": 10},
        "snowblast": {"aim": "around", "range": 3, "damage": 5, "cooldown": 2, "status": "brittle"},
        "heal": {"class": "support", "aim": "friend", "range": 6, "heal": 8},
        "rage": {"aim": "self", "cost": 10, "status": "raging"},
        "evade": {"aim": "self", "dash": 2},
    },
    "statuses": {
        "brittle": {"turns": 1, "finisher": {"name": "Shatter", "class": "melee", "damage": 30}},
        "raging": {
            "turns": 1,
            "deals": 1.5,
            "finisher": {"name": "Unleash", "class": "support", "damage": 50},
        },
    },
}


def small_scenario(rows, boss=(), **changes):
    tree = copy.deepcopy(PLAIN) | changes | {"map": rows}
    tree["boss"] |= dict(boss)
    helper = {"name": "H", "health": 20, "damage": 0, "range": 9, "mends": 4}
    return BossScenario.model_validate({"helpers": [helper] * rows.count("H")} | tree)


class Sandbox:
    def __init__(self, rows, boss=(), seed=1, **changes):
        self.scenario = small_scenario(rows, boss, **changes)
        self.engine = Engine(compiled=False)
        self.batch = Fights(self.scenario, 1, self.engine)
        self.batch.begin(np.array([seed]))
        self.fight = self.batch.fights[0]
        self.player, self.ally, self.boss, self.helper, *_ = self.fight.units
        self.view = View(self.scenario, self.batch.rules[0], self.fight)

    def turn(self, player="wait", ally=None, bot=None):
        """Returns the name of what the player did."""
        numbers = action_numbers(self.scenario)
        # The test may have changed the fight by hand since the last turn.
        self.fight.player_usable = usable_abilities(self.batch.rules[0], self.fight, PLAYER)
        step = self.batch.step(
            self.engine.hold(bot.record if bot else np.zeros(1, BOT)),
            np.array([BOT_DECIDES if bot else numbers[player]]),
            np.array([numbers.get(ally, NONE)]),
        )
        return next(name for name, n in numbers.items() if n == step.player_actions[0])

    @property
    def frame(self):
        return self.view.frame(None, None)
