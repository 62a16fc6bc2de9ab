"""Drawing in layout units on real pixels. The same transform places drawings and finds clicks."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

import pygame

from game.ui import lettering, palette, sprites
from game.ui.geometry import SCREEN, Box, Point
from game.ui.intents import Intent
from game.ui.layers import Hotspot, Layer, Layers, around
from game.ui.palette import Colour

# Where text sits in its box.
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
LEADING = 1.25
_CLEAR = (255, 0, 255)  # Not in the palette.


class Canvas:
    """One frame: its picture, and what a click on each part of it would mean."""

    def __init__(
        self,
        surface: pygame.Surface,
        pointer: tuple[int, int] | None = None,
        standing: Layers | None = None,
    ) -> None:
        """`standing` are the layers of the last frame, if the surface still holds it."""
        self.surface = surface
        width, height = surface.get_size()
        self.scale = max(0.05, min(width / SCREEN.width, height / SCREEN.height))
        self._left = (width - SCREEN.width * self.scale) // 2
        self._top = (height - SCREEN.height * self.scale) // 2
        self._pointer = pointer
        self._standing = standing or {}
        self.layers: Layers = {}
        self.hotspots: list[Hotspot] = []
        for area in around(tuple(self._standing), (width, height)):
            surface.fill(palette.BACKGROUND, area)

    def pixel(self, point: Point) -> tuple[int, int]:
        return round(self._left + point[0] * self.scale), round(self._top + point[1] * self.scale)

    def rect(self, box: Box) -> pygame.Rect:
        return _rect(box, self._left, self._top, self.scale)

    def layer(self, box: Box, subject: object, draw: Callable[[], None], delay: int = 0) -> None:
        """Draw what fills the box, unless it stands there already with an equal subject.

        With a `delay` it may fall that many frames behind, which spreads the work of a new turn.
        """
        rect = self.rect(box)
        layer = self._standing.get(area := (*rect.topleft, *rect.size))
        if layer and (layer.subject == subject or layer.late < delay):
            layer.late += layer.subject != subject
            self.hotspots += layer.hotspots
        else:
            first = len(self.hotspots)
            self.surface.fill(palette.BACKGROUND, rect)
            draw()
            layer = Layer(subject, self.hotspots[first:])
        self.layers[area] = layer

    def offer(self, box: Box, intent: Intent) -> bool:
        """Let a click on the box mean `intent`. Returns whether the pointer is over it."""
        self.hotspots.append((rect := self.rect(box), intent))
        return self._pointer is not None and rect.collidepoint(self._pointer)

    def intent_at(self, pixel: tuple[int, int]) -> Intent | None:
        return next((i for rect, i in reversed(self.hotspots) if rect.collidepoint(pixel)), None)

    def veil(self) -> None:
        """Dim all that has been drawn, and put it out of the mouse's reach."""
        self.surface.blit(_glass(self.surface.get_size(), palette.INK, 0.75), (0, 0))
        self.hotspots.clear()

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        self.surface.set_clip(self.rect(box))
        yield
        self.surface.set_clip(None)

    @contextmanager
    def moved(self, across: float) -> Iterator[None]:
        pixels = round(across * self.scale)
        self._left += pixels
        yield
        self._left -= pixels

    def fill(self, box: Box, colour: Colour, radius: float = 0) -> None:
        rect, corner = self.rect(box), round(radius * self.scale)
        if corner:
            self.surface.blit(_slab(rect.size, colour, corner), rect)
        else:
            pygame.draw.rect(self.surface, colour, rect)

    def tint(self, box: Box, colour: Colour, opacity: float) -> None:
        rect = self.rect(box)
        self.surface.blit(_glass(rect.size, colour, opacity), rect)

    def outline(self, box: Box, colour: Colour, weight: float = 1, radius: float = 0) -> None:
        corner = round(radius * self.scale)
        pygame.draw.rect(self.surface, colour, self.rect(box), self._length(weight), corner)

    def line(self, points: Sequence[Point], colour: Colour, weight: float = 1) -> None:
        pixels = [self.pixel(point) for point in points]
        pygame.draw.lines(self.surface, colour, False, pixels, self._length(weight))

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
        return (lettering.width(text, self._length(size)) + 1) / self.scale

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
        image = _fitted(text, size, self.scale, rect.width, colour, outlined)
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


@lru_cache(maxsize=4096)
def _rect(box: Box, left: float, top: float, scale: float) -> pygame.Rect:
    x, y = round(left + box.x * scale), round(top + box.y * scale)
    right, bottom = round(left + box.right * scale), round(top + box.bottom * scale)
    return pygame.Rect(x, y, max(0, right - x), max(0, bottom - y))


@lru_cache(maxsize=1024)
def _fitted(
    text: str, size: float, scale: float, room: int, colour: Colour, outlined: bool
) -> pygame.Surface:
    height, smallest = (max(1, round(s * scale)) for s in (size, max(min(size, 9), 0.8 * size)))
    while height > smallest and lettering.width(text, height) > room:
        height -= 1
    return lettering.rendered(lettering.shortened(text, height, room), height, colour, outlined)


@lru_cache(maxsize=128)
def _slab(size: tuple[int, int], colour: Colour, corner: int) -> pygame.Surface:
    """A rounded rectangle. Copying one is several times as quick as drawing it."""
    slab = pygame.Surface(size, depth=32)
    slab.fill(_CLEAR)
    pygame.draw.rect(slab, colour, slab.get_rect(), 0, corner)
    slab.set_colorkey(_CLEAR, pygame.RLEACCEL)
    return slab


@lru_cache(maxsize=64)
def _glass(size: tuple[int, int], colour: Colour, opacity: float) -> pygame.Surface:
    glass = pygame.Surface(size, pygame.SRCALPHA)
    glass.fill((*colour, round(255 * opacity)))
    return glass
