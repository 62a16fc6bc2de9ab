"""The parts of a frame that are left standing in the next, so as not to draw them again."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import pygame

from game.ui.intents import Intent

Area = tuple[int, int, int, int]  # Left, top, width and height, in pixels.
Hotspot = tuple[pygame.Rect, Intent]


@dataclass
class Layer:
    subject: object  # What it shows.
    hotspots: list[Hotspot]
    late: int = 0  # The frames for which it has been out of date.


Layers = dict[Area, Layer]


@lru_cache(maxsize=8)
def around(areas: tuple[Area, ...], size: tuple[int, int]) -> list[Area]:
    """Rectangles that cover all of a surface but these areas, which do not overlap."""
    edges = {0, size[1], *(y for _, y, _, _ in areas), *(y + height for _, y, _, height in areas)}
    rest = []
    for top, bottom in pairwise(sorted(edges)):
        left = 0
        for x, y, width, height in (*sorted(areas), (size[0], top, 0, 1)):
            if y <= top < y + height:
                rest.append((left, top, x - left, bottom - top))
                left = x + width
    return rest
