"""The `full` overlay: the rival's numbers, in the boxes of the CDMS paper's Figures 1 and 2.

The Monitor and the Profile Manager are live. The weights and the system are those of the last move,
since the present ones would tell of the next.
"""

from collections.abc import Mapping
from heapq import nlargest
from math import ceil

from game.duel.model import EQUILIBRIUM, REPLY
from game.duel.records.turns import DuelRecord, Reading, Stage, Turn
from game.ui.controls import widgets
from game.ui.drawing import palette
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import OVERLAY, Box, Column
from game.ui.drawing.palette import Colour
from game.ui.duel.cast import RIVAL, SHEETS, with_short_names
from game.ui.duel.exchange import likeliest
from game.ui.duel.profiles import matches_of
from game.ui.duel.systems import describe_system
from game.ui.fight.mind import agent_label, arrow, framed, labelled_bar
from game.ui.fight.story import draw_speaker

_GAP, _LANE, _ROW = 9, 12, 14
_MONITOR = (
    "It counts your moves by class (the features). Her performance is the health that you have "
    "lost since the last alert, less what she has lost. Poor performance raises an alert, as does "
    "the duel's end."
)
_MANAGER = (
    "It compares the features with each profile by cosine similarity. On an alert it updates the "
    "profile that passes the threshold, or files a new one: P1, P2 and so on."
)
_PROFILE = (
    "The profile that she went by on her last move, and its heaviest weights. A weight says how "
    "well a decision system has done against that profile."
)
_SYSTEM = (
    "What made her last move. The forecast is of your move. Trust is the chance that she would "
    "exploit the forecast, and not play the equilibrium."
)


def draw_diagram(canvas: Canvas, record: DuelRecord) -> None:
    widgets.panel(canvas, OVERLAY)
    stage, reading, column = record.stage, record.frame.reading, Column(OVERLAY.inset(7, 7))
    name = with_short_names(stage).names[RIVAL]
    draw_speaker(canvas, column.take(36), name, SHEETS[RIVAL], agent_label(record))
    if not reading.weights:
        canvas.paragraph("She gives no reasons for her moves.", column.rest, 13, palette.MUTED)
        return
    world, boxes = column.take(18), []
    about = "The duel. The CDMS watches it, and sends it an action for the rival."
    framed(canvas, world, "World", f"turn {record.frame.turn}", palette.TEXT, about)
    for height in (106, 76, 76, 124):
        gap = column.take(_GAP)
        arrow(canvas, [(gap.centre[0], gap.y), (gap.centre[0], gap.bottom)], palette.MUTED)
        boxes.append(column.take(height)._replace(width=world.width - _LANE))
    monitor, manager, profile, system = boxes
    level, lane = system.centre[1], world.right - 5
    arrow(canvas, [(system.right, level), (lane, level), (lane, world.bottom)], palette.AGENT)

    note = f"performance {reading.performance:+.0f}"
    room = Column(framed(canvas, monitor, "Monitor", note, palette.PLAYER, _MONITOR))
    _bars(canvas, room, reading.features, 8, "{:.0%}", palette.PLAYER)
    canvas.paragraph(alert_state(record), room.rest.inset(0, 2), 11, palette.WARM)

    note = "unused" if reading.threshold is None else f"threshold {reading.threshold:.2f}"
    room = Column(framed(canvas, manager, "Profile Manager", note, palette.WARM, _MANAGER))
    if matches := matches_of(reading):
        most = 6 if reading.counters else 8
        _bars(canvas, room, matches, most, "{:.2f}", palette.WARM, reading.profile)
    else:
        canvas.text("No stored profile.", room.take(_ROW), 11, palette.MUTED)
    _bars(canvas, room, reading.counters, 2, "fits {:.0%}", palette.GOOD)
    _bars(canvas, room, reading.belief, 0 if matches else 6, "{:.0%}", palette.INSIGHT)

    last = record.turns[-1] if record.turns else None
    used = record.frames[-2].reading if last else reading
    note = used.profile or "default"
    profile = framed(canvas, profile, "Current Profile", note, palette.INSIGHT, _PROFILE)
    note = "last move"
    system = framed(canvas, system, "Current Decision System", note, palette.AGENT, _SYSTEM)
    if last:
        _weights(canvas, profile, used.weights, last.system)
        _system(canvas, Column(system), stage, used, last)
        return
    for box in (profile, system):
        canvas.paragraph("Secret until you have chosen.", box, 11, palette.MUTED)


def alert_state(record: DuelRecord) -> str:
    stage, reading = record.stage, record.frame.reading
    if reading.threshold is None:
        return "This rival raises no alerts."
    if record.turns and (alert := record.turns[-1].alert):
        did = "filed" if alert.is_new else "updated"
        return f"Alert at {alert.performance:+.0f}: {did} {alert.profile}."
    if reading.performance < stage.alert_below:
        when = f"before turn {stage.first_alert_turn}" if stage.first_alert_turn else "this early"
        return f"Below {stage.alert_below:.0f}, but she raises no alert {when}."
    alerts = [str(number) for number, turn in enumerate(record.turns, 1) if turn.alert]
    past = f" Latest: turn {alerts[-1]}." if alerts else ""
    return f"Alert if performance < {stage.alert_below:.0f}.{past}"


def _why_system(stage: Stage, used: Reading, turn: Turn) -> str:
    """Why the rival used that system for her move."""
    heaviest = likeliest(used.weights) if used.weights else None
    if turn.plan and turn.system == EQUILIBRIUM:
        return f"Drawn with chance {1 - turn.plan.trust:.0%}, in place of exploiting."
    if turn.plan and turn.system == REPLY:
        if used.profile is None:
            return "No profile matched, so she answered the forecast."
        if heaviest not in (REPLY, EQUILIBRIUM):
            return f"The forecast did not bear out {heaviest}."
    elif turn.system == heaviest:
        agrees = ", and the forecast bore its move out" if turn.plan else ""
        return f"Heaviest in the profile{agrees}."
    return describe_system(stage, turn.system).technical


def _bars(
    canvas: Canvas,
    column: Column,
    shares: Mapping[str, float],
    most: int,
    form: str,
    colour: Colour,
    current: str | None = None,
) -> None:
    """Draw a bar for each of the `most` largest shares. The `current` one is always among them."""
    kept = nlargest(most, shares, key=lambda name: (name == current, shares[name]))
    if not (rows := ceil(len(kept) / 2)):
        return
    cells = column.take(rows * _ROW).grid(2, rows, gap=1)
    for name, cell in zip((name for name in shares if name in kept), cells, strict=False):
        labelled_bar(canvas, cell, name, form.format(shares[name]), shares[name], colour)
        if name == current:
            canvas.outline(cell, palette.GOLD)


def _weights(canvas: Canvas, box: Box, weights: Mapping[str, float], system: str) -> None:
    """Draw the heaviest weights. The system that moved has a row, even if it has no weight."""
    names = nlargest(4, {system: 0, **weights}, key=lambda n: (n == system, weights.get(n, 0)))
    names.sort(key=lambda name: -weights.get(name, 0))
    low, high = min(weights.values(), default=0) - 1, max(weights.values(), default=0)
    for name, cell in zip(names, box.grid(1, 4, gap=1), strict=False):
        number = f"{weights[name]:.0f}" if name in weights else "no weight"
        share = (weights.get(name, low) - low) / (high - low)
        labelled_bar(canvas, cell, name, number, share, palette.INSIGHT)
        if name == system:
            canvas.outline(cell, palette.GOLD)


def _system(canvas: Canvas, column: Column, stage: Stage, used: Reading, turn: Turn) -> None:
    row = column.take(18)
    canvas.text(f"{turn.system}: {turn.deeds[RIVAL].action}", row, 14, palette.BRIGHT)
    canvas.explain(row, describe_system(stage, turn.system).technical)
    canvas.paragraph(_why_system(stage, used, turn), column.take(28), 11)
    if turn.forecast:
        canvas.text("Forecast of your move", column.take(_ROW), 11, palette.MUTED)
        _bars(canvas, column, turn.forecast, 4, "{:.0%}", palette.AGENT)
    elif turn.expected:
        canvas.text(f"Forecast: {turn.expected}", column.take(_ROW), 11, palette.MUTED)
    if plan := turn.plan:
        trust = column.take(_ROW + 2).inset(0, 1)
        labelled_bar(canvas, trust, "trust", f"{plan.trust:.0%}", plan.trust, palette.WARM)
