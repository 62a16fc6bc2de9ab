"""Small pieces that several screens draw."""

from collections.abc import Mapping, Sequence
from math import dist

from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, LEADING, Canvas
from game.ui.drawing.geometry import HINTS, Box, Point, around, between, clear_of
from game.ui.drawing.palette import Colour
from game.ui.input import keys
from game.ui.input.intents import Intent

CHART_LEGEND = 62  # The width of the names beside a chart.
_BUBBLE_WIDTH, _BUBBLE_TEXT = 230, 13

KeyHint = tuple[str, str]  # Keys, and what they do.


def panel(canvas: Canvas, box: Box, edge: Colour = palette.RAISED) -> None:
    canvas.fill(box, palette.PANEL, radius=4)
    canvas.outline(box, edge, radius=4)


def corners(canvas: Canvas, box: Box, arm: float, colour: Colour, weight: float) -> None:
    """A bracket at each corner of the box, with arms of this length."""
    for x, across in (box.x, arm), (box.right, -arm):
        for y, down in (box.y, arm), (box.bottom, -arm):
            canvas.line([(x + across, y), (x, y), (x, y + down)], colour, weight)


def plate(canvas: Canvas, box: Box, lit: bool) -> None:
    """The face of anything that can be pressed."""
    canvas.fill(box, palette.EDGE if lit else palette.RAISED, radius=4)
    canvas.outline(box, palette.GOLD if lit else palette.EDGE, 2 if lit else 1, radius=4)


def button(canvas: Canvas, box: Box, name: str, intent: Intent) -> None:
    """A button that also names its key."""
    plate(canvas, box, lit=canvas.offer(box, intent))
    key = keys.label(intent)
    width = canvas.measure(key, 10) + canvas.measure(name, 11) + 5
    rest = canvas.text(key, box.inset(max(2, (box.width - width) / 2 - 1), 0), 10, palette.GOLD)
    canvas.text(name, rest._replace(width=box.right - rest.x - 2), 11)


def meter(canvas: Canvas, box: Box, share: float, colour: Colour) -> None:
    canvas.fill(box, palette.INK)
    if share > 0:
        canvas.fill(box._replace(width=max(1, box.width * min(share, 1))), colour)


def tag_box(canvas: Canvas, text: str, at: Point, within: Box, icon: str = "") -> Box:
    """Where `tag` would draw, so that a caller can first move it clear of other things."""
    width = min(canvas.measure(text, 12) + (28 if icon else 10), within.width)
    return around(at, width, 20).kept_in(within)


def tag(canvas: Canvas, text: str, at: Point, colour: Colour, within: Box, icon: str = "") -> None:
    """A small framed label, centred on `at` as nearly as `within` allows."""
    box, indent = tag_box(canvas, text, at, within, icon), 23 if icon else 5
    canvas.fill(box, palette.INK, radius=4)
    canvas.outline(box, colour, radius=4)
    if icon:
        canvas.icon(icon, (box.x + 12, box.centre[1]))
    canvas.text(text, Box(box.x + indent, box.y, box.width - indent - 3, 20), 12, palette.BRIGHT)


def bubble_for(
    canvas: Canvas, line: str, head: Point, within: Box, avoid: Sequence[Box] = ()
) -> Box:
    """Where a spoken line goes: as near over the speaker's `head` as covers nothing in `avoid`."""
    lines = canvas.wrap(line, min(_BUBBLE_WIDTH, within.width - 24), _BUBBLE_TEXT)
    even = canvas.wrap(line, canvas.measure(line, _BUBBLE_TEXT) / len(lines) + 24, _BUBBLE_TEXT)
    lines = even if len(even) == len(lines) else lines
    width = max(canvas.measure(each, _BUBBLE_TEXT) for each in lines) + 20
    height = len(lines) * _BUBBLE_TEXT * LEADING + 10
    wanted = Box(head[0] - width / 2, head[1] - height - 10, width, height)
    return clear_of(wanted, avoid, within)


def bubble(canvas: Canvas, line: str, box: Box, head: Point) -> None:
    """A spoken line in the box from `bubble_for`, with a tail toward the speaker's `head`.

    A view shows only its `speech`, so there is one at a time. Give the box to `flourishes.popups`
    as one to avoid.
    """
    root = around(head, 0, 0).kept_in(box.inset(12, 10)).centre
    gap = dist(root, head) or 1
    tip = between(root, head, min(1, 46 / gap))
    across, down = 6 * (root[1] - head[1]) / gap, 6 * (head[0] - root[0]) / gap
    base = [(root[0] + across, root[1] + down), (root[0] - across, root[1] - down)]
    canvas.fill(box.inset(-1.5, -1.5), palette.INK, radius=9)
    canvas.polygon([*base, tip], palette.BRIGHT)
    canvas.fill(box, palette.BRIGHT, radius=8)
    canvas.paragraph(
        line, box.inset(8, 5)._replace(height=box.height), _BUBBLE_TEXT, palette.INK, CENTRE
    )


def facts(canvas: Canvas, row: Box, values: Mapping[str, str]) -> None:
    """Large numbers, each over its name."""
    for box, (name, value) in zip(row.grid(len(values), gap=8), values.items(), strict=True):
        canvas.fill(box, palette.BACKGROUND, radius=4)
        x, y, width, height = box.inset(4, 3)
        canvas.text(value, Box(x, y, width, height - 14), 24, palette.BRIGHT, CENTRE)
        canvas.text(name, Box(x, y + height - 15, width, 14), 11, palette.MUTED, CENTRE)


def notice(canvas: Canvas, text: str) -> None:
    """A message over whatever is on the screen."""
    lines = min(4, len(canvas.wrap(text, 620, 12)))
    box = Box(160, 36, 640, 15 * lines + 14)
    panel(canvas, box, palette.WARM)
    canvas.paragraph(text, box.inset(10, 6), 12, palette.BRIGHT, CENTRE)


def key_hints(canvas: Canvas, pairs: Sequence[KeyHint], row: Box = HINTS) -> None:
    """As many as the row has room for, and the first in any case."""
    rest = row
    for key, meaning in pairs:
        if rest != row and canvas.measure(f"{key}  {meaning}", 11) > rest.width:
            return
        rest = canvas.text(key, rest, 11, palette.GOLD)
        rest = canvas.text(meaning, rest, 11, palette.MUTED)
        rest = Box(rest.x + 8, rest.y, rest.width - 8, rest.height)


def belief_chart(canvas: Canvas, box: Box, history: Sequence[Mapping[str, float]]) -> None:
    """A line for each style, named at its end so that colour is not the only clue."""
    plot = Box(box.x, box.y, box.width - CHART_LEGEND, box.height)
    canvas.fill(plot, palette.BACKGROUND)
    inner = plot.inset(2, 4)
    canvas.line([(inner.x, inner.centre[1]), (inner.right, inner.centre[1])], palette.RAISED)
    canvas.text("50%", Box(inner.x, inner.centre[1] - 11, 26, 11), 9, palette.FAINT)
    points = list(history) if len(history) > 1 else [history[0]] * 2
    step, styles = inner.width / (len(points) - 1), list(points[-1])
    spacing = 11
    lowest_free = box.bottom - spacing
    for rank, style in enumerate(sorted(styles, key=points[-1].__getitem__)):
        colour = palette.series(styles.index(style))
        line = [
            (inner.x + turn * step, inner.bottom - belief[style] * inner.height)
            for turn, belief in enumerate(points)
        ]
        canvas.line(line, colour, 1.6)
        highest = box.y + spacing * (len(styles) - 1 - rank)
        if highest > lowest_free:  # A low chart has room to name only the likeliest.
            continue
        y = max(highest, min(line[-1][1] - spacing / 2, lowest_free))
        canvas.text(style, Box(plot.right + 4, y, CHART_LEGEND - 4, spacing), 10, colour)
        lowest_free = y - spacing


def title(canvas: Canvas, text: str, box: Box, colour: Colour = palette.GOLD) -> None:
    canvas.text(text, box, box.height * 0.75, colour, CENTRE, outlined=True)


def fitted_paragraph(canvas: Canvas, words: str, box: Box, size: int, colour: Colour) -> float:
    """As large as lets all of it fit, up to `size`. Returns its height."""
    return canvas.paragraph(words, box, fitted_size(canvas, words, box, size), colour)


def fitted_size(canvas: Canvas, words: str, box: Box, size: int) -> int:
    while size > 10 and paragraph_height(canvas, words, box, size) > box.height:
        size -= 1
    return size


def paragraph_height(canvas: Canvas, words: str, box: Box, size: int) -> float:
    return len(canvas.wrap(words, box.width, size)) * size * LEADING
