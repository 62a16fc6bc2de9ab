"""Fits a network's outputs to targets, by backpropagation of a Huber loss.

Each output is a shared value plus that output's own advantage (a dueling head). An example then
moves every output, and the advantages need only learn what sets the options apart.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ..arrays import Ints
from .network import Layer, Singles, ValueNetwork, activations

_LAST_LAYER_SCALE = 0.1  # Small first outputs, so that chance does not fix the first choices.
_MOMENTUM, _SQUARES_MOMENTUM, _EPSILON = 0.9, 0.99, 1e-7
_SAMPLE_EVERY, _ROTATE_EVERY = 16, 128  # Updates.
_COVARIANCE_MOMENTUM = 0.95
_MOST_ROTATED = 500  # Inputs of a layer. The time to find their axes grows with its cube.


class Adam:
    """The Adam optimiser, for one layer."""

    def __init__(self, table: Singles) -> None:
        """It changes `table[input, output]` in place. The last row holds the biases."""
        self._table, self._updates = table, 0
        self._mean, self._square = np.zeros_like(table), np.zeros_like(table)

    def update(self, inputs: Singles, deltas: Singles, rate: float) -> None:
        """One step, from the layer's inputs and the loss's gradient at its outputs."""
        self._table -= self._step(_gradient(inputs, deltas), rate)

    def _step(self, gradient: Singles, rate: float) -> Singles:
        self._updates += 1
        self._mean += (1 - _MOMENTUM) * (gradient - self._mean)
        self._square += (1 - _SQUARES_MOMENTUM) * (gradient**2 - self._square)
        unbiased = (1 - _SQUARES_MOMENTUM**self._updates) ** 0.5 / (1 - _MOMENTUM**self._updates)
        return rate * unbiased * self._mean / (np.sqrt(self._square) + _EPSILON)


def _gradient(inputs: Singles, deltas: Singles) -> Singles:
    return np.vstack([inputs.T @ deltas, deltas.sum(axis=0)])


class RotatedAdam(Adam):
    """Adam, run in the principal axes of the layer's inputs.

    A game's features are strongly correlated, and Adam's one rate for each weight cannot undo that.
    Along the principal axes they are not, so the same examples teach much more.
    """

    def __init__(self, table: Singles) -> None:
        super().__init__(table)
        self._covariance = np.zeros((len(table), len(table)))
        self._axes = np.eye(len(table), dtype=np.float32)

    def update(self, inputs: Singles, deltas: Singles, rate: float) -> None:
        if self._updates % _SAMPLE_EVERY == 0:
            with_bias = np.hstack([inputs, np.ones_like(inputs[:, :1])])
            self._covariance = _COVARIANCE_MOMENTUM * self._covariance + with_bias.T @ with_bias
        if self._updates % _ROTATE_EVERY == 0:
            self._rotate()
        self._table -= self._axes @ self._step(self._axes.T @ _gradient(inputs, deltas), rate)

    def _rotate(self) -> None:
        """Move to the present principal axes, and carry Adam's moments over to them."""
        axes = np.linalg.eigh(self._covariance).eigenvectors.astype(np.float32)
        change = axes.T @ self._axes
        self._axes, self._mean, self._square = axes, change @ self._mean, change**2 @ self._square


class Regression:
    def __init__(self, sizes: Sequence[int], huber: float, random: np.random.Generator) -> None:
        """`sizes` counts the features, each hidden layer and the outputs.

        An error beyond `huber` pulls no harder than one of that size.
        """
        shapes = pairwise([*sizes[:-1], sizes[-1] + 1])  # The last output is the shared value.
        tables = [np.zeros((inputs + 1, outputs), dtype=np.float32) for inputs, outputs in shapes]
        self._layers = tuple(Layer(table[:-1], table[-1]) for table in tables)
        for weights, _ in self._layers:
            weights[:] = random.normal(0, np.sqrt(2 / len(weights)), weights.shape)
        self._layers[-1].weights[:] *= _LAST_LAYER_SCALE
        self._optimisers = [(RotatedAdam if len(t) <= _MOST_ROTATED else Adam)(t) for t in tables]
        self._huber = huber

    def network(self) -> ValueNetwork:
        """A copy as it stands, with the shared value added into each output."""
        *hidden, last = self._layers
        copies = (Layer(weights.copy(), biases.copy()) for weights, biases in hidden)
        return ValueNetwork((*copies, Layer(*(part[..., :-1] + part[..., -1:] for part in last))))

    def update(self, features: Singles, outputs: Ints, targets: Singles, rate: float) -> None:
        """One step, which moves output `outputs[n]` for `features[n]` toward `targets[n]`."""
        *inputs, last = activations(self._layers, features)
        examples = np.arange(len(features))
        errors = last[examples, outputs] + last[:, -1] - targets
        deltas = np.zeros_like(last)
        deltas[examples, outputs] = deltas[:, -1] = errors.clip(-self._huber, self._huber)
        deltas /= len(features)
        for number in reversed(range(len(self._layers))):
            at_outputs = deltas
            if number:
                deltas = deltas @ self._layers[number].weights.T
                deltas *= inputs[number] > 0
            self._optimisers[number].update(inputs[number], at_outputs, rate)
