"""A small fight with round numbers and no luck, for tests of the rules."""

import copy
import re

import numpy as np
import yaml

from game.boss.env import BossEnv
from game.boss.records.events import events_of
from game.boss.records.recorder import BossRecorder
from game.boss.scenario import BossScenario
from game.core.agent import AgentSetup
from game.core.env import Seat
from game.core.rules.engine import INTERPRETED, NONE
from game.storage.folders import shipped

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
        self.env = BossEnv(self.scenario, 1, INTERPRETED)
        self.env.reset(np.array([seed]))
        self.fight = self.env.fights[0]
        self.player, self.ally, self.boss, self.helper, *_ = self.fight.units
        self._recorder = BossRecorder(self.env, "test")

    def turn(self, player="wait", ally=None, bot=None):
        """Returns the name of what the player did."""
        names = self.env.actions(Seat.PLAYER)
        chosen = np.array([names.index(player)])
        if bot:
            agent = bot.make(AgentSetup(self.scenario, None, 1, INTERPRETED, Seat.PLAYER))
            chosen = agent.act(self.env.observe(Seat.PLAYER))
        self.step = self.env.step(chosen, np.array([names.index(ally) if ally else NONE]))
        return names[self.step.actions[Seat.PLAYER, 0]]

    @property
    def frame(self):
        return self._recorder.frame(0, None, None)

    def frame_with(self, announced):
        return self._recorder.frame(0, self.env.actions(Seat.AGENT).index(announced), None)

    @property
    def events(self):
        return events_of(self.scenario, self.fight)


def vault_with_the_manuals_effects(folder):
    """The file of the Vault as docs/scenarios.md changes it, with the roughest of models."""
    page = shipped("docs", "scenarios.md").read_text("utf-8")
    example = yaml.safe_load(re.search(r"```yaml\n(boss:\n.*?)```", page, re.DOTALL)[1])
    tree = yaml.safe_load(shipped("data", "boss.yaml").read_text("utf-8"))
    tree["boss"] |= example["boss"]
    tree["abilities"] |= example["abilities"]
    tree["helpers"], tree["learning"]["steps_per_style"] = example["helpers"], 10_000
    (path := folder / "effects.yaml").write_text(yaml.safe_dump(tree, sort_keys=False), "utf-8")
    return path
