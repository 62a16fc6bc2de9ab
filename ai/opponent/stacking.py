"""Stacking: pools many weak guesses at a move into one forecast, by online softmax regression.

A mixture can only follow its best expert. Here guesses that agree add up, and one that is reliably
wrong counts against its move.
"""

import numpy as np

from ..arrays import Floats
from .forecaster import softmax

# For each forecast, from the steadiest: its learning rate, and its weights' decay per round.
_RATES = np.array([[0.003], [0.01], [0.03]])
_DECAYS = np.array([[0.9995], [0.998], [0.98]])


class Stack:
    """For one opponent. Call `predict` and then `learn`."""

    def __init__(self, scales: Floats) -> None:
        """`scales[guess]` temper the guesses that are bolder than the others."""
        self._scales = scales[:, None]
        self.weights = np.zeros((len(_RATES), len(scales)))

    def predict(self, guesses: Floats) -> Floats:
        """The chances [forecast, move], from the chances [guess, move]."""
        self._features = self._scales * guesses
        self._forecasts = softmax(self.weights @ self._features)
        return self._forecasts

    def learn(self, move: int) -> None:
        gradients = self._features[:, move] - self._forecasts @ self._features.T
        self.weights = _DECAYS * self.weights + _RATES * gradients
