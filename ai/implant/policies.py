"""The two kinds of policy that `learn_implant` learns: tables, or value networks.

Each gives an `ImplantAgent` its world and its adviser, and turns a game's observations into the
states that those take.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Floats, Ints
from ..checks import LARGEST, checked_floats, checked_real, checked_whole
from ..mdp.action_values import ActionValues
from ..mdp.spaces import Numbering
from ..values.network import Options, ValueNetwork
from ..values.scaling import Scaling
from .advisers import Adviser, StyleValues
from .agent import World
from .network import NetworkValues, TapHistory

Stored = Mapping[str, Any]


def usual_gap(values: Floats) -> float:
    """The median gap between a state's two best actions, from `values[state, action]`."""
    ranked = np.sort(values, axis=1)[:, -2:]
    ranked = ranked[np.isfinite(ranked).all(axis=1)]
    gaps = ranked[:, -1] - ranked[:, 0]
    return float(np.median(gaps[gaps > 0])) if gaps.any() else LARGEST


@dataclass(frozen=True)
class Tables:
    worlds: tuple[ActionValues, ...]  # One for each style, and last the pooled one.
    numbering: Numbering

    @property
    def actions(self) -> int:
        return len(self.worlds[-1].overall)

    @cached_property
    def gap(self) -> float:
        pooled = self.worlds[-1]
        return usual_gap(pooled.levels[-1].values if pooled.levels else pooled.overall[None])

    def states(self, observations: Sequence[Any]) -> Ints:
        return np.array(list(map(self.numbering.number, observations)), dtype=np.int64)

    def world(self, games: int) -> World:
        return self.worlds[-1]

    def adviser(self, tolerance: float) -> Adviser:
        return StyleValues(self.worlds, tolerance)

    def stored(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """Its part of the header, and its arrays."""
        arrays: dict[str, Any] = {}
        for number, world in enumerate(self.worlds):
            arrays |= ActionValues(world.overall, world.levels).to_arrays(f"world{number}")
        return {"sizes": self.numbering.sizes, "starts": self.numbering.starts}, arrays

    @classmethod
    def read(cls, header: Stored, arrays: Stored, actions: int) -> "Tables":
        sizes = tuple(checked_whole("a size", size, least=1) for size in header["sizes"])
        starts = tuple(checked_whole("a start", start, -(2**63)) for start in header["starts"])
        if len(sizes) != len(starts) or math.prod(sizes) >= 2**63:
            raise ValueError("its states do not fit together")
        names = (f"world{number}" for number in range(len(arrays["likelihood"])))
        worlds = tuple(ActionValues.from_arrays(arrays, name, actions) for name in names)
        return cls(worlds, Numbering(sizes, starts))


@dataclass(frozen=True)
class ScaledNetwork:
    """A network with the scales of its inputs and its values."""

    network: ValueNetwork
    scaling: Scaling  # Of the state, and then of the TAP's inputs if it has any.
    unit: float  # The reward to which a gap of 1 between two outputs amounts.

    @property
    def actions(self) -> int:
        return len(self.network.layers[-1].biases)

    def policy(self, blank: Floats, tolerance: float) -> NetworkValues[Floats]:
        return NetworkValues(self.network, self._options, blank, self.unit, tolerance)

    def _options(self, states: Floats, of_tap: Floats) -> Options:
        inputs = self.scaling(np.hstack([states, of_tap]))
        return Options(inputs[:, None], np.ones((len(states), self.actions), dtype=bool))

    def to_arrays(self, name: str) -> dict[str, Any]:
        scales = {f"{name}.scaling": np.array(self.scaling), f"{name}.unit": np.array(self.unit)}
        return self.network.to_arrays(name) | scales

    @classmethod
    def from_arrays(cls, arrays: Stored, name: str, inputs: int, actions: int) -> "ScaledNetwork":
        scaling = checked_floats("its scaling", arrays[f"{name}.scaling"])
        if scaling.shape != (2, inputs) or not np.isfinite(scaling).all():
            raise ValueError("its scaling does not fit its inputs")
        unit = checked_real("its unit", arrays[f"{name}.unit"].item(), least=0)
        return cls(ValueNetwork.from_arrays(arrays, name, inputs, actions), Scaling(*scaling), unit)


@dataclass(frozen=True)
class Networks:
    blind: ScaledNetwork  # The MDP's policy, which was learned with no TAP.
    adaptive: ScaledNetwork  # The POMDP's.
    gap: float

    @property
    def actions(self) -> int:
        return self.blind.actions

    def states(self, observations: Sequence[Any]) -> Floats:
        return as_rows(observations, len(self.blind.scaling.means))

    def world(self, games: int) -> World:
        return self.blind.policy(np.zeros((games, 0)), 0.0)

    def adviser(self, tolerance: float) -> Adviser:
        return self.adaptive.policy(np.zeros(0), tolerance)

    def stored(self) -> tuple[dict[str, Any], dict[str, Any]]:
        header = {"inputs": len(self.blind.scaling.means), "gap": self.gap}
        return header, self.blind.to_arrays("blind") | self.adaptive.to_arrays("adaptive")

    @classmethod
    def read(cls, header: Stored, arrays: Stored, actions: int) -> "Networks":
        inputs = checked_whole("inputs", header["inputs"], least=1)
        of_tap = TapHistory.RATES * arrays["likelihood"].shape[-1]
        return cls(
            ScaledNetwork.from_arrays(arrays, "blind", inputs, actions),
            ScaledNetwork.from_arrays(arrays, "adaptive", inputs + of_tap, actions),
            checked_real("gap", header["gap"], least=0),
        )


def as_rows(observations: Sequence[Any], size: int) -> Floats:
    """[game, number], from observations of a Box of any shape."""
    rows = checked_floats("a state", observations).reshape(len(observations), -1)
    if rows.shape[1] != size:
        raise ValueError(f"state must hold {size} numbers, as its space does, not {rows.shape[1]}")
    if not abs(rows).max() <= LARGEST:
        game, place = np.argwhere(~(abs(rows) <= LARGEST))[0]
        raise ValueError(f"state must be finite, but its number {place} is {rows[game, place]}")
    return rows
