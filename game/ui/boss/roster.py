"""The column beside the board: each unit's health and statuses, and the log."""

from game.boss.records.narration import event_lines
from game.boss.records.turns import BossRecord, Clock, Frame, Stage
from game.ui import palette, widgets
from game.ui.boss.animation import Animation
from game.ui.boss.cast import ALLY, BOSS, HELPER, PLAYER, briefly, colour_of
from game.ui.boss.voice import knew_better
from game.ui.canvas import RIGHT, Canvas
from game.ui.geometry import ROSTER, Box, Column

CARD_HEIGHT = 46
_SLIM_CARD = 29  # For each of several helpers, or the log would have no room.
_CLOCK_HEIGHT = 26
_LOG_LINE = 12.5
_LOG_TURNS = 8
_INDENT = 8


def draw_roster(canvas: Canvas, record: BossRecord, timeline: Animation) -> Box:
    """Returns the room that is left for the log."""
    stage, frame = record.stage, record.frame
    column = Column(ROSTER)
    for unit in range(len(stage.units)):
        height = _SLIM_CARD if unit >= HELPER and len(stage.units) > HELPER + 1 else CARD_HEIGHT
        draw_card(canvas, column.take(height), stage, frame, unit, timeline.health(unit))
        if unit == BOSS and frame.clock and not record.over:
            _draw_clock(canvas, column.take(_CLOCK_HEIGHT).inset(6, 1), stage, frame, frame.clock)
        column.take(3)
    return column.rest


def _draw_clock(canvas: Canvas, box: Box, stage: Stage, frame: Frame, clock: Clock) -> None:
    upper, lower = box.grid(1, 2)
    lands = "this turn" if clock.lands_in == 1 else f"in {clock.lands_in} turns"
    canvas.text(
        f"{clock.attack} {lands}", upper, 10, palette.WARM if frame.threat else palette.TEXT
    )
    if frame.units[ALLY].health:
        other = stage.units[ALLY if frame.units[BOSS].target == PLAYER else PLAYER].name
        canvas.text(f"turns on {other} in {clock.turns_on_prey}", lower, 10, palette.MUTED)


def draw_card(canvas: Canvas, box: Box, stage: Stage, frame: Frame, unit: int, health: int) -> None:
    body, state = stage.units[unit], frame.units[unit]
    targeted = unit == frame.units[PLAYER].target and health > 0
    widgets.panel(canvas, box, palette.GOLD if targeted else palette.RAISED)
    column = Column(box.inset(6, 3))
    top, colour = column.take(16), colour_of(unit) if health else palette.FAINT
    canvas.text(str(health), top, 12, palette.BRIGHT, RIGHT)
    room = top.width - canvas.measure(str(health), 12) - 4
    canvas.text(body.name, top._replace(width=room), 12, colour)
    bar, notes = column.take(7), column.rest
    if box.height < CARD_HEIGHT:  # The board shows its statuses.
        widgets.meter(canvas, bar._replace(height=5), health / body.health, colour)
        return
    widgets.meter(canvas, bar, health / body.health, colour)
    if not health:
        canvas.text("down", notes, 10, palette.MUTED)
        return
    if unit >= BOSS:
        prey = f"hunts {stage.units[state.target].name}"
        tone = palette.WARM if state.target == PLAYER else palette.MUTED
        rest = canvas.text(prey, notes._replace(width=72), 10, tone)
        notes = rest._replace(width=notes.right - rest.x)
    for status in state.statuses[: int(notes.width / 16)]:
        canvas.icon(status, (notes.x + 7, notes.centre[1]), 12)
        notes = Box(notes.x + 16, notes.y, notes.width - 16, notes.height)
    if state.statuses and notes.width > 30:
        canvas.text(", ".join(state.statuses), notes, 10, palette.NAMED["ice"])
    elif unit == PLAYER:
        canvas.text(f"target: {stage.units[state.target].name}", notes, 10, palette.GOLD)


def draw_log(canvas: Canvas, box: Box, record: BossRecord) -> None:
    """The newest turn is at the top."""
    widgets.panel(canvas, box)
    stage, turns, column = briefly(record.stage), record.turns, Column(box.inset(6, 4))
    if not turns:
        canvas.text("The fight begins.", column.take(_LOG_LINE), 10, palette.MUTED)
    for age, turn in enumerate(reversed(turns[-_LOG_TURNS:])):
        lines = [(f"Turn {len(turns) - age}", palette.TEXT if age else palette.GOLD, 0)]
        for deed in event_lines(stage, turn.events):
            doer = palette.MUTED if age else _doer_colour(stage, deed)
            first, *others = _by_clause(canvas, deed, column.rest.width - _INDENT)
            lines.append((first, doer, 0))
            lines += [(line, palette.FAINT if age else palette.TEXT, _INDENT) for line in others]
        if knew_better(frame := record.frames[-2 - age]):
            lines.append((f"without knowing you: {frame.plan.uninformed}", palette.INSIGHT, 0))
        room = int(column.rest.height / _LOG_LINE)
        if age and len(lines) > room:
            return
        for line, colour, indent in lines[:room]:
            x, y, width, height = column.take(_LOG_LINE)
            canvas.text(line, Box(x + indent, y, width - indent, height), 10, colour)
        column.take(4)


def _doer_colour(stage: Stage, deed: str) -> palette.Colour:
    doers = (n for n, body in enumerate(stage.units) if deed.startswith(f"{body.name}:"))
    return colour_of(next(doers, BOSS))


def _by_clause(canvas: Canvas, deed: str, width: float) -> list[str]:
    """Lines that break between clauses, so that a number stays beside its name."""
    lines: list[str] = []
    for clause in deed.split(", "):
        if lines and canvas.measure(f"{lines[-1]}, {clause}", 10) <= width:
            lines[-1] += f", {clause}"
        else:
            lines.append(clause)
    return lines
