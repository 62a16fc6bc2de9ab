"""All that IMPLANT learns offline, from one Gymnasium environment for each style of player."""

import sys
import warnings
from collections.abc import Collection, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import partial
from typing import Any

from ..checks import checked_discount, checked_real, checked_whole
from ..mdp.spaces import Numbering, box_size
from .belief import PlayerModel
from .games import Games
from .model import ImplantModel
from .network import TapHistory
from .network_training import learn_networks
from .policies import Networks, Tables
from .report import measure
from .table_training import learn_tables

MOST_INPUTS = 10_000
_ADVICE = (
    "More steps may help, unless the styles call for the same play or the state gives them away."
)


def learn_implant(
    envs: Mapping[str, Any],
    player_actions: int,
    steps: int = 100_000,
    discount: float = 0.99,
    seed: int = 0,
    *,
    progress: bool = False,
) -> ImplantModel:
    """Learn tables for discrete observations, or networks for a Box, and then measure the ally.

    An environment's actions are the agent's. It simulates the player itself, and each step's
    `info["player_action"]` is what they did: a number below `player_actions`, or None.
    It warns if adapting has not clearly helped.
    """
    if not isinstance(envs, Mapping) or any(isinstance(env, type) for env in envs.values()):
        raise ValueError('envs must be a dict of instances, such as {"archer": MyGame(...), ...}')
    if len(envs) < 2:
        raise ValueError("envs must name at least two styles of player")
    player_actions = checked_whole("player_actions", player_actions, least=1)
    checked_real("steps", steps, least=1)
    discount = checked_discount(discount)
    _check_spaces(envs.values(), player_actions)
    games = Games(in_order := list(envs.values()), player_actions)
    meter = _Meter(steps * (2 if games.size else len(envs) + 1), progress)
    policies: Tables | Networks
    if games.size:
        with _on_one_thread():
            policies, counts = learn_networks(games, steps, discount, seed, meter.advance)
    else:
        policies, counts = learn_tables(
            in_order, player_actions, steps, discount, seed, meter.advance
        )
    advice = _ADVICE if counts.any() else 'info["player_action"] was None on every step.'
    counts += 1  # So that no action rules a style out for good.
    likelihood = counts / counts.sum(axis=1, keepdims=True)
    player = PlayerModel(likelihood[:, None], styleless_prior=1 / len(counts))
    model = ImplantModel(tuple(envs), policies, player, games.first_action)
    meter.show("Measuring what adapting earns")
    new_ally = partial(model.agent, games.count)
    with _on_one_thread():
        report = measure(games, model.styles, new_ally, policies.states, steps, seed)
    meter.show(f"{report}\n")
    if not report.helps:
        warnings.warn(f"{report} {advice}", stacklevel=2)
    return replace(model, report=report)


def _check_spaces(envs: Collection[Any], player_actions: int) -> None:
    spaces = {
        (
            box_size(env.observation_space) or Numbering.of_states(env.observation_space),
            Numbering.of_actions(env.action_space),
        )
        for env in envs
    }
    if len(spaces) > 1:
        raise ValueError("every style's environment must have the same spaces")
    size, _ = spaces.pop()
    if isinstance(size, int) and size + TapHistory.RATES * player_actions > MOST_INPUTS:
        raise ValueError(
            f"the Box's {size:,} numbers, and {TapHistory.RATES} for each of the player_actions, "
            f"are past the limit of {MOST_INPUTS:,} inputs"
        )


def _on_one_thread() -> AbstractContextManager[object]:
    """The matrices are so small that more threads only spin, and double the time."""
    try:
        from threadpoolctl import threadpool_limits
    except ImportError:  # A copy of this folder may have only numpy.
        return nullcontext()
    return threadpool_limits(1, "blas")


class _Meter:
    """One line of stderr, written over and over."""

    def __init__(self, total: float, is_shown: bool) -> None:
        self._total, self._is_shown, self._done, self._text = total, is_shown, 0.0, ""

    def advance(self, steps: float) -> None:
        self._done += steps
        self.show(f"Learning: {min(1.0, self._done / self._total):.0%}")

    def show(self, text: str) -> None:
        if self._is_shown and text != self._text:
            print(f"\r{text}", end="", file=sys.stderr, flush=True)
        self._text = text
