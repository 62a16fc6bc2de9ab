"""Trains `generalist`: the one fixed policy that wins most duels against the generated players.

A policy that maximises its mean lead crushes some styles and loses to another. So the reward here
flattens once a duel is decided, and a search then tilts the policy toward winning more duels.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from ai.arrays import Floats, Ints
from ai.chance import derive_seeds
from ai.mdp.action_values import ActionValues
from ai.records import Table
from game.core.env import Seat, Step
from game.core.match import Match
from game.core.models.training import Episodes, Trained, train
from game.core.players.bots import BotAgent
from game.core.rules.engine import COMPILED
from game.duel.env import DuelEnv, DuelObservation
from game.duel.rules.bots import Bot
from game.duel.scenario import DuelScenario
from game.duel.training.trials import DuelBuild, SingleSystem, harmful_styles, smoothing

_ATTEMPTS = 2  # They share the budget of steps, and the best is kept.
_ROAMING = 0.3  # Its players close in or keep away, so that it must win at every distance.
_DECISIVE = 0.2  # The share of a fighter's health at which a lead has all but decided a duel.
_CLOSE = 0.1  # Within about this share, a win or a loss counts only in part.
_PLAYERS_PER_STYLE = 200
_TILTS = (0.25, 0.12, 0.06)  # The search's steps, as shares of the spread of the actions' values.


class WinningEpisodes(Episodes[DuelObservation]):
    """The reward is the change in a potential that saturates with the lead."""

    _env: DuelEnv

    def _play(self, actions: Ints) -> tuple[Step, Floats]:
        before = self._potentials()
        step, _ = super()._play(actions)
        return step, self._potentials() - before

    def _potentials(self) -> Floats:
        own, foe = self._env.observe(Seat.AGENT).healths.T
        decisive = _DECISIVE * self._env.scenario.health
        return decisive * np.tanh((own - foe) / decisive)


def generalist_steps(scenario: DuelScenario) -> int:
    """As many as all the styles' counters get together, so that it is a fair baseline."""
    return len(scenario.styles) * scenario.learning.steps_per_style


def train_generalist(build: DuelBuild) -> Trained:
    """It meets only players who can hurt it: easy ones would teach it to be careless."""
    build = replace(build, roaming=_ROAMING)
    styles = np.flatnonzero(harmful_styles(build.scenario)).tolist()
    fitness = partial(_wins, build, build.held_out_players(styles, _PLAYERS_PER_STYLE))
    attempts = [_attempt(build, styles, fitness, build.seed + n) for n in range(_ATTEMPTS)]
    return replace(
        max(attempts, key=lambda each: fitness(each.values)),
        steps=sum(each.steps for each in attempts),
        backups=sum(each.backups for each in attempts),
    )


def _attempt(
    build: DuelBuild, styles: list[int], fitness: Callable[[ActionValues], float], seed: int
) -> Trained:
    scenario, steps = build.scenario, generalist_steps(build.scenario) // _ATTEMPTS
    simulator, discount = build.simulator(styles, WinningEpisodes), scenario.learning.discount
    name = f"The generalist, try {seed - build.seed + 1}"
    shown = name, lambda values, _: SingleSystem.of(values)
    trained = train(
        simulator, steps, discount, smoothing(scenario), fitness, seed, build.progress, shown
    )
    values, best = trained.values, fitness(trained.values)
    spread, directions = np.ptp(values.overall), np.eye(len(scenario.actions))
    for tilt in _TILTS:
        for direction in (*directions, *-directions):
            tilted = _tilted(values, tilt * spread * direction)
            if (wins := fitness(tilted)) > best:
                values, best = tilted, wins
    return replace(trained, values=values)


def _wins(build: DuelBuild, players: Table[Bot], values: ActionValues) -> float:
    """Wins less losses, smoothed so that the search can tell a near miss from a rout."""
    env = DuelEnv(build.scenario, len(players), COMPILED)
    seeds = derive_seeds(len(players), "build", build.seed, "generalist")
    match = Match(env, BotAgent(players, COMPILED), SingleSystem.of(values))
    scores = match.play(seeds, build.progress.check).scores
    return float(np.tanh(scores / (_CLOSE * build.scenario.health)).mean())


def _tilted(values: ActionValues, offsets: Floats) -> ActionValues:
    """The same values, with each action's offset added in every state."""
    levels = tuple(replace(level, values=level.values + offsets) for level in values.levels)
    return replace(values, overall=values.overall + offsets, levels=levels)
