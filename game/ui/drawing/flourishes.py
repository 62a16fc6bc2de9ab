"""Draws a timeline's figures, effects, numbers and banners in any arena."""

from collections.abc import Callable, Sequence

import pygame

from game.ui.drawing import palette, sprites
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.geometry import Box, Point, around, clear_of
from game.ui.fight.timeline import Timeline

Locate = Callable[[Point], Point]  # From the arena's units to the layout's.

_RISE = 5  # How far a number floats up.


def figure(
    timeline: Timeline, unit: int, sheet: str | sprites.Sheet, clock: float
) -> pygame.Surface:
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
            at = locate(effect.place(timeline.time))
            canvas.sprite(image, at, zoom * effect.size, mirrored=effect.end[0] < effect.start[0])


def popups(
    canvas: Canvas, timeline: Timeline, locate: Locate, within: Box, avoid: Sequence[Box] = ()
) -> None:
    """Each number has a place of its own for as long as it lasts, clear of those in `avoid`."""
    if not timeline.moving:
        return
    for popup, box in zip(
        timeline.popups, popup_boxes(canvas, timeline, locate, within, avoid), strict=True
    ):
        if popup.is_on(timeline.time):
            rise = 0 if timeline.calm else _RISE * min(1, 3 * popup.progress(timeline.time))
            line = Box(box.x, box.y + _RISE - rise, box.width, box.height - _RISE)
            canvas.text(popup.text, line, popup.size, popup.colour, CENTRE, outlined=True)


def popup_boxes(
    canvas: Canvas, timeline: Timeline, locate: Locate, within: Box, avoid: Sequence[Box]
) -> list[Box]:
    """The room that each of the timeline's popups rises through."""
    boxes: list[Box] = []
    for popup in timeline.popups:
        x, y = locate(popup.place)
        width = min(canvas.measure(popup.text, popup.size) + 6, within.width)
        earlier = zip(timeline.popups, boxes, strict=False)
        taken = [box for other, box in earlier if other.at + other.length > popup.at]
        wanted = around((round(x), round(y) - 30), width, popup.size + _RISE)
        boxes.append(clear_of(wanted, [*avoid, *taken], within))
    return boxes


def banner_box(top: float, within: Box) -> Box:
    """The strip that banners take, whose middle is at `top`."""
    return Box(within.x, top - 21, within.width, 42)


def banners(canvas: Canvas, timeline: Timeline, top: float, within: Box) -> None:
    """Those that fall together share the one strip."""
    showing = [banner for banner in timeline.banners if banner.is_on(timeline.time)]
    if not showing:
        return
    canvas.tint(strip := banner_box(top, within), palette.INK, 0.85)
    for banner, box in zip(showing, strip.grid(len(showing)), strict=True):
        swell = 1 if timeline.calm else min(1, 0.5 + 4 * banner.progress(timeline.time))
        canvas.text(banner.text, box, round(8 * swell) * 4, banner.colour, CENTRE, outlined=True)
