"""The strip under the court: what the rival expected of the last turn, and the log."""

from collections.abc import Sequence

from game.duel.model import EQUILIBRIUM
from game.duel.records.narration import deed_lines
from game.duel.records.turns import Stage, Turn
from game.ui import palette, widgets
from game.ui.canvas import CENTRE, RIGHT, Canvas
from game.ui.duel.cast import COLOURS, RIVAL
from game.ui.duel.layout import LOG
from game.ui.duel.voice import was_fooled
from game.ui.geometry import Box, Column

_LOG_TURNS = 3


def draw_guess(canvas: Canvas, room: Box, stage: Stage, turn: Turn | None) -> None:
    widgets.panel(canvas, room)
    inner, rival = room.inset(8, 6), stage.names[RIVAL]
    if turn is None:
        words = f"After each turn, you see here what {rival} expected, and whether you fooled it."
        canvas.paragraph(words, inner.inset(12, 14), 12, palette.MUTED, CENTRE)
        return
    yours, its = (deed.action for deed in turn.deeds)
    likely = next((card.name for card in stage.actions if card.style == turn.expected), "unknown")
    steps = (
        ("It expected", likely, turn.expected or "no guess"),
        ("It chose", its, its),
        ("You chose", yours, yours),
    )
    for (title, icon, name), box in zip(steps, inner._replace(height=52).grid(3), strict=True):
        canvas.text(title, box._replace(height=12), 10, palette.MUTED, CENTRE)
        canvas.icon(icon, (box.centre[0], box.y + 26), 20)
        canvas.text(name, Box(box.x, box.y + 39, box.width, 13), 11, palette.BRIGHT, CENTRE)
    flag = Box(inner.x, inner.bottom - 20, inner.width, 20)
    if turn.expected is None:
        plan = f": it followed {turn.system}" if turn.after.reading.weights else ""
        words, fill = f"It shows no guess{plan}", palette.RAISED
    elif turn.system == EQUILIBRIUM:
        guess = "wrong" if was_fooled(stage, turn) else "right"
        words, fill = f"It guessed {guess}, but played safe", palette.RAISED
    elif was_fooled(stage, turn):
        words, fill = "You fooled it!", palette.NAMED["green-dark"]
    else:
        words, fill = "It read you", palette.NAMED["red-dark"]
    canvas.fill(flag, fill, radius=4)
    canvas.text(words, flag.inset(4, 0), 12, palette.BRIGHT, CENTRE)


def draw_log(canvas: Canvas, stage: Stage, turns: Sequence[Turn]) -> None:
    """The newest turn is at the top."""
    widgets.panel(canvas, LOG)
    column = Column(LOG.inset(8, 4))
    if not turns:
        canvas.text("The duel begins.", column.take(14), 11, palette.MUTED)
    for age, turn in enumerate(reversed(turns[-_LOG_TURNS:])):
        number = column.rest._replace(width=18, height=13)
        canvas.text(
            str(len(turns) - age), number, 11, palette.FAINT if age else palette.GOLD, RIGHT
        )
        for line, colour in zip(deed_lines(stage, turn), COLOURS, strict=True):
            x, y, width, height = column.take(12.5)
            canvas.text(
                line, Box(x + 26, y, width - 26, height), 11, palette.MUTED if age else colour
            )
        column.take(2)
