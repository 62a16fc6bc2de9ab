"""The dossier's evidence: how often the player did each thing, in each context.

These are whole counts that never fade, so every sentence made from them can be checked.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Annotated

from pydantic import Field

Counts = dict[str, dict[str, Annotated[int, Field(ge=0, le=10**12)]]]  # By context and outcome.
Occurrence = tuple[str, str]  # A context, and what the player did in it.

ALWAYS, OPENING, AFTER = "always", "opening", "after"
_NO_ABILITY = ("wait", "walk", "target")


def in_sequence(actions: Iterable[str]) -> Iterator[Occurrence]:
    """What the player's actions in one fight show, whatever its rules."""
    moves = [action for action in actions if action not in _NO_ABILITY]
    yield from ((OPENING, move) for move in moves[:1])
    yield from ((ALWAYS, move) for move in moves)
    yield from ((f"{AFTER} {first}", second) for first, second in pairwise(moves))


def count(observations: Iterable[Occurrence], counts: Counts) -> Counts:
    """Adds them to `counts`, and returns it."""
    for context, outcome in observations:
        row = counts.setdefault(context, {})
        row[outcome] = row.get(outcome, 0) + 1
    return counts


def summed(tables: Iterable[Counts]) -> Counts:
    total: Counts = {}
    for table in tables:
        for context, row in table.items():
            total[context] = dict(Counter(total.get(context, {})) + Counter(row))
    return total
