"""Learns IMPLANT's two policies as value networks, for a game whose state is continuous.

An environment has one style, and cannot be told to change it. So the players change games instead:
a TAP that was filled beside one style is handed to a game of another. To the network that is a
player who has changed style and, if it happens often, one who mixes styles.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..arrays import Flags, Floats, Ints
from ..chance import derive_seed, pick
from ..values.network import Options, ValueNetwork
from ..values.q_lambda import Settings, learn_values
from ..values.scaling import Moments, RewardScaling
from .games import Games
from .network import TapHistory
from .policies import Networks, ScaledNetwork, as_rows, usual_gap
from .tap import NO_ACTION

_SETTINGS = Settings(
    trace_decay=0.7, epochs=4, batch=128, exploration=(1.0, 0.05), exploring_share=0.6, huber=20
)
_STEPS_AT_ONCE = 768  # Between two passes of learning.
_WARM_UP = 0.02  # The share of the steps that are random, and give the first scales.
_REFIT = 1.1  # The scales are fitted again when the steps have grown by this factor,
_SETTLED = 0.7  # until this share of them is gone.
_STEADY = 0.7  # The share of players who keep their style through a game.
_CHANGE_RATES = (0.01, 0.3)  # The range of the others' chance, on each turn, of a change.
_CARRIED = 0.5  # The share of games that start with the TAP of the game before,
_CHANGED = 0.3  # and the share of those in which it is of another player.
_STRANGERS = 0.003  # The chance on each turn of a blank TAP, for games that never end.


def learn_networks(
    games: Games, steps: int, discount: float, seed: int, on_steps: Callable[[int], object]
) -> tuple[Networks, Floats]:
    """Each learns from `steps` steps.

    Also returns the player's actions, as [style, action], with a last row for all the styles.
    """
    turns = max(1, round(_STEPS_AT_ONCE / games.count))
    settings, learned = replace(_SETTINGS, discount=discount, turns_at_once=turns), []
    for reads_tap in False, True:
        task = _Partners(games, steps, discount, seed, reads_tap)
        on_steps(task.steps)
        network_seed = derive_seed("network", seed)
        learn_values(task, steps - task.steps, settings, network_seed, on_steps, task.take_up)
        learned.append(task.learned)
    gap = usual_gap(learned[1].unit * learned[1].network.values(task.options()))
    return Networks(learned[0], learned[1], gap), np.vstack([task.counts, task.counts.sum(axis=0)])


class _Partners:
    """The games as a `Task`, with scaled inputs and rewards. Making it plays the warm-up."""

    learned: ScaledNetwork

    def __init__(
        self, games: Games, steps: int, discount: float, seed: int, reads_tap: bool
    ) -> None:
        games.begin("training", seed)
        self._games, self._discount, self._reads_tap = games, discount, reads_tap
        self._random = np.random.default_rng(derive_seed("players", seed))
        self._history = TapHistory(games.player_actions, players=games.count)
        self._change_rates = self._new_rates(games.count)
        self._network: ValueNetwork | None = None
        self._moments, self._rewards = Moments(self._inputs().shape[1]), RewardScaling(discount)
        self._settled, self._next_fit = _SETTLED * steps, 0.0
        self.steps, self.counts = 0, np.zeros((games.styles.max() + 1, games.player_actions))
        while self.steps <= _WARM_UP * steps:
            self._moments.add(self._inputs())
            self.step(pick(games.legal, self._random.random(games.count)))
        self._refit()

    def options(self) -> Options:
        inputs = self._inputs()
        if self.steps < self._settled:
            self._moments.add(inputs)
        return self._options(inputs, self._games.legal.copy())

    def step(self, chosen: Ints) -> tuple[Floats, Flags]:
        """A game that is cut off, or whose TAP is replaced, is paid the value of where it stood."""
        games = self._games
        rewards, ended, cut_off, player_actions = games.step(chosen)
        self._note(player_actions)
        if self.steps <= self._settled:
            self._rewards.add(rewards, ended)
        self.steps += games.count
        rewards, is_over = self._rewards(rewards, ended), ended | cut_off
        is_blanked, is_changed = self._draw_changes(is_over)
        if (is_cut := (cut_off | is_blanked | is_changed) & ~ended).any() and self._network:
            options = self._options(self._inputs()[is_cut], games.legal[is_cut])
            rewards[is_cut] += self._discount * self._network.quick_values(options).max(axis=1)
        shares = self._history.shares
        shares[is_changed] = shares[self._random.integers(games.count, size=is_changed.sum())]
        shares[is_blanked] = 0
        if is_over.any():
            self._change_rates[is_over] = self._new_rates(int(is_over.sum()))
            games.restart(np.flatnonzero(is_over).tolist())
        return rewards, is_cut | ended

    def take_up(self, network: ValueNetwork, *_: int) -> None:
        """After each pass of learning."""
        self._network = network
        self.learned = ScaledNetwork(network, self._scaling, self._rewards.unit)
        if self._next_fit <= self.steps < self._settled:
            self._refit()

    def _refit(self) -> None:
        self._rewards.refit()
        self._scaling, self._next_fit = self._moments.scaling(), _REFIT * self.steps

    def _inputs(self) -> Floats:
        states = as_rows(self._games.observations, self._games.size)
        return np.hstack([states, self._history.inputs]) if self._reads_tap else states

    def _options(self, inputs: Floats, legal: Flags) -> Options:
        return Options(self._scaling(inputs).astype(np.float32)[:, None], legal)

    def _note(self, player_actions: Ints) -> None:
        if self._reads_tap:
            self._history.record(player_actions)
            acted = player_actions != NO_ACTION
            np.add.at(self.counts, (self._games.styles[acted], player_actions[acted]), 1)

    def _draw_changes(self, is_over: Flags) -> tuple[Flags, Flags]:
        """Where the TAP is to be blanked, and where it is to be another player's."""
        blank, change = self._random.random((2, len(is_over))) if self._reads_tap else (1, 1)
        is_blanked = blank < np.where(is_over, 1 - _CARRIED, _STRANGERS)
        return is_blanked, change < np.where(is_over, _CHANGED, self._change_rates)

    def _new_rates(self, count: int) -> Floats:
        rates = np.exp(np.interp(self._random.random(count), (0, 1), np.log(_CHANGE_RATES)))
        return np.where(self._random.random(count) < _STEADY, 0.0, rates)
