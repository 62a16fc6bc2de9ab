"""The parts that both agents' overlays are made of."""

from collections.abc import Sequence

from game.core.records import AnyRecord
from game.modes import MODES
from game.ui import palette, widgets
from game.ui.canvas import RIGHT, Canvas
from game.ui.geometry import Box, Column

_SHORT_NAME = 16


def open_panel(canvas: Canvas, box: Box, name: str, record: AnyRecord) -> Column:
    widgets.panel(canvas, box)
    column = Column(box.inset(8, 6))
    who = name if len(name) <= _SHORT_NAME else "it"
    canvas.text(f"How {who} reads you", column.take(18), 14, palette.AGENT)
    canvas.text(agent_label(record), column.take(14), 11, palette.MUTED)
    return column


def agent_label(record: AnyRecord) -> str:
    labels = {each.name: f"{each.name} ({each.label})" for each in MODES[record.mode].agents}
    return labels.get(record.agent, record.agent)


def heading(canvas: Canvas, column: Column, words: str, term: str = "") -> None:
    """Plain words, with the paper's term beside them."""
    column.take(4)
    rest = canvas.text(words, column.take(15), 11, palette.BRIGHT)
    canvas.text(term, rest, 10, palette.MUTED, RIGHT)


def labelled_bar(
    canvas: Canvas, box: Box, name: str, number: str, share: float, colour: palette.Colour
) -> None:
    canvas.fill(box, palette.BACKGROUND)
    canvas.tint(box._replace(width=box.width * share), colour, 0.45)
    canvas.fill(Box(box.x, box.bottom - 1.5, box.width * share, 1.5), colour)
    tone = palette.BRIGHT if share >= 0.05 else palette.MUTED
    room = box.width - canvas.measure(number, 10) - 7
    canvas.text(name, Box(box.x + 3, box.y, room, box.height), 10, tone)
    canvas.text(number, box.inset(2, 0), 10, tone, RIGHT)


def note_list(canvas: Canvas, column: Column, notes: Sequence[tuple[int, str]]) -> None:
    """Turns and what happened on them, the newest first, for as long as there is room."""
    if not notes:
        canvas.text("Nothing yet.", column.take(13), 10, palette.MUTED)
    for turn, note in reversed(notes):
        if column.rest.height < 13:
            return
        x, y, width, height = column.take(13)
        canvas.text(str(turn), Box(x, y, 16, height), 10, palette.MUTED, RIGHT)
        tone = palette.GOLD if turn == notes[-1][0] else palette.MUTED
        canvas.text(note, Box(x + 22, y, width - 22, height), 10, tone)
