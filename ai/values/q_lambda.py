"""Learns a value network from a batch of simulated games, by Peng's Q(λ).

The games are played ε-greedily for a few turns. Each choice is then fitted to its λ-return,

    G(t) = r(t) + γ [(1 − λ) max Q(t + 1) + λ G(t + 1)],

and thrown away: nothing is replayed. The defaults suit a simulation that is cheaper than learning,
with rewards of about 1 a turn.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from ..arrays import Flags, Floats, Ints
from ..chance import pick
from .network import Options, Singles, ValueNetwork
from .regression import Regression


class Task(Protocol):
    """A batch of games that never stop: one that ends starts again at once."""

    def options(self) -> Options:
        """The choices of the coming turn. Each game has at least one that is legal."""

    def step(self, chosen: Ints) -> tuple[Floats, Flags]:
        """Play an option in each game. Returns the rewards, and which games ended.

        A reward of NaN marks a turn that is not to be learned from. The turn before it must be
        marked as ended, or the NaN would spread to its return.
        """


@dataclass(frozen=True)
class Settings:
    hidden: tuple[int, ...] = (96, 96)
    discount: float = 0.93
    trace_decay: float = 0.45  # λ
    turns_at_once: int = 16  # Played between two passes of learning.
    epochs: int = 1  # In each pass. More are worthwhile where simulation costs more than learning.
    batch: int = 1024
    rate: float = 0.003  # Adam's learning rate at the start. It falls linearly to 0.
    exploration: tuple[float, float] = (0.5, 0.05)  # ε at the start, and at the end of its fall.
    exploring_share: float = 0.4  # Of the steps, over which ε falls.
    huber: float = 2.0
    # Baird's advantage learning: a choice's target is lowered by this share of its gap to the best.
    # That keeps the best choice, and widens the gaps by 1 / (1 − this), so noise hides fewer.
    gap_widening: float = 0.0


class _Examples(NamedTuple):
    features: Singles
    outputs: Ints
    targets: Singles

    def taken(self, rows: Ints) -> "_Examples":
        return _Examples(self.features.take(rows, axis=0), self.outputs[rows], self.targets[rows])


def learn_values(
    task: Task,
    steps: int,
    settings: Settings | None = None,
    seed: int = 0,
    on_steps: Callable[[int], object] = lambda _: None,
    on_network: Callable[[ValueNetwork, int, int], object] = lambda *_: None,
) -> ValueNetwork:
    """Learn from about `steps` turns, counted over all the games.

    After each pass, `on_steps` is given the number of turns in it. `on_network` is then given the
    network so far, the turns learned from so far, and the turns in all.
    """
    settings, random, options = settings or Settings(), np.random.default_rng(seed), task.options()
    games, rows, width = options.features.shape
    sizes = (width, *settings.hidden, options.legal.shape[1] // rows)
    regression = Regression(sizes, settings.huber, random)
    passes = max(1, round(steps / (games * settings.turns_at_once)))
    for number in range(passes):
        share = number / passes
        epsilon = float(np.interp(share, (0, settings.exploring_share), settings.exploration))
        examples, options = _play(task, options, regression.network(), epsilon, settings, random)
        count, known = len(examples.targets), np.flatnonzero(~np.isnan(examples.targets))
        for _ in range(settings.epochs if len(known) else 0):
            order = known[random.permutation(len(known))]
            for batch in np.array_split(order, max(1, len(order) // settings.batch)):
                regression.update(*examples.taken(batch), settings.rate * (1 - share))
        on_steps(count)
        on_network(regression.network(), (number + 1) * count, passes * count)
    return regression.network()


def lambda_returns(
    rewards: Floats, ended: Flags, best: Floats, discount: float, trace_decay: float
) -> Floats:
    """[turn, game]. `best` is the highest value before each turn, and after the last."""
    returns, later = np.zeros_like(rewards), best[-1]
    for turn in reversed(range(len(rewards))):
        future = (1 - trace_decay) * best[turn + 1] + trace_decay * later
        later = returns[turn] = rewards[turn] + np.where(ended[turn], 0.0, discount * future)
    return returns


def _play(
    task: Task,
    options: Options,
    network: ValueNetwork,
    epsilon: float,
    settings: Settings,
    random: np.random.Generator,
) -> tuple[_Examples, Options]:
    """A few turns of every game, from these options. Also returns those that follow."""
    (count, rows, width), turns = options.features.shape, settings.turns_at_once
    games, per_row = np.arange(count), options.legal.shape[1] // rows
    features = np.empty((turns, count, width), dtype=np.float32)
    outputs, ended = np.zeros((turns, count), dtype=np.int64), np.zeros((turns, count), dtype=bool)
    (rewards, forecasts, gaps), best = np.zeros((3, turns, count)), np.zeros((turns + 1, count))
    for turn in range(turns):
        values = network.quick_values(options)
        chosen = values.argmax(axis=1)
        best[turn] = values[games, chosen]
        exploring = np.flatnonzero(random.random(count) < epsilon)
        chosen[exploring] = pick(options.legal[exploring], random.random(len(exploring)))
        gaps[turn] = best[turn] - values[games, chosen]
        row, outputs[turn] = np.divmod(chosen, per_row)
        features[turn] = options.features[games, row]
        if options.forecasts is not None:
            forecasts[turn] = options.forecasts[games, chosen]
        rewards[turn], ended[turn] = task.step(chosen)
        options = task.options()
    best[turns] = network.quick_values(options).max(axis=1)
    returns = lambda_returns(rewards, ended, best, settings.discount, settings.trace_decay)
    targets = (returns - forecasts - settings.gap_widening * gaps).astype(np.float32)
    return _Examples(features.reshape(-1, width), outputs.ravel(), targets.ravel()), options
