"""Layout units. Every screen is laid out on 960 by 540 of them, whatever the window's size."""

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


SCREEN = Box(0, 0, 960, 540)

# The parts of a fight's screen.
HEADLINE = Box(8, 4, 682, 24)
CORNER = Box(698, 4, 254, 24)
ROSTER = Box(8, 32, 152, 400)
FIELD = Box(166, 32, 524, 400)
PROMPT = Box(8, 436, 682, 32)
ACTIONS = Box(8, 472, 682, 48)
OVERLAY = Box(698, 32, 254, 488)
HINTS = Box(8, 522, 944, 16)
