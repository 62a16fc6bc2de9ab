"""Duels against generated players: endless ones to learn from, and whole ones to measure by.

A generated player favours one class of action, and otherwise mostly attacks and counters. Some
close in or keep away. The bots are for evaluation, and never train the rival.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ai.arrays import Flags, Floats, Ints, Records
from ai.chance import derive_seed, derive_seeds
from ai.mdp.action_values import ActionValues, Smoothing
from ai.mdp.builder import Outcome
from game.core.building import Workshop
from game.core.engine import BOT_DECIDES, Engine, SeedSupply
from game.duel.env import Duels, Sight
from game.duel.rules.bots import BOT
from game.duel.scenario import DuelScenario

_FAVOUR = (0.45, 0.85)  # The favourite class's share of the weight.
_BATCH = 400

System = int | ActionValues  # A script by its number, or a learned policy.


def choices(system: System, sight: Sight) -> Ints:
    if isinstance(system, int):
        return sight.scripted[:, system].copy()
    return system.best(sight.states, sight.legal)


def action_styles(scenario: DuelScenario) -> Ints:
    return np.array([scenario.styles.index(a.style) for a in scenario.actions.values()])


def harmful_styles(scenario: DuelScenario) -> Flags:
    """Which classes hold an attack or a counter."""
    harmful = {a.style for a in scenario.actions.values() if a.damage or a.counter}
    return np.array([style in harmful for style in scenario.styles])


def smoothing(scenario: DuelScenario) -> Smoothing:
    """A rare state borrows from those that differ only in the player's energy, its last digit."""
    return Smoothing([scenario.most_energy + 1], borrowed_tries=30, fewest_visits=20)


def generate_players(scenario: DuelScenario, styles: Sequence[int], seed: int) -> Records:
    random, classes = np.random.default_rng(seed), action_styles(scenario)
    members = classes == np.arange(len(scenario.styles))[:, None]
    usual = np.where(harmful_styles(scenario), 2.0, 0.7)
    players = np.zeros(len(styles), BOT)
    players["steps"] = 1
    others = ~np.eye(len(usual), dtype=bool)
    for weights, style in zip(players["weights"][:, 0], styles, strict=True):
        shares = np.full(len(usual), favour := random.uniform(*_FAVOUR))
        shares[others[style]] = (1 - favour) * random.dirichlet(usual[others[style]])
        within = members * random.gamma(2.0, size=len(classes))
        weights[: len(classes)] = shares @ (within / within.sum(axis=1, keepdims=True))
    return players


class Sparring:
    """The builder's `Simulator`. A duel's end is only a cut, since its state holds no health."""

    def __init__(self, scenario: DuelScenario, players: Records, seed: int) -> None:
        self.actions = len(scenario.actions)
        self._players = players
        self._seeds = SeedSupply(seed)
        self._duels = Duels(scenario, len(players), Engine(compiled=True), scripted=False)
        self._duels.begin(self._seeds.take(len(players)))

    def observe(self) -> tuple[Ints, Flags]:
        return self._duels.sight.states.copy(), self._duels.sight.legal.copy()

    def step(self, actions: Ints) -> Outcome:
        arrivals, gains = self._duels.step_endlessly(self._players, actions, self._seeds)
        return Outcome(arrivals, gains, np.zeros(len(actions), dtype=bool))


@dataclass(frozen=True)
class Trial:
    rates: Floats  # [duel]: the rival's performance per turn.
    counts: Floats  # [duel, class]: what the player did.
    openings: Floats  # The same, over the scenario's `window` of first turns.


class Gym(Workshop[DuelScenario]):
    """One build's players. Those that measure a policy are not those that it learned against."""

    def simulator(self, styles: Sequence[int]) -> Sparring:
        seed = derive_seed("build", self.seed, "learn", *styles)
        players = generate_players(self.scenario, np.resize(styles, _BATCH).tolist(), seed)
        return Sparring(self.scenario, players, seed + 1)

    def judges(self, styles: Sequence[int], each: int) -> Records:
        seed = derive_seed("build", self.seed, "judge")
        return generate_players(self.scenario, np.repeat(styles, each).tolist(), seed)

    def trial(self, players: Records, system: System) -> Trial:
        duels = Duels(self.scenario, len(players), Engine(compiled=True), isinstance(system, int))
        duels.begin(derive_seeds(len(players), "build", self.seed, "trial"))
        classes = action_styles(self.scenario)
        counts = np.zeros((len(players), len(self.styles)))
        openings = counts.copy()
        while len(playing := np.flatnonzero(~duels.over)):
            done = duels.step(players, BOT_DECIDES, choices(system, duels.sight))
            counts[playing, classes[done[playing]]] += 1
            if duels.turns.max() <= self.scenario.learning.window:
                openings = counts.copy()
            self.progress.advance(len(playing))
        return Trial(duels.margins / duels.turns, counts, openings)
