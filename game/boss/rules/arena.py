"""The map: which tiles exist, which touch, and which can see each other."""

from dataclasses import dataclass
from statistics import mode

import numpy as np

from ai.arrays import Ints
from game.storage.schema import MisfitError

WIDEST, TALLEST = 24, 16
MOST_TILES = WIDEST * TALLEST
HIDDEN = 10**7  # The reach between tiles with a pillar in the way: beyond any range.

_PILLAR = "O"
_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))  # North, east, south, west.


@dataclass(frozen=True)
class Arena:
    """Tiles are numbered along the rows, from the top left."""

    rows: tuple[str, ...]

    @classmethod
    def parse(cls, text: str) -> "Arena":
        """Without `|`, YAML joins the rows with spaces."""
        lines = [line.strip() for line in text.upper().splitlines() if line.strip()]
        arena = cls(tuple(lines if len(lines) > 1 else text.upper().split()))
        if len(arena.rows) < 2:
            raise ValueError("write `map: |`, then at least two indented rows")
        if arena.width > WIDEST or len(arena.rows) > TALLEST:
            raise ValueError(f"larger than the limit of {WIDEST} by {TALLEST} tiles")
        usual = mode(map(len, arena.rows))
        for y, row in enumerate(arena.rows):
            if strange := set(row) - set(".OPABH"):
                raise _in_row(y, f" has {min(strange)!r}; use . O P A B H (O: pillar)")
            if len(row) != usual:
                raise _in_row(y, f" has {len(row)} tiles, but other rows have {usual}")
        for letter in "PAB":
            if arena.tiles.count(letter) != 1:
                raise ValueError(f"needs exactly one {letter}, not {arena.tiles.count(letter)}")
        if cut_off := arena._unreachable():
            x, y = arena.position(min(cut_off))
            raise _in_row(y, f", column {x + 1} cannot be reached from P")
        return arena

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def tiles(self) -> str:
        return "".join(self.rows)

    @property
    def starts(self) -> list[int]:
        """The tiles of the player, the ally, the boss and the helpers."""
        return [tile for unit in "PABH" for tile, mark in enumerate(self.tiles) if mark == unit]

    @property
    def pillars(self) -> list[int]:
        return [tile for tile, mark in enumerate(self.tiles) if mark == _PILLAR]

    def position(self, tile: int) -> tuple[int, int]:
        return int(tile) % self.width, int(tile) // self.width

    def neighbours(self, tile: int) -> list[int]:
        """The tile one step in each direction; the tile itself where the way is shut."""
        x, y = self.position(tile)
        return [
            tile + dx + dy * self.width if self._is_floor(x + dx, y + dy) else tile
            for dx, dy in _STEPS
        ]

    def reach(self) -> Ints:
        """[tile, tile]: the distance, with diagonals counting as one, or HIDDEN."""
        y, x = np.divmod(np.arange(len(self.tiles)), self.width)
        dx, dy = x - x[:, None], y - y[:, None]
        reach = np.maximum(abs(dx), abs(dy))
        for pillar in self.pillars:
            px, py = (x[pillar] - x)[:, None], (y[pillar] - y)[:, None]
            along = px * dx + py * dy
            # The line passes within half a tile of the pillar's centre, between its two ends.
            grazes = 4 * (px * dy - py * dx) ** 2 < dx**2 + dy**2
            reach[grazes & (along > 0) & (along < dx**2 + dy**2)] = HIDDEN
        reach[self.pillars], reach[:, self.pillars] = HIDDEN, HIDDEN
        return reach

    def _is_floor(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < len(self.rows) and self.rows[y][x] != _PILLAR

    def _unreachable(self) -> set[int]:
        unseen = set(range(len(self.tiles))) - set(self.pillars)
        frontier = {self.starts[0]}
        while frontier:
            unseen -= frontier
            frontier = {near for tile in frontier for near in self.neighbours(tile)} & unseen
        return unseen


def _in_row(y: int, fault: str) -> MisfitError:
    return MisfitError((y,), f"row {y + 1}{fault}")
