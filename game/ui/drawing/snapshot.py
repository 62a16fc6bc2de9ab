"""A part of the screen that is slow to draw and seldom changes, kept as a picture."""

from collections.abc import Callable

import pygame

from game.ui.drawing.canvas import Canvas, Explanation
from game.ui.drawing.geometry import Box
from game.ui.input.intents import Intent


class Snapshot:
    def __init__(self) -> None:
        self._shows: tuple[pygame.Rect, object] | None = None
        self._picture = pygame.Surface((0, 0))
        self._hotspots: list[tuple[pygame.Rect, Intent]] = []
        self._explanations: list[Explanation] = []

    def show(self, canvas: Canvas, box: Box, subject: object, draw: Callable[[], None]) -> None:
        """Call `draw` only if the box has moved, or `subject` differs from the last one."""
        area = canvas.rect(box).clip(canvas.surface.get_rect())
        if self._shows == (area, subject):
            canvas.surface.blit(self._picture, area)
            canvas.hotspots += self._hotspots
            canvas.explanations += self._explanations
            return
        first, first_explained = len(canvas.hotspots), len(canvas.explanations)
        draw()
        self._picture = pygame.Surface(area.size, 0, canvas.surface)
        self._picture.blit(canvas.surface, (0, 0), area)
        self._shows, self._hotspots = (area, subject), canvas.hotspots[first:]
        self._explanations = canvas.explanations[first_explained:]
