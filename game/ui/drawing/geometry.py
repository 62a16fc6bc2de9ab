"""Layout units. Every screen is laid out on 960 by 540 of them, whatever the window's size."""

from collections.abc import Sequence
from functools import lru_cache
from math import hypot
from typing import NamedTuple

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, across: float, down: float) -> "Box":
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def overlap(self, other: "Box") -> float:
        """The area that the two share."""
        across = min(self.right, other.right) - max(self.x, other.x)
        down = min(self.bottom, other.bottom) - max(self.y, other.y)
        return across * down if across > 0 and down > 0 else 0

    def kept_in(self, room: "Box") -> "Box":
        """Moved as little as puts it inside the room."""
        x = max(room.x, min(self.x, room.right - self.width))
        y = max(room.y, min(self.y, room.bottom - self.height))
        return Box(x, y, self.width, self.height)

    def grid(self, columns: int, rows: int = 1, gap: float = 0) -> list["Box"]:
        """Equal cells, in reading order."""
        across, down = (self.width + gap) / columns, (self.height + gap) / rows
        return [
            Box(self.x + column * across, self.y + row * down, across - gap, down - gap)
            for row in range(rows)
            for column in range(columns)
        ]


class Column:
    """Hands out a box's rows, from the top down."""

    def __init__(self, box: Box) -> None:
        self.rest = box

    def take(self, height: float) -> Box:
        x, y, width, left = self.rest
        self.rest = Box(x, y + height, width, left - height)
        return Box(x, y, width, height)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def around(centre: Point, width: float, height: float) -> Box:
    return Box(centre[0] - width / 2, centre[1] - height / 2, width, height)


def clear_of(wanted: Box, taken: Sequence[Box], room: Box) -> Box:
    """The nearest place in the room that covers nothing taken, or else one that covers least."""
    return _clear_of(wanted, tuple(taken), room)


@lru_cache(maxsize=256)
def _clear_of(wanted: Box, taken: tuple[Box, ...], room: Box) -> Box:
    if not any(map((nearest := wanted.kept_in(room)).overlap, taken)):
        return nearest
    x, y, width, height = wanted
    # The nearest free place lies against an edge of something taken, on one axis or on both.
    xs = {x, *(box.right + 1 for box in taken), *(box.x - width - 1 for box in taken)}
    ys = {y, *(box.bottom + 1 for box in taken), *(box.y - height - 1 for box in taken)}
    lefts = {Box(left, y, width, height).kept_in(room).x for left in xs}
    tops = {Box(x, top, width, height).kept_in(room).y for top in ys}
    corners = sorted((hypot(left - x, top - y), left, top) for left in lefts for top in tops)
    covering = []
    for _, left, top in corners:
        if not any(map((place := Box(left, top, width, height)).overlap, taken)):
            return place
        covering.append(place)
    return min(covering, key=lambda place: sum(map(place.overlap, taken)))


SCREEN = Box(0, 0, 960, 540)

# The parts of a fight's screen, in any mode.
STAGE = Box(0, 0, 692, 468)
HEADLINE = Box(8, 3, 676, 24)  # It is drawn over the top of the stage,
OPEN_STAGE = Box(4, 30, 684, 436)  # so labels and speech keep to this.
NOTES = Box(556, 290, 134, 176)  # The wall at the foot of a board's right side.
ACTIONS = Box(4, 472, 688, 46)
PROMPT = Box(4, 520, 688, 19)  # One line; or, in a watched fight, the controls.
CORNER = Box(698, 4, 254, 24)
OVERLAY = Box(698, 32, 254, 486)
UNDER_OVERLAY = Box(698, 520, 254, 19)
HINTS = Box(8, 522, 944, 16)  # On the screens that are not fights.
