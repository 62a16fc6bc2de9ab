"""The rival's mind: what it has seen, what it makes of it, and how that is going."""

from collections.abc import Sequence
from heapq import nlargest
from math import ceil
from operator import itemgetter

from game.duel.records.turns import DuelRecord, Frame, Reading, Turn
from game.ui import palette, widgets
from game.ui.canvas import CENTRE, RIGHT, Canvas
from game.ui.duel.cast import RIVAL
from game.ui.duel.words import about_system
from game.ui.geometry import OVERLAY, Box, Column
from game.ui.mind import heading, labelled_bar, note_list, open_panel
from game.ui.view import Remark

_MOST_FEATURES, _MOST_PROFILES, _MOST_WEIGHTS, _MOST_LINES = 8, 12, 12, 4
_MOST_MATCHES = 3  # And one more in full.
_TIMELINE_TURNS = 40  # It shows at least this many.


def draw_overlay(canvas: Canvas, record: DuelRecord, remarks: Sequence[Remark], full: bool) -> None:
    reading: Reading = record.frame.reading
    column = open_panel(canvas, OVERLAY, record.stage.names[RIVAL], record)
    if not reading.weights:
        words = "It gives no reasons for its moves."
        canvas.paragraph(words, column.rest.inset(0, 6), colour=palette.MUTED)
        return
    _features(canvas, column, reading)
    if reading.belief:
        _belief(canvas, column, record.frames, full)
    if reading.matches:
        _matches(canvas, column, reading, _MOST_MATCHES + full)
    elif reading.threshold is not None and (full or not reading.belief):
        _profiles(canvas, column, reading, reading.threshold)
    if reading.trust is None or record.turns:
        (_weights if full else _system)(canvas, column, reading)
        _trust(canvas, column, reading)
    _counters(canvas, column, reading)
    _gauge(canvas, column, reading, record.stage.alert_below)
    _timeline(canvas, column, record.turns)
    notes = [(remark.turn, remark.note) for remark in remarks]
    note_list(canvas, column, sorted([*notes, *_switches(record.turns)], key=itemgetter(0)))


def history(frames: Sequence[Frame]) -> list[dict[str, float]]:
    """The few hypotheses or profiles that have counted most, or else the features."""
    readings = (frame.reading for frame in frames)
    series = [each.belief or each.matches or each.features for each in readings]
    last = series[-1]
    shown = nlargest(_MOST_LINES, last, key=lambda n: last[n] + max(s.get(n, 0) for s in series))
    return [{name: each.get(name, 0.0) for name in last if name in shown} for each in series]


def _cells(column: Column, count: int, height: float) -> list[Box]:
    rows = ceil(count / 2)
    return column.take(rows * height).grid(2, rows, gap=2)


def _features(canvas: Canvas, column: Column, reading: Reading) -> None:
    title = "Your moves" if reading.matches else "Your moves in this duel"
    heading(canvas, column, title, "features")
    most = nlargest(_MOST_FEATURES, reading.features, key=reading.features.__getitem__)
    shown = {name: share for name, share in reading.features.items() if name in most}
    for (name, share), box in zip(shown.items(), _cells(column, len(shown), 14), strict=False):
        labelled_bar(canvas, box, name, f"{share:.0%}", share, palette.PLAYER)


def _belief(canvas: Canvas, column: Column, frames: Sequence[Frame], full: bool) -> None:
    belief = frames[-1].reading.belief
    likeliest = nlargest(3, belief, key=belief.__getitem__)
    if full:
        heading(canvas, column, f"Its hunch: {likeliest[0]}, {belief[likeliest[0]]:.0%}", "belief")
        widgets.belief_chart(canvas, column.take(62), history(frames))
        return
    heading(canvas, column, "What kind of fighter you are", "belief")
    for name in likeliest:
        box = column.take(17)._replace(height=15)
        labelled_bar(canvas, box, name, f"{belief[name]:.0%}", belief[name], palette.WARM)


def _matches(canvas: Canvas, column: Column, reading: Reading, count: int) -> None:
    """The closest, and always the one that it goes by."""
    heading(canvas, column, f"Match with its files (needs {reading.threshold:.2f})", "profiles")
    matches = reading.matches
    shown = nlargest(count, matches, key=lambda name: (name == reading.profile, matches[name]))
    for name in sorted(shown, key=matches.__getitem__, reverse=True):
        box, is_current = column.take(17)._replace(height=15), name == reading.profile
        colour = palette.WARM if is_current else palette.FAINT
        labelled_bar(canvas, box, name, f"{matches[name]:.2f}", matches[name], colour)
        if is_current:
            canvas.outline(box, palette.GOLD)


def _profiles(canvas: Canvas, column: Column, reading: Reading, threshold: float) -> None:
    heading(canvas, column, "Match with its files on you", "profiles")
    room, matches = column.take(44 if reading.belief else 84), reading.similarities
    plot = Box(room.x, room.y, room.width - widgets.CHART_LEGEND, room.height - 12)
    canvas.fill(plot, palette.BACKGROUND)
    if not matches:
        words = "None yet: an alert makes one."
        canvas.text(words, Box(plot.x, plot.bottom - 15, plot.width, 14), 10, palette.MUTED, CENTRE)
    best = nlargest(_MOST_PROFILES, matches, key=matches.__getitem__)
    shown = [name for name in matches if name in best]
    for name, cell in zip(shown, plot.grid(max(4, len(shown)), gap=2), strict=False):
        height, is_current = cell.height * matches[name], name == reading.profile
        colour = palette.NAMED["teal-dark"] if matches[name] >= threshold else palette.EDGE
        canvas.fill(Box(cell.x, cell.bottom - height, cell.width, height), colour)
        if cell.width > 22:
            number = Box(cell.x, cell.bottom - 12, cell.width, 12)
            canvas.text(f"{matches[name]:.2f}", number, 9, palette.BRIGHT, CENTRE)
        if is_current:
            canvas.outline(cell, palette.GOLD)
        label = Box(cell.x - 3, cell.bottom + 1, cell.width + 6, 11)
        canvas.text(name, label, 9, palette.GOLD if is_current else palette.MUTED, CENTRE)
    y = plot.bottom - plot.height * threshold
    canvas.line([(plot.x, y), (plot.right + 2, y)], palette.WARM)
    legend = Box(plot.right + 4, min(y - 6, room.bottom - 26), widgets.CHART_LEGEND - 4, 26)
    canvas.paragraph(f"threshold {threshold:.2f}", legend, 10, palette.WARM)


def _weights(canvas: Canvas, column: Column, reading: Reading) -> None:
    heading(canvas, column, f"{_plan_title(reading)}: {reading.system}", "weights")
    weights = reading.weights
    best = nlargest(_MOST_WEIGHTS, weights, key=lambda n: (n == reading.system, weights[n]))
    low, high = min(weights[name] for name in best) - 1, max(weights.values())
    shown = [name for name in weights if name in best]
    for name, box in zip(shown, _cells(column, len(shown), 13.5), strict=False):
        in_use = name == reading.system
        share = 0.05 + 0.95 * (weights[name] - low) / (high - low)
        colour = palette.AGENT if in_use else palette.FAINT
        labelled_bar(canvas, box, name, f"{weights[name]:.0f}", share, colour)
        if in_use:
            canvas.outline(box, palette.GOLD)


def _system(canvas: Canvas, column: Column, reading: Reading) -> None:
    heading(canvas, column, _plan_title(reading), "system in use")
    box = column.take(46)
    canvas.fill(box, palette.BACKGROUND, radius=4)
    canvas.outline(box, palette.AGENT, radius=4)
    name, about = box.inset(8, 4).grid(1, 2)
    canvas.text(reading.system, name, 16, palette.BRIGHT)
    canvas.text(about_system(reading.system), about, 10, palette.MUTED)


def _plan_title(reading: Reading) -> str:
    """A rival that draws its system does so in secret, so only the last one can be shown."""
    return "Its plan" if reading.trust is None else "Its last plan"


def _trust(canvas: Canvas, column: Column, reading: Reading) -> None:
    if (trust := reading.trust) is not None:
        column.take(3)
        label = "its trust in its forecast"
        labelled_bar(canvas, column.take(14), label, f"{trust:.0%}", trust, palette.WARM)


def _counters(canvas: Canvas, column: Column, reading: Reading) -> None:
    """Of those learned to this player: the one in use, or else the one that fits best."""
    if fits := reading.counters:
        name = reading.system if reading.system in fits else max(fits, key=fits.__getitem__)
        column.take(3)
        box, in_use = column.take(14), name == reading.system
        colour = palette.AGENT if in_use else palette.FAINT
        labelled_bar(
            canvas, box, f"{name}: you fit its style", f"{fits[name]:.0%}", fits[name], colour
        )
        if in_use:
            canvas.outline(box, palette.GOLD)


def _gauge(canvas: Canvas, column: Column, reading: Reading, alert_below: float) -> None:
    heading(canvas, column, f"How it is doing: {reading.performance:+.0f}", "performance")
    bar, labels = column.take(10), column.take(12)
    span = 2 * max(50, abs(alert_below))

    def across(value: float) -> float:
        return bar.centre[0] + max(-1, min(1, value / span)) * bar.width / 2

    canvas.fill(bar, palette.BACKGROUND)
    left, right = sorted((across(0), across(reading.performance)))
    colour = palette.DANGER if reading.performance < 0 else palette.AGENT
    canvas.fill(Box(left, bar.y, right - left, bar.height), colour)
    marks = [(0.0, "even", palette.MUTED)]
    if reading.threshold is not None:
        marks.append((alert_below, f"alert {alert_below:.0f}", palette.WARM))
    for value, words, tone in marks:
        x = across(value)
        canvas.line([(x, bar.y - 1), (x, bar.bottom + 1)], tone, 1.5)
        canvas.text(words, Box(x - 35, labels.y + 1, 70, 11), 9, tone, CENTRE)
    canvas.text("winning", labels._replace(y=labels.y + 1), 9, palette.FAINT, RIGHT)


def _switches(turns: Sequence[Turn]) -> list[tuple[int, str]]:
    return [
        (number, f"switches to {turn.after.reading.system}")
        for number, turn in enumerate(turns, 1)
        if turn.after.reading.system != turn.system
    ]


def _timeline(canvas: Canvas, column: Column, turns: Sequence[Turn]) -> None:
    """A band for each system's spell, a notch at each switch, and a sign at each alert."""
    heading(canvas, column, "Plans and alerts", "by turn")
    strip = column.take(16)
    column.take(3)
    canvas.fill(strip, palette.BACKGROUND)
    step = strip.width / max(_TIMELINE_TURNS, len(turns) + 1)
    systems = list(dict.fromkeys(turn.system for turn in turns))
    for number, turn in enumerate(turns):
        cell = Box(strip.x + number * step, strip.y + 9, step, 7)
        canvas.fill(cell, palette.series(systems.index(turn.system)))
        if turn.after.reading.system != turn.system:
            canvas.fill(Box(cell.right - 1.5, strip.y + 3, 1.5, 13), palette.BRIGHT)
    for number, turn in enumerate(turns, 1):
        if turn.alert:
            canvas.icon("warning", (strip.x + number * step, strip.y + 5), 12)
