"""Adam for one layer, run in the principal axes of that layer's inputs.

A game's features are strongly correlated, and Adam's one rate for each weight cannot undo that.
Along the principal axes they are not, so the same examples teach much more.
"""

import numpy as np

from ai.values.network import Singles

_MOMENTUM, _SQUARES_MOMENTUM, _EPSILON = 0.9, 0.99, 1e-7
_SAMPLE_EVERY, _ROTATE_EVERY = 16, 128  # Updates.
_COVARIANCE_MOMENTUM = 0.95


class RotatedAdam:
    def __init__(self, table: Singles) -> None:
        """It changes `table[input, output]` in place. The last row holds the biases."""
        self._table, self._updates = table, 0
        self._mean, self._square = np.zeros_like(table), np.zeros_like(table)
        self._covariance = np.zeros((len(table), len(table)))
        self._axes = np.eye(len(table), dtype=np.float32)

    def update(self, inputs: Singles, deltas: Singles, rate: float) -> None:
        """One step, from the layer's inputs and the loss's gradient at its outputs."""
        if self._updates % _SAMPLE_EVERY == 0:
            with_bias = np.hstack([inputs, np.ones_like(inputs[:, :1])])
            self._covariance = _COVARIANCE_MOMENTUM * self._covariance + with_bias.T @ with_bias
        if self._updates % _ROTATE_EVERY == 0:
            self._rotate()
        self._updates += 1
        gradient = self._axes.T @ np.vstack([inputs.T @ deltas, deltas.sum(axis=0)])
        self._mean += (1 - _MOMENTUM) * (gradient - self._mean)
        self._square += (1 - _SQUARES_MOMENTUM) * (gradient**2 - self._square)
        unbiased = (1 - _SQUARES_MOMENTUM**self._updates) ** 0.5 / (1 - _MOMENTUM**self._updates)
        step = rate * unbiased * self._mean / (np.sqrt(self._square) + _EPSILON)
        self._table -= self._axes @ step

    def _rotate(self) -> None:
        axes = np.linalg.eigh(self._covariance).eigenvectors.astype(np.float32)
        change = axes.T @ self._axes
        self._axes, self._mean, self._square = axes, change @ self._mean, change**2 @ self._square
