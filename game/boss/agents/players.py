"""The players that `--bot` knows in every boss scenario, since they name no ability."""

from typing import Any

import numpy as np

from ai.arrays import Ints
from ai.records import new_table
from game.boss.agents.partner import AllySetup
from game.boss.bot_file import BossBotFile, BossRule, vocabulary
from game.boss.env import BossObservation
from game.boss.rules.bots import Bot
from game.boss.rules.compiling import compile_rules
from game.boss.rules.planning import SetUpCounts
from game.boss.rules.structs import Fight
from game.boss.scenario import BossScenario
from game.boss.training.partners import class_weights, dash_weights, retarget_weights
from game.core.agent import Agent
from game.core.players.bot_file import MOST_RULES
from game.core.players.bots import BotAgent, compile_bot
from game.core.players.lineup import Player
from game.core.players.mixed_bot import Shares, with_noise

_CARELESS_DODGING = 0.5
# The chances, before any noise, that a mixed bot dodges, turns on a helper, and finishes a
# set-up of the only class that it uses.
_DODGING, _HUNTING, _FINISHING = 1.0, 0.04, 0.9


class Planner(Agent[BossObservation, None]):
    """Takes the action with the best rollout: see `game.boss.rules.planning`."""

    def __init__(self, setup: AllySetup) -> None:
        rules = compile_rules(setup.scenario)
        rules["abilities"]["double"] = 0  # Like a preview, it counts on no luck.
        self._rules = setup.engine.hold(rules)
        self._copy = setup.engine.hold(new_table(Fight, 1))
        self._tallies = setup.engine.hold(new_table(SetUpCounts, setup.count))

    def begin(self, seeds: Ints, fights: Ints) -> None:
        for fight in fights:
            self._tallies[fight].offered[:] = self._tallies[fight].finished[:] = 0

    def act(self, observation: BossObservation) -> Ints:
        return observation.rollout_values(self._rules, self._copy, self._tallies).argmax(axis=1)


def careless(setup: AllySetup) -> BotAgent:
    """Leans to the abilities that do the most, misses half its dodges, and ignores set-ups."""
    abilities = setup.scenario.abilities.items()
    weights = {name: (1.0 + each.damage + each.heal) ** 2 for name, each in abilities}
    dodges = dash_weights(setup.scenario) | {"walk": 0.01}
    dodge = BossRule.model_construct(warning=True, chance=_CARELESS_DODGING, weights=dodges)
    file = BossBotFile.model_construct(name="careless", mode="boss", weights=weights, when=[dodge])
    return BotAgent(compile_bot(file, vocabulary(setup.scenario), Bot), setup.engine)


PLAYERS = (Player("planner", Planner), Player("careless", careless))


def mixed_bot(scenario: BossScenario, mix: Shares, noise: float) -> dict[str, Any]:
    abilities = scenario.abilities

    def rule(chance: float, weights: Shares, **when: object) -> dict[str, Any]:
        return when | {"chance": round(chance * (1 - noise), 4), "weights": dict(weights)}

    rules = [rule(_DODGING, dash_weights(scenario) | {"walk": 0.02}, warning=True)]
    for name, status in scenario.statuses.items():
        if status.finisher and (share := mix[style := status.finisher.style]):
            finishers = with_noise(mix_weights(scenario, {style: 1}), list(abilities), 0)
            rules.append(rule(_FINISHING * share, finishers, mark=name))
    if switches := retarget_weights(scenario):
        rules.append(rule(_HUNTING, switches, target="boss"))
    weights = with_noise(mix_weights(scenario, mix), list(abilities), noise)
    return {"weights": weights, "when": rules[:MOST_RULES]}


def mix_weights(scenario: BossScenario, mix: Shares) -> dict[str, float]:
    """A weight for each ability, for a player who uses the classes in these shares."""
    random = np.random.default_rng
    shares = [share * class_weights(scenario, s, random(0)) for s, share in mix.items()]
    return dict(zip(scenario.abilities, np.sum(shares, axis=0).tolist(), strict=False))
