"""Learns IMPLANT's two policies as value networks, for a game whose state is continuous."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..arrays import Flags, Floats, Ints
from ..chance import derive_seed, pick
from ..values.network import Options, ValueNetwork
from ..values.q_lambda import Settings, learn_values
from ..values.scaling import Moments, RewardScaling
from .games import Games
from .policies import Networks, ScaledNetwork, as_rows, usual_gap
from .tap import NO_ACTION
from .training_players import TrainingPlayers

_SETTINGS = Settings(
    trace_decay=0.6,
    gap_widening=0.5,
    epochs=4,
    batch=128,
    exploration=(1.0, 0.05),
    exploring_share=0.6,
    huber=20,
)
_STEPS_AT_ONCE = 768  # Between two passes of learning.
_WARM_UP = 0.02  # The share of the steps that are random, and give the first scales.
_REFIT = 1.1  # The scales are fitted again when the steps have grown by this factor,
_SETTLED = 0.7  # until this share of them is gone.


def learn_networks(
    games: Games, steps: int, discount: float, seed: int, on_steps: Callable[[int], object]
) -> tuple[Networks, Floats]:
    """Learn the blind network and the adaptive one, each from `steps` steps.

    Also returns the counts of the player's actions, as [style, action], with a last row for all the
    styles together.
    """
    turns = max(1, round(_STEPS_AT_ONCE / games.count))
    settings, learned = replace(_SETTINGS, discount=discount, turns_at_once=turns), []
    for reads_tap in False, True:
        task = _ScaledGames(games, steps, discount, seed, reads_tap)
        on_steps(task.steps)
        network_seed = derive_seed("network", seed)
        learn_values(task, steps - task.steps, settings, network_seed, on_steps, task.after_pass)
        learned.append(task.learned)
    blind, adaptive = learned
    gap = usual_gap(adaptive.unit * adaptive.network.values(task.options()))
    return Networks(blind, adaptive, gap), np.vstack([task.counts, task.counts.sum(axis=0)])


class _ScaledGames:
    """The games as a `Task`, with scaled inputs and rewards. Making it plays the warm-up."""

    learned: ScaledNetwork

    def __init__(
        self, games: Games, steps: int, discount: float, seed: int, reads_tap: bool
    ) -> None:
        games.begin("training", seed)
        self._games, self._discount, self._players = games, discount, None
        if reads_tap:
            players_seed = derive_seed("players", seed)
            self._players = TrainingPlayers(games.player_actions, games.count, players_seed)
        self._network: ValueNetwork | None = None
        self._moments, self._rewards = Moments(self._inputs().shape[1]), RewardScaling(discount)
        self._settled, self._next_fit = _SETTLED * steps, 0.0
        self.steps, self.counts = 0, np.zeros((games.styles.max() + 1, games.player_actions))
        random = np.random.default_rng(derive_seed("warm-up", seed))
        while self.steps <= _WARM_UP * steps:
            self._moments.add(self._inputs())
            self.step(pick(games.legal, random.random(games.count)))
        self._refit()

    def options(self) -> Options:
        inputs = self._inputs()
        if self.steps < self._settled:
            self._moments.add(inputs)
        return self._options(inputs, self._games.legal.copy())

    def step(self, chosen: Ints) -> tuple[Floats, Flags]:
        """A game that is cut short is paid the value of where it stood, and counts as ended."""
        games, players = self._games, self._players
        rewards, ended, is_cut, player_actions = games.step(chosen)
        if self.steps <= self._settled:
            self._rewards.add(rewards, ended)
        self.steps += games.count
        rewards, is_over = self._rewards(rewards, ended), ended | is_cut
        if players:
            acted = player_actions != NO_ACTION
            np.add.at(self.counts, (games.styles[acted], player_actions[acted]), 1)
            players.record(player_actions)
        arrivals = self._inputs()
        if players:
            rewards[players.is_impostor] = np.nan
            is_cut = (is_cut | players.move_on(is_over)) & ~ended
        if self._network and is_cut.any():
            options = self._options(arrivals[is_cut], games.legal[is_cut])
            rewards[is_cut] += self._discount * self._network.quick_values(options).max(axis=1)
        games.restart(np.flatnonzero(is_over).tolist())
        return rewards, is_cut | ended

    def after_pass(self, network: ValueNetwork, *_: int) -> None:
        """Keep the network as a pass of learning has left it, and refit the scales if it is due."""
        self._network = network
        unit = self._rewards.unit * (1 - _SETTINGS.gap_widening)
        self.learned = ScaledNetwork(network, self._scaling, unit)
        if self._next_fit <= self.steps < self._settled:
            self._refit()

    def _refit(self) -> None:
        self._rewards.refit()
        self._scaling, self._next_fit = self._moments.scaling(), _REFIT * self.steps

    def _inputs(self) -> Floats:
        states = as_rows(self._games.observations, self._games.size)
        return np.hstack([states, self._players.history.inputs]) if self._players else states

    def _options(self, inputs: Floats, legal: Flags) -> Options:
        return Options(self._scaling(inputs).astype(np.float32)[:, None], legal)
