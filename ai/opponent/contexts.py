"""The contexts in which an `OpponentModel` counts one side's moves."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

LONGEST = 10  # The rounds that any context looks back.


class Round(NamedTuple):
    """As one side played it."""

    move: int
    other: int  # The other side's move.
    outcome: int  # −1, 0 or 1: how the payoff stood to the game's value.


def contexts(rounds: Sequence[Round], moves: int) -> tuple[list[str], list[int]]:
    """Each context, and the move from which it counts steps; 0 where it counts moves themselves.

    Steps catch habits such as "stay after a win, and move on after a loss" in a third of the time.
    """
    own, other = [each.move for each in rounds], [each.other for each in rounds]
    both = [move for each in rounds for move in (each.move, each.other)]
    steps = [(after - before) % moves for before, after in pairwise(own)]
    outcomes = [each.outcome for each in rounds]
    mixed = [cue for pair in zip(steps, outcomes[1:], strict=True) for cue in pair]
    last, others_last = (own[-1], other[-1] % moves) if rounds else (0, 0)
    groups = (
        ("moves", own, (0, 1, 2, 3, 5, LONGEST), 0),
        ("others", other, (1, 2, 3, 5), 0),
        ("rounds", both, (2, 4, 6, 10), 0),
        ("steps", steps, (0, 1, 2), last),
        ("outcomes", outcomes, (1, 2), last),
        ("steps and outcomes", mixed, (2, 3, 4), last),
        ("answers", outcomes, (0,), others_last),
    )
    named, origins = [], []
    for name, cues, lengths, origin in groups:
        named += [f"{length} {name} {cues[-length:] if length else []}" for length in lengths]
        origins += [origin] * len(lengths)
    return named, origins
