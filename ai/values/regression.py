"""Fits a network's outputs to targets, by backpropagation of a Huber loss.

Each output is a shared value plus that output's own advantage (a dueling head). An example then
moves every output, and the advantages need only learn what sets the options apart.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ai.arrays import Ints
from ai.values.network import Layer, Singles, ValueNetwork, activations
from ai.values.optimiser import RotatedAdam

_LAST_LAYER_SCALE = 0.1  # Small first outputs, so that the first choices are not set in stone.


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
        self._optimisers, self._huber = list(map(RotatedAdam, tables)), huber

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
