"""Count tables: how often each move has followed each context, at several rates of forgetting."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Ints

_FIRST_ROOM = 64


class ContextCounts:
    """For a batch of opponents, each with contexts of its own. A context is any text."""

    def __init__(self, opponents: int, moves: int, decays: Sequence[float], most: int) -> None:
        """Each of `decays` is the share of a context's counts that is left after a visit to it.

        Past `most` contexts, the one that has gone unseen for longest is forgotten.
        """
        self._decays, self._most = np.array(decays, dtype=np.float32)[:, None], most
        self._slots: list[dict[str, int]] = [{} for _ in range(opponents)]  # The stalest first.
        # [opponent, slot, rate, move]. Slot 0 stays empty, and stands for every unseen context.
        self._counts = np.zeros((opponents, _FIRST_ROOM, len(decays), moves), dtype=np.float32)

    def look_up(self, opponents: Ints, contexts: Sequence[Sequence[str]]) -> Floats:
        """[opponent, context, rate, move]"""
        tables = (self._slots[opponent] for opponent in opponents.tolist())
        pairs = zip(tables, contexts, strict=True)
        slots = [[table.get(context, 0) for context in own] for table, own in pairs]
        return self._counts[opponents[:, None], slots].astype(np.float64)

    def add(self, opponents: Ints, contexts: Sequence[Sequence[str]], moves: Ints) -> None:
        """Count `moves[opponent, context]`, each in its context."""
        pairs = zip(opponents.tolist(), contexts, strict=True)
        slots = [[self._visit(opponent, context) for context in own] for opponent, own in pairs]
        made = moves[:, :, None, None] == np.arange(self._counts.shape[-1])
        places = opponents[:, None], np.array(slots)
        self._counts[places] = self._counts[places] * self._decays + made

    def table(self, opponent: int) -> dict[str, list[list[float]]]:
        """Each context's counts [rate, move], the stalest first."""
        slots = self._slots[opponent]
        return dict(zip(slots, self._counts[opponent, list(slots.values())].tolist(), strict=True))

    def restore(self, opponents: Ints, table: Mapping[str, ArrayLike]) -> None:
        """Give each of these opponents this `table`, in place of what it has."""
        contexts = list(table)[-self._most :]
        self._make_room(len(contexts))
        self._counts[opponents] = 0
        if contexts:
            self._counts[opponents, 1 : 1 + len(contexts)] = np.array([table[c] for c in contexts])
        for opponent in opponents.tolist():
            self._slots[opponent] = {context: slot for slot, context in enumerate(contexts, 1)}

    def _visit(self, opponent: int, context: str) -> int:
        slots = self._slots[opponent]
        slot = slots.pop(context, 0)
        if not slot and len(slots) < self._most:
            slot = len(slots) + 1
            self._make_room(slot)
        elif not slot:
            slot = slots.pop(next(iter(slots)))
            self._counts[opponent, slot] = 0
        slots[context] = slot
        return slot

    def _make_room(self, slot: int) -> None:
        if slot >= (room := self._counts.shape[1]):
            added = min(2 * slot, self._most + 1) - room
            self._counts = np.pad(self._counts, [(0, 0), (0, added), (0, 0), (0, 0)])
