"""Drawing in layout units on real pixels. The same transform places drawings and finds clicks."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from math import dist
from operator import itemgetter
from typing import NamedTuple

import pygame

from game.ui.drawing import lettering, palette, sprites
from game.ui.drawing.geometry import SCREEN, Box, Point, around, between
from game.ui.drawing.palette import Colour
from game.ui.input.intents import Intent

# Where text sits in its box.
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
LEADING = 1.25
_SMALL = 150_000  # Pixels. Tints under this size are kept.


class Explanation(NamedTuple):
    box: Box
    text: str
    focused: bool
    anchor: Box  # What its note is put beside.


class Canvas:
    """One frame: its picture, and what a click on each part of it would mean."""

    def __init__(self, surface: pygame.Surface, pointer: tuple[int, int] | None = None) -> None:
        self.surface = surface
        width, height = surface.get_size()
        self.scale = max(0.05, min(width / SCREEN.width, height / SCREEN.height))
        self._left = (width - SCREEN.width * self.scale) // 2
        self._top = (height - SCREEN.height * self.scale) // 2
        self._pointer = pointer
        self.hotspots: list[tuple[pygame.Rect, Intent]] = []
        self.explanations: list[Explanation] = []
        self._shift = 0.0
        surface.fill(palette.BACKGROUND)

    def pixel(self, point: Point) -> tuple[int, int]:
        return round(self._left + point[0] * self.scale), round(self._top + point[1] * self.scale)

    def rect(self, box: Box) -> pygame.Rect:
        left, top, scale = self._left, self._top, self.scale
        x, y = round(left + box.x * scale), round(top + box.y * scale)
        right, bottom = round(left + box.right * scale), round(top + box.bottom * scale)
        return pygame.Rect(x, y, max(0, right - x), max(0, bottom - y))

    def offer(self, box: Box, intent: Intent) -> bool:
        """Let a click on the box mean `intent`. Returns whether the pointer is over it."""
        self.hotspots.append((rect := self.rect(box), intent))
        return self._pointer is not None and rect.collidepoint(self._pointer)

    def explain(
        self, box: Box, text: str, focused: bool = False, anchor: Box | None = None
    ) -> None:
        """Say what the box shows, in a sentence or two. Empty text says nothing.

        The window shows it when the pointer rests there (the smallest box wins), when the explain
        key reaches it, or if it is `focused`, which is for what the scene's own keys have selected.
        With an `anchor`, the note stands beside that, and so hides nothing near the box.
        """
        if text.strip():
            place, beside = (each._replace(x=each.x + self._shift) for each in (box, anchor or box))
            self.explanations.append(Explanation(place, text, focused, beside))

    def intent_at(self, pixel: tuple[int, int], slack: float = 0) -> Intent | None:
        """Of the topmost hotspot there, or else of the nearest within `slack` layout units."""
        spot = pygame.Rect(pixel, (1, 1))
        gaps = ((dist(spot.clamp(r).topleft, pixel), i) for r, i in reversed(self.hotspots) if r)
        gap, intent = min(gaps, key=itemgetter(0), default=(0, None))
        return intent if gap <= slack * self.scale else None

    def veil(self) -> None:
        """Dim all that has been drawn, and put it out of the mouse's reach."""
        self.surface.blit(_translucent(self.surface.get_size(), palette.INK, 0.75), (0, 0))
        self.hotspots.clear()
        self.explanations.clear()

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        self.surface.set_clip(self.rect(box))
        yield
        self.surface.set_clip(None)

    @contextmanager
    def moved(self, across: float) -> Iterator[None]:
        pixels = round(across * self.scale)
        self._left, self._shift = self._left + pixels, self._shift + across
        yield
        self._left, self._shift = self._left - pixels, self._shift - across

    def fill(self, box: Box, colour: Colour, radius: float = 0) -> None:
        pygame.draw.rect(self.surface, colour, self.rect(box), 0, round(radius * self.scale))

    def tint(self, box: Box, colour: Colour, opacity: float) -> None:
        rect = self.rect(box)
        is_small = rect.width * rect.height < _SMALL
        make = _cached_translucent if is_small else _translucent
        self.surface.blit(make(rect.size, colour, opacity), rect)

    def outline(self, box: Box, colour: Colour, weight: float = 1, radius: float = 0) -> None:
        corner = round(radius * self.scale)
        pygame.draw.rect(self.surface, colour, self.rect(box), self._length(weight), corner)

    def line(self, points: Sequence[Point], colour: Colour, weight: float = 1) -> None:
        pixels = [self.pixel(point) for point in points]
        pygame.draw.lines(self.surface, colour, False, pixels, self._length(weight))

    def dotted(self, start: Point, end: Point, colour: Colour, phase: float = 0) -> None:
        """Square dots, which march toward the end as the phase grows."""
        count = max(1, round(dist(start, end) / 9))
        for dot in range(count):
            self.fill(around(between(start, end, (dot + phase % 1) / count), 3, 3), colour)

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        pygame.draw.polygon(self.surface, colour, [self.pixel(point) for point in points])

    def sprite(self, image: pygame.Surface, at: Point, zoom: float, mirrored: bool = False) -> None:
        """Centred on `at`, with `zoom` real pixels to each of the art's."""
        large = sprites.enlarged(image, zoom, mirrored)
        self.surface.blit(large, large.get_rect(center=self.pixel(at)))

    def zoom(self, units: float) -> int:
        """The whole zoom at which a pixel of art is about this many layout units wide."""
        return max(1, int(units * self.scale + 0.4))

    def icon(self, name: str, at: Point, size: float = 16) -> None:
        self.sprite(sprites.icon(name), at, self.zoom(size / sprites.ICON))

    def measure(self, text: str, size: float) -> float:
        return (lettering.measured(text, self._length(size)) + 1) / self.scale

    def text(
        self,
        text: str,
        box: Box,
        size: float = 12,
        colour: Colour = palette.TEXT,
        align: float = LEFT,
        outlined: bool = False,
    ) -> Box:
        """One line, made smaller and then cut short if need be. Returns the room to its right."""
        rect = self.rect(box)
        sizes = self._length(size), self._length(max(min(size, 9), 0.8 * size))
        image = lettering.fitted(text, *sizes, rect.width, colour, outlined)
        left = rect.left + round((rect.width - image.get_width()) * align)
        self.surface.blit(image, (left, rect.centery - image.get_height() // 2))
        used = image.get_width() / self.scale + size / 2
        return Box(box.x + used, box.y, box.width - used, box.height)

    def wrap(self, text: str, width: float, size: float) -> list[str]:
        return lettering.wrapped(text, self._length(size), int(width * self.scale) - 1)

    def paragraph(
        self,
        text: str,
        box: Box,
        size: float = 12,
        colour: Colour = palette.TEXT,
        align: float = LEFT,
    ) -> float:
        """As many lines as the box holds. Returns their height."""
        lines, step = self.wrap(text, box.width, size), size * LEADING
        last = max(1, int(box.height / step)) - 1
        lines[last:] = [" ".join(lines[last:])] if lines[last:] else []
        for number, line in enumerate(lines):
            self.text(line, Box(box.x, box.y + number * step, box.width, step), size, colour, align)
        return len(lines) * step

    def _length(self, units: float) -> int:
        return max(1, round(units * self.scale))


def _translucent(size: tuple[int, int], colour: Colour, opacity: float) -> pygame.Surface:
    surface = pygame.Surface(size, pygame.SRCALPHA)
    surface.fill((*colour, round(255 * opacity)))
    return surface


_cached_translucent = lru_cache(maxsize=64)(_translucent)
