"""A value function as a multilayer perceptron, and the options that it scores."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count, takewhile
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..arrays import Flags, Floats

Singles: TypeAlias = NDArray[np.float32]

_DECIMALS = 6
_LARGEST_WEIGHT = 1e6


class Layer(NamedTuple):
    weights: NDArray[Any]  # [input, output]
    biases: NDArray[Any]


class Options(NamedTuple):
    """What can be chosen in each game of a batch. An option is one output for one row of features.

    For action values, a game has one row, its state, and the network an output for each action.
    For after-states, it has a row for each move, and the network one output.
    """

    features: NDArray[np.floating[Any]]  # [game, row, feature]
    legal: Flags  # [game, option], with the options in the order of their rows.
    # [game, option]: a part of each value that the rules can forecast. The network adds the rest.
    forecasts: Floats | None = None


def activations(layers: tuple[Layer, ...], features: NDArray[Any]) -> list[NDArray[Any]]:
    """The features, then the output of each layer. All but the last pass through a ReLU."""
    found = [features]
    for number, (weights, biases) in enumerate(layers, start=1):
        output = found[-1] @ weights
        output += biases
        if number < len(layers):
            np.maximum(output, 0, out=output)
        found.append(output)
    return found


def score(layers: tuple[Layer, ...], options: Options) -> Floats:
    """[game, option], and −inf where it is not legal. Rows with no legal option cost nothing."""
    games, rows, width = options.features.shape
    features = options.features.reshape(games * rows, width)
    wanted = options.legal.reshape(games * rows, -1).any(axis=1)
    if wanted.all():
        outputs = activations(layers, features)[-1]
    else:
        outputs = np.zeros((games * rows, len(layers[-1].biases)))
        outputs[wanted] = activations(layers, features[wanted])[-1]
    values = outputs.reshape(options.legal.shape)
    if options.forecasts is not None:
        values = values + options.forecasts
    return np.where(options.legal, values, -np.inf)


@dataclass(frozen=True)
class ValueNetwork:
    layers: tuple[Layer, ...]  # In float32.

    def values(self, options: Options) -> Floats:
        """[game, option], and −inf where it is not legal.

        A matrix product's last bits depend on the size of the batch. These values are worked out
        in float64 and rounded, so that a game plays the same alone and in any batch.
        """
        return score(self._in_float64, options).round(_DECIMALS)

    def quick_values(self, options: Options) -> Floats:
        """As `values`, in half the time, but with last digits that depend on the batch."""
        return score(self.layers, options)

    def to_arrays(self, name: str) -> dict[str, NDArray[Any]]:
        return {
            f"{name}.{part}{number}": array
            for number, layer in enumerate(self.layers)
            for part, array in layer._asdict().items()
        }

    @classmethod
    def from_arrays(
        cls, arrays: Mapping[str, Any], name: str, features: int, outputs: int
    ) -> "ValueNetwork":
        """Raises KeyError or ValueError unless they hold a network of this shape."""
        numbers = takewhile(lambda number: f"{name}.weights{number}" in arrays, count(1))
        layers, width = [], features
        for number in (0, *numbers):
            layer = Layer(arrays[f"{name}.weights{number}"], arrays[f"{name}.biases{number}"])
            fits = layer.biases.ndim == 1 and layer.weights.shape == (width, len(layer.biases))
            if not (fits and all(part.dtype.kind == "f" for part in layer)):
                raise ValueError(f"a layer of {name!r} has the wrong shape or type")
            if not all((abs(part.astype(float)) <= _LARGEST_WEIGHT).all() for part in layer):
                raise ValueError(f"a layer of {name!r} holds a number that is out of range")
            layers.append(Layer(*(part.astype(np.float32) for part in layer)))
            width = len(layer.biases)
        if width != outputs:
            raise ValueError(f"{name!r} has {width} outputs, not {outputs}")
        return cls(tuple(layers))

    @cached_property
    def _in_float64(self) -> tuple[Layer, ...]:
        return tuple(Layer(*(part.astype(np.float64) for part in layer)) for layer in self.layers)
