"""Beside the board: the health that is shared, the objective, and what is left of the turn."""

from game.board.records.turns import Frame, Stage
from game.board.rules.structs import FIRST_DEFENDED
from game.ui.board.planning import Planning
from game.ui.controls import widgets
from game.ui.drawing import palette
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import Box, Column

WIDTH = 126
_MOST_PIPS = 12
_USES = ("no ability", "1 ability", "2 abilities")


def has_status(stage: Stage) -> bool:
    return stage.shared or bool(stage.objective) or stage.uses > 1


def draw_status(
    canvas: Canvas, box: Box, stage: Stage, frame: Frame, planning: Planning | None
) -> None:
    column = Column(box)
    if stage.shared and stage.friends[FIRST_DEFENDED:]:
        _draw_shared(canvas, _panel(canvas, column, 70), stage, frame, planning)
    if stage.objective:
        room, count = _panel(canvas, column, 88), stage.objective_count
        canvas.text("OPTIONAL", room.take(17), 12, palette.MUTED)
        widgets.fitted_paragraph(canvas, stage.objective, room.take(34), 13, palette.BRIGHT)
        gained = sum(event.kind == "scored" for event in planning.coming) if planning else 0
        words = f"{frame.progress} of {count}" + f" → {frame.progress + gained}" * bool(gained)
        is_done = frame.progress == count
        canvas.text(
            "Done!" if is_done else words,
            room.rest,
            16,
            palette.BRIGHT if is_done else palette.GOLD,
        )
    if planning and stage.uses > 1:
        room, left = _panel(canvas, column, 66), planning.uses_left
        canvas.text("LEFT THIS TURN", room.take(17), 12, palette.MUTED)
        can_move = bool(planning.choices.reach) and planning.tile == planning.start
        for words, is_left in ("1 move" if can_move else "no move", can_move), (_USES[left], left):
            canvas.text(words, room.take(18), 14, palette.BRIGHT if is_left else palette.FAINT)


def _panel(canvas: Canvas, column: Column, height: float) -> Column:
    box = column.take(height)
    canvas.fill(box.inset(-3, -4), palette.BACKGROUND, radius=6)  # Or a torch shows between them.
    widgets.panel(canvas, box)
    column.take(6)
    return Column(box.inset(7, 5))


def _draw_shared(
    canvas: Canvas, room: Column, stage: Stage, frame: Frame, planning: Planning | None
) -> None:
    unit, name = frame.unit(FIRST_DEFENDED), stage.friends[FIRST_DEFENDED].name
    now = then = unit.health if unit else 0
    if planning:
        then = next((u.health for u in planning.preview.struck if u.number == FIRST_DEFENDED), 0)
    about = "You lose if this reaches 0. The arrow shows the end of this turn."
    canvas.explain(room.rest, about + " A set-up that works may mend it." * bool(stage.set_ups))
    plural = "s" * (len(stage.friends) > FIRST_DEFENDED + 1)
    canvas.text(f"{name}{plural}".upper(), room.take(17), 12, palette.MUTED)
    tone = (
        palette.NAMED["pink"]
        if then < now
        else palette.NAMED["ice"]
        if then > now
        else palette.GOLD
    )
    canvas.text(str(now) + f" → {then}" * (then != now), room.take(28), 24, tone)
    most = unit.most_health if unit else 1
    if most > _MOST_PIPS:
        widgets.meter(canvas, room.take(11), then / most, tone)
        return
    for number, pip in enumerate(room.take(11).grid(most, gap=2)):
        if number < min(now, then):
            canvas.fill(pip, palette.GOLD, radius=2)
        elif number < now:  # What is about to be lost is hollow.
            canvas.outline(pip, tone, 1.5, radius=2)
        else:
            canvas.fill(pip, tone if number < then else palette.EDGE, radius=2)
