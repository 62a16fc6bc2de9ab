"""Prioritized sweeping beside plain sweeping, one backup at a time, in a maze with one reward.

`ai.mdp.sweeping` does the same for a learned model, compiled, and in batches too large to watch.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from game.core.records.fight import Tile

Values = dict[Tile, float]

DISCOUNT = 0.96
_ROWS = (
    "S..#.......#.",
    ".#.#.#####.#.",
    ".#...#...#...",
    ".#####.#.###.",
    ".#.....#...#.",
    ".#.#######.#.",
    "...#G....#.#.",
    ".#######.#.#.",
    ".......#...#.",
)


@dataclass(frozen=True)
class Maze:
    size: Tile
    floor: frozenset[Tile]
    start: Tile
    goal: Tile  # Its value is 1.

    @classmethod
    def usual(cls) -> "Maze":
        marks = {(x, y): mark for y, row in enumerate(_ROWS) for x, mark in enumerate(row)}
        start, goal = (next(t for t in marks if marks[t] == mark) for mark in "SG")
        floor = frozenset(tile for tile in marks if marks[tile] != "#")
        return cls((len(_ROWS[0]), len(_ROWS)), floor, start, goal)

    def neighbours(self, tile: Tile) -> list[Tile]:
        x, y = tile
        return [t for t in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)) if t in self.floor]

    def back_up(self, values: Values, tile: Tile) -> float:
        """V(s) ← γ max V(s'). Returns the change."""
        best = max((values[near] for near in self.neighbours(tile)), default=0.0)
        before, values[tile] = values[tile], 1.0 if tile == self.goal else DISCOUNT * best
        return values[tile] - before


def plain(maze: Maze, values: Values) -> Iterator[Tile]:
    """Every tile in reading order, again and again, until a whole sweep changes nothing."""
    has_changed = True
    while has_changed:
        has_changed = False
        for tile in sorted(maze.floor, key=lambda tile: tile[::-1]):
            has_changed |= maze.back_up(values, tile) > 0
            yield tile


def prioritized(maze: Maze, values: Values) -> Iterator[Tile]:
    """Algorithm 1: when a value changes, the tiles that lead to it are queued by the change."""
    priorities = {maze.goal: 1.0}
    while priorities:
        del priorities[tile := max(priorities, key=priorities.__getitem__)]
        change = maze.back_up(values, tile)
        for near in maze.neighbours(tile) if change else ():
            priorities[near] = max(priorities.get(near, 0.0), change)
        yield tile


class Sweep:
    def __init__(self, maze: Maze, order: Callable[[Maze, Values], Iterator[Tile]]) -> None:
        self.maze, self.values = maze, dict.fromkeys(maze.floor, 0.0)
        self.backups = 0
        self.latest: Tile | None = None
        self.is_settled = False
        self._tiles = order(maze, self.values)

    def step(self) -> None:
        self.latest = next(self._tiles, None)
        self.is_settled = self.latest is None
        self.backups += not self.is_settled
