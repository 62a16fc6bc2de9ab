"""One fight's random draws: a seed and a counter in its own record, so it affects no other."""

from ai.arrays import Floats
from ai.chance import uniform
from ai.compiling import inlined, jitable
from game.core.rules.engine import NONE


class Dice:
    seed: int
    draws: int


@jitable
def reseed(dice: Dice, seed: int) -> None:
    dice.seed, dice.draws = seed, 0


@inlined
def roll(dice: Dice) -> float:
    dice.draws += 1
    return uniform(dice.seed, dice.draws)


@inlined
def draw(dice: Dice, weights: Floats, allowed: int) -> int:
    """An index by weight among those whose bit is set in `allowed`; NONE if none has weight."""
    total, last = 0.0, NONE
    for index in range(len(weights)):
        if weights[index] > 0 and allowed >> index & 1:
            total, last = total + weights[index], index
    if last == NONE:
        return NONE
    remaining = roll(dice) * total
    for index in range(last):
        remaining -= weights[index] * (allowed >> index & 1)
        if remaining < 0:
            return index
    return last
