"""The reward for a combo: a flash, a shock wave, sparks, and stars over whoever is stunned."""

from math import cos, sin, tau

from game.ui.drawing import lighting, palette
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.flourishes import Locate
from game.ui.drawing.geometry import Point, around
from game.ui.drawing.palette import Colour
from game.ui.drawing.sprites import TILE
from game.ui.fight.timeline import Timeline, Wave

_SPARKS, _RAYS, _STARS = 36, 12, 3
_FLASH = 0.2  # The share of a wave's time for which its rays last.
_GOLDEN = 0.618  # Steps of this never line up, so the sparks look scattered without any dice.


def draw_fireworks(canvas: Canvas, timeline: Timeline, locate: Locate, zoom: float) -> None:
    """With reduced motion, a ring and the stars stand still, and nothing flashes or flies."""
    side = zoom * TILE / canvas.scale
    for wave in (each for each in timeline.waves if each.is_on(timeline.time)):
        at, progress = locate(wave.place), wave.progress(timeline.time)
        if timeline.calm:
            _ring(canvas, at, side * wave.radius, wave.colour, 3)
            continue
        if progress < 0.5:
            lighting.add_glow(canvas, at, palette.GOLD, wave.radius * TILE, zoom)
        if progress < _FLASH:
            _rays(canvas, at, side * wave.radius * (0.6 + 2 * progress))
        _rings(canvas, at, wave, progress, side)
        _sparks(canvas, at, wave, progress, side)
    for daze in (each for each in timeline.dazes if each.is_on(timeline.time)):
        x, y = locate(timeline.position(daze.unit))
        for star in range(_STARS):
            angle = tau * (star / _STARS + (0.1 if timeline.calm else 1.4 * timeline.time))
            at = x + side * 0.32 * cos(angle), y - side * (0.4 - 0.09 * sin(angle))
            _star(canvas, at, side * 0.15, palette.INK)
            _star(canvas, at, side * 0.11, palette.GOLD)


def _eased(progress: float) -> float:
    return 1 - (1 - progress) ** 3


def _ring(canvas: Canvas, at: Point, radius: float, colour: Colour, weight: float) -> None:
    canvas.outline(around(at, 2 * radius, 2 * radius), colour, weight, radius)


def _rings(canvas: Canvas, at: Point, wave: Wave, progress: float, side: float) -> None:
    for delay, colour in (0.0, palette.BRIGHT), (0.08, wave.colour), (0.2, palette.GOLD):
        if 0 < (share := (progress - delay) / 0.6) < 1:
            radius = side * (0.3 + wave.radius * _eased(share))
            _ring(canvas, at, radius, colour, side * 0.13 * (1 - share))


def _rays(canvas: Canvas, at: Point, length: float) -> None:
    for scale, colour in (1, palette.GOLD), (0.65, palette.BRIGHT):
        lengths = [length * scale * share for share in (1, 0.25, 0.6, 0.25)] * (_RAYS // 2)
        canvas.polygon(_spiked(at, lengths), colour)


def _sparks(canvas: Canvas, at: Point, wave: Wave, progress: float, side: float) -> None:
    colours = palette.GOLD, wave.colour, palette.BRIGHT
    for spark in range(_SPARKS):
        angle, speed = tau * spark / _SPARKS, 0.5 + spark * _GOLDEN % 1
        far = side * wave.radius * speed * _eased(progress)
        place = at[0] + far * cos(angle), at[1] + far * sin(angle) + side * 0.6 * progress**2
        _star(canvas, place, side * 0.17 * (1 - progress) * (1.7 - speed), colours[spark % 3])


def _star(canvas: Canvas, at: Point, size: float, colour: Colour) -> None:
    canvas.polygon(_spiked(at, [size, size * 0.45] * 4), colour)


def _spiked(at: Point, lengths: list[float]) -> list[Point]:
    """Corners at even angles around a point, at these distances from it."""
    step = tau / len(lengths)
    return [(at[0] + r * cos(n * step), at[1] + r * sin(n * step)) for n, r in enumerate(lengths)]
