"""Draws a timeline's figures, effects, numbers and banners in any arena."""

from collections.abc import Callable

import pygame

from game.ui import palette, sprites
from game.ui.canvas import CENTRE, Canvas
from game.ui.geometry import Box, Point, between
from game.ui.timeline import Timeline

Locate = Callable[[Point], Point]  # From the arena's units to the layout's.


def figure(timeline: Timeline, unit: int, sheet: str, clock: float) -> pygame.Surface:
    if pose := timeline.pose(unit):
        return sprites.once(sheet, pose.animation, pose.progress(timeline.time))
    if not timeline.health(unit):
        return sprites.once(sheet, "fall", 1)
    return sprites.looping(sheet, "idle", clock * 2.5 + unit * 0.4)


def effects(canvas: Canvas, timeline: Timeline, locate: Locate, zoom: float) -> None:
    for effect in timeline.effects:
        if effect.is_on(timeline.time):
            progress, flying = effect.progress(timeline.time), effect.start != effect.end
            image = sprites.once("effects", effect.name, 0 if flying else progress)
            if effect.dye:
                image = sprites.dyed(image, effect.dye)
            at = locate(between(effect.start, effect.end, progress))
            canvas.sprite(image, at, zoom * effect.size, mirrored=effect.end[0] < effect.start[0])


def popups(canvas: Canvas, timeline: Timeline, locate: Locate, within: Box) -> None:
    drift = 0 if timeline.calm else 14 * timeline.time / (timeline.time + 0.5)
    for popup in timeline.popups:
        if popup.is_on(timeline.time):
            x, y = locate(popup.place)
            at = x, y - 22 - 18 * popup.line - drift
            _shout(canvas, popup.text, at, popup.size, popup.colour, within)


def banners(canvas: Canvas, timeline: Timeline, top: float, within: Box) -> None:
    showing = [banner for banner in timeline.banners if banner.is_on(timeline.time)]
    for line, banner in enumerate(showing):
        swell = 1 if timeline.calm else min(1, 0.5 + 4 * banner.progress(timeline.time))
        y = top + 48 * line
        canvas.tint(Box(within.x, y - 23, within.width, 46), palette.INK, 0.6)
        size = round(9 * swell) * 4
        _shout(canvas, banner.text, (within.centre[0], y), size, banner.colour, within)


def _shout(
    canvas: Canvas, text: str, at: Point, size: float, colour: palette.Colour, within: Box
) -> None:
    width = min(canvas.measure(text, size) + 4, within.width)
    x = min(max(at[0] - width / 2, within.x), within.right - width)
    box = Box(x, max(at[1] - size / 2, within.y), width, size)
    canvas.text(text, box, size, colour, CENTRE, outlined=True)
