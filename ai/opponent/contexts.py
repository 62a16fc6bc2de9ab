"""The contexts in which an `OpponentModel` counts one side's moves."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

LONGEST = 10  # The rounds that any context looks back.

# Each family of contexts, with how many cues each of its members holds.
_FAMILIES = {
    "moves": (0, 1, 2, 3, 5, LONGEST),
    "others": (1, 2, 3, 5),
    "rounds": (2, 4, 6, 10),
    "steps": (0, 1, 2),
    "outcomes": (1, 2),
    "steps and outcomes": (2, 3, 4),
    "steps from the other": (0,),
}
*FAMILY_STARTS, CONTEXT_COUNT = accumulate(map(len, _FAMILIES.values()), initial=0)


class Round(NamedTuple):
    """A round, as one side saw it."""

    move: int
    other: int  # The other side's move.
    outcome: int  # −1, 0 or 1: how the payoff stood to the game's value.


def contexts(rounds: Sequence[Round], moves: int) -> tuple[list[str], list[int]]:
    """The name of each context, and each one's origin.

    Some contexts count moves, and have the origin 0. The others count steps from a recent move,
    which is their origin. Steps catch habits such as "stay after a win, and move on after a loss"
    sooner than moves do.
    """
    own, other = [each.move for each in rounds], [each.other for each in rounds]
    both = [move for each in rounds for move in (each.move, each.other)]
    steps = [(after - before) % moves for before, after in pairwise(own)]
    outcomes = [each.outcome for each in rounds]
    mixed = [cue for pair in zip(steps, outcomes[1:], strict=True) for cue in pair]
    last, others_last = (own[-1], other[-1] % moves) if rounds else (0, 0)
    sources: tuple[tuple[list[int], int], ...] = (
        (own, 0),
        (other, 0),
        (both, 0),
        (steps, last),
        (outcomes, last),
        (mixed, last),
        ([], others_last),
    )
    named, origins = [], []
    for (name, lengths), (cues, origin) in zip(_FAMILIES.items(), sources, strict=True):
        named += [f"{length} {name} {cues[-length:] if length else []}" for length in lengths]
        origins += [origin] * len(lengths)
    return named, origins
