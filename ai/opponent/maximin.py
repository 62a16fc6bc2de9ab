"""The mixed strategy that guarantees most in a matrix game, by the simplex method."""

import numpy as np

from ..arrays import Floats

_TINY = 1e-9


def maximin(payoffs: Floats) -> Floats:
    """For the player of the rows. In a zero-sum game it is an equilibrium strategy.

    With payoffs A scaled into [1, 2], the other side's problem is to maximise Σy subject to
    Ay ≤ 1 and y ≥ 0. The strategy is proportional to that problem's dual solution.
    """
    rows, columns = payoffs.shape
    if not (span := np.ptp(payoffs)):
        return np.full(rows, 1 / rows)
    tableau = np.zeros((rows + 1, columns + rows + 1))
    tableau[:-1, :columns] = 1 + (payoffs - payoffs.min()) / span
    tableau[:-1, columns:-1] = np.eye(rows)
    tableau[:-1, -1], tableau[-1, :columns] = 1, -1
    basis = np.arange(columns, columns + rows)
    # Bland's rule, which cannot cycle: of several candidates, take the lowest variable.
    while len(improving := np.flatnonzero(tableau[-1, :-1] < -_TINY)):
        entering = tableau[:, improving[0]].copy()
        limiting = np.flatnonzero(entering[:-1] > _TINY)
        ratios = tableau[limiting, -1] / entering[limiting]
        tied = limiting[ratios <= ratios.min() + _TINY**2]
        leaving = tied[basis[tied].argmin()]
        pivot = tableau[leaving] / entering[leaving]
        tableau -= entering[:, None] * pivot
        tableau[leaving], basis[leaving] = pivot, improving[0]
    weights = tableau[-1, columns:-1].clip(min=0)
    return weights / weights.sum()
