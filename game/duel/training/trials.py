"""Duels against generated players: endless ones to learn from, and whole ones to measure by.

A generated player favours one class of action, and otherwise mostly attacks and counters. The
bots are for evaluation, and never train the rival.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.chance import derive_seed, derive_seeds
from ai.mdp.action_values import ActionValues, Smoothing
from ai.records import Table, new_table
from game.core.agent import Agent
from game.core.env import Seat
from game.core.match import Match
from game.core.models.building import Build
from game.core.models.training import Episodes
from game.core.players.bots import BotAgent
from game.core.rules.engine import COMPILED
from game.duel.agents.systems import compile_scripts
from game.duel.env import DuelEnv, DuelObservation
from game.duel.rules.bots import Bot
from game.duel.scenario import DuelScenario

PLAYERS_PER_STYLE = 300  # By which a decision system is measured.

_FAVOUR = (0.45, 0.85)  # The favourite class's share of the weight.
_BATCH = 400


@dataclass(frozen=True)
class SingleSystem(Agent[DuelObservation, Any]):
    """One decision system on its own, for a whole compiled batch at once."""

    choose: Callable[[DuelObservation], Ints]

    @classmethod
    def of(cls, values: ActionValues) -> "SingleSystem":
        return cls(lambda seen: values.best(seen.states, seen.legal))

    def act(self, observation: DuelObservation) -> Ints:
        return self.choose(observation)


def single_systems(scenario: DuelScenario, policies: Iterable[ActionValues]) -> list[SingleSystem]:
    """The scripts, and then these policies."""
    scripts = compile_scripts(scenario)

    def script(number: int) -> SingleSystem:
        # As in a rival, every script rolls its dice.
        return SingleSystem(lambda seen: [seen.bot_actions(each) for each in scripts][number])

    return [*map(script, range(len(scripts))), *map(SingleSystem.of, policies)]


def harmful_styles(scenario: DuelScenario) -> Flags:
    """Which classes hold an attack or a counter."""
    harmful = {a.style for a in scenario.actions.values() if a.damage or a.counter}
    return np.array([style in harmful for style in scenario.styles])


def smoothing(scenario: DuelScenario) -> Smoothing:
    """A rare state borrows from those that differ only in the player's energy, its last digit."""
    return Smoothing([scenario.most_energy + 1], borrowed_tries=30, fewest_visits=20)


def generate_players(scenario: DuelScenario, styles: Sequence[int], seed: int) -> Table[Bot]:
    random, classes = np.random.default_rng(seed), np.array(scenario.action_styles)
    members = classes == np.arange(len(scenario.styles))[:, None]
    usual = np.where(harmful_styles(scenario), 2.0, 0.7)
    players = new_table(Bot, len(styles))
    players["steps"][:] = 1
    others = ~np.eye(len(usual), dtype=bool)
    for weights, style in zip(players["weights"][:, 0], styles, strict=True):
        shares = np.full(len(usual), favour := random.uniform(*_FAVOUR))
        shares[others[style]] = (1 - favour) * random.dirichlet(usual[others[style]])
        within = members * random.gamma(2.0, size=len(classes))
        weights[: len(classes)] = shares @ (within / within.sum(axis=1, keepdims=True))
    return players


@dataclass(frozen=True)
class Trial:
    rates: Floats  # [duel]: the rival's performance per turn.
    counts: Floats  # [duel, class]: what the player did.
    openings: Floats  # The same, over the scenario's `window` of first turns.


@dataclass(frozen=True)
class DuelBuild(Build[DuelScenario]):
    """One build's players. Those that measure a policy are not those that it learned against."""

    roaming: float = 0.0  # The most weight that a player adds to a step in one direction.

    def simulator(
        self, styles: Sequence[int], kind: type[Episodes[DuelObservation]] = Episodes
    ) -> Episodes[DuelObservation]:
        """The state holds no health, so a duel's end counts as a truncation."""
        seed = derive_seed("build", self.seed, "learn", *styles)
        players = self._players(np.resize(styles, _BATCH).tolist(), seed)
        env = DuelEnv(self.scenario, _BATCH, COMPILED)
        return kind(env, BotAgent(players, COMPILED), seed + 1, ends=False)

    def held_out_players(self, styles: Sequence[int], each: int) -> Table[Bot]:
        seed = derive_seed("build", self.seed, "judge")
        return self._players(np.repeat(styles, each).tolist(), seed)

    def _players(self, styles: Sequence[int], seed: int) -> Table[Bot]:
        players = generate_players(self.scenario, styles, seed)
        steps = np.flatnonzero([action.move for action in self.scenario.actions.values()])
        if len(steps):
            random, count = np.random.default_rng(derive_seed(seed, "roam")), len(players)
            extra_weights = random.uniform(0, self.roaming, count)
            players["weights"][np.arange(count), 0, random.choice(steps, count)] += extra_weights
        return players

    def trial(self, players: Table[Bot], rival: Agent[DuelObservation, Any]) -> Trial:
        env, classes = DuelEnv(self.scenario, len(players), COMPILED), self.scenario.action_styles
        match = Match(env, BotAgent(players, COMPILED), rival)
        match.begin(derive_seeds(len(players), "build", self.seed, "trial"))
        counts = np.zeros((len(players), len(self.styles)))
        openings = counts.copy()
        while len(playing := np.flatnonzero(~env.over)):
            done = match.step().actions[Seat.PLAYER]
            counts[playing, np.take(classes, done[playing])] += 1
            if env.turns.max() <= self.scenario.learning.window:
                openings = counts.copy()
            self.progress.advance(len(playing))
        _, margins, turns = env.results()
        return Trial(margins / turns, counts, openings)
