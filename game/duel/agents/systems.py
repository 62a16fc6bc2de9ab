"""The rival's decision systems: the scenario's scripts, and the policies that were learned."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from ai.arrays import Ints
from ai.cdms.agent import DecisionSystem
from ai.mdp.action_values import ActionValues
from ai.records import Table
from game.core.agent import AgentSetup
from game.core.players.bots import compile_bot
from game.duel.counters.counter import Advice, Counter
from game.duel.env import DuelObservation
from game.duel.model import DuelModel
from game.duel.rules.bots import Bot
from game.duel.scenario import DuelScenario

RivalSetup = AgentSetup[DuelScenario, DuelModel]


class World(NamedTuple):
    """One duel, as a decision system is given it."""

    state: int
    legal: list[bool]
    scripted: list[int]  # What each script would do.
    gains: Callable[[], Ints]  # [its action, the player's], worked out only if asked for.
    advice: list[Advice]  # From each counter that it has learned to this player.


def compile_scripts(scenario: DuelScenario) -> list[Table[Bot]]:
    return [compile_bot(file, scenario.vocabulary, Bot) for file in scenario.script_files.values()]


class DecisionSystems:
    """Each of the rival's decision systems, by name. One set serves a whole batch of duels."""

    def __init__(self, setup: RivalSetup, counters: Sequence[Counter] = ()) -> None:
        scenario = setup.scenario
        self._bots = list(map(setup.engine.hold, compile_scripts(scenario)))
        self._counters, self._scenario = counters, scenario
        self.scripts: dict[str, DecisionSystem] = {
            name: partial(_script, number) for number, name in enumerate(scenario.script_files)
        }
        self.all = self.scripts | {name: _Policy(v) for name, v in setup.model.policies.items()}

    def worlds(self, observation: DuelObservation) -> Iterator[tuple[int, World]]:
        """Each duel in play, with its `World`.

        Every script rolls its dice on every turn, so the choice of a system changes no later draw.
        """
        scripted = np.transpose([observation.bot_actions(bot) for bot in self._bots]).tolist()
        advice = [counter.advise(self._scenario, observation) for counter in self._counters]
        states, legal = observation.states.tolist(), observation.legal.tolist()
        for duel in np.flatnonzero(observation.playing).tolist():
            gains, advised = partial(observation.gains, duel), [each[duel] for each in advice]
            yield duel, World(states[duel], legal[duel], scripted[duel], gains, advised)


def _script(number: int, world: World) -> int:
    return world.scripted[number]


class _Policy:
    """A learned policy as a decision system. It keeps each state's ranking of the actions."""

    def __init__(self, values: ActionValues) -> None:
        self._values, self._rankings = values, dict[int, list[int]]()

    def __call__(self, world: World) -> int:
        if world.state not in self._rankings:
            values = self._values.look_up(np.array([world.state]))[0]
            self._rankings[world.state] = np.argsort(-values, kind="stable").tolist()
        return next(action for action in self._rankings[world.state] if world.legal[action])
