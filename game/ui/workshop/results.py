"""A tally on the screen: a bar for each game, and the interval of their difference."""

from collections.abc import Sequence

from game.core.compare.measures import Measure
from game.core.compare.tally import Tally
from game.ui.controls import widgets
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, LEFT, RIGHT, Canvas
from game.ui.drawing.geometry import Box, around

SIDE_COLOURS = (palette.AGENT, palette.WARM)


def draw_means(
    canvas: Canvas, box: Box, tally: Tally, measure: Measure, names: Sequence[str], size: int
) -> None:
    """A bar for each name. One for a negative mean runs to the left."""
    means = tally.means(measure) if tally.played else [0.0] * len(names)
    low = min(0.0, *means) * 1.2
    high = 100 if measure.kind.unit == "%" else max(1.0, -low, *means) * 1.2
    indent = min(box.width / 2, max(canvas.measure(name, size) for name in names) + 8)
    rows = box.grid(1, len(names), gap=4)
    for name, mean, row, colour in zip(names, means, rows, SIDE_COLOURS, strict=False):
        canvas.text(name, row._replace(width=indent), size, colour)
        track = Box(row.x + indent, row.y + 2, row.width - indent - 4 * size, row.height - 4)
        canvas.fill(track, palette.INK)
        left, right = sorted(track.width * (end - low) / (high - low) for end in (0, mean))
        canvas.fill(Box(track.x + left, track.y, right - left, track.height), colour)
        if low:
            canvas.fill(
                Box(track.x - track.width * low / (high - low), row.y, 1, row.height),
                palette.BRIGHT,
            )
        canvas.text(measure.text(mean) if tally.played else "…", row, size, palette.BRIGHT, RIGHT)


def draw_interval(
    canvas: Canvas, box: Box, tally: Tally, measure: Measure, names: Sequence[str]
) -> None:
    """Against a line at zero. While it covers that line, the difference may be only luck."""
    canvas.fill(box, palette.BACKGROUND, radius=4)
    middle, level = box.centre
    for name, colour, align in zip(names, SIDE_COLOURS, (LEFT, RIGHT), strict=True):
        canvas.text(f"{name} higher", box.inset(6, 0), 11, colour, align)
    difference, usual = tally.difference(measure), max(map(abs, tally.means(measure)))
    least = (measure.kind.scale or min(100, usual) or 1) / 6
    reach = max(least, 1.15 * (abs(difference.mean) + difference.half_width))
    labels = max(canvas.measure(f"{name} higher", 11) for name in names)
    scale = (box.width / 2 - labels - 10) / reach
    side = difference.higher
    colour = palette.MUTED if side is None else SIDE_COLOURS[side]
    centre = middle + scale * difference.mean, level
    canvas.fill(around(centre, 2 * scale * difference.half_width, 6), colour, radius=2)
    canvas.fill(around(centre, 4, 14), palette.BRIGHT)
    canvas.line([(middle, box.y), (middle, box.bottom)], palette.GOLD, 1.5)
    canvas.explain(
        box,
        "The white mark is the difference so far, and the band is its 95% interval. While the "
        "band covers the gold line at zero, luck alone could have made the difference.",
    )


def draw_progress(canvas: Canvas, box: Box, tally: Tally, size: int) -> None:
    widgets.meter(canvas, box, tally.played / tally.fights, palette.RAISED)
    each = " for each, on the same seeds" if tally.games[1:] else ""
    each += " (played beforehand)" * tally.is_stored
    played = f"{tally.fights:,}" if tally.is_done else f"{tally.played:,} of {tally.fights:,}"
    canvas.text(tally.failure or f"{played} fights{each}", box, size, palette.TEXT, CENTRE)
