"""A player's records in one expedition: their totals, each weapon's best run, and their styles."""

from game.expedition.course import Course
from game.expedition.scoring import Records
from game.ui.controls import widgets
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.geometry import Box, Column
from game.ui.expedition import words

_MOST_WEAPONS, _MOST_STYLES = 8, 4


def draw_records(canvas: Canvas, box: Box, course: Course, records: Records) -> None:
    widgets.panel(canvas, box)
    column = Column(box.inset(10, 10))
    widgets.facts(canvas, column.take(52), words.records(records))
    canvas.text("YOUR FARTHEST WITH EACH WEAPON", column.take(28), 13, palette.AGENT)
    weapons = course.common.weapons[:_MOST_WEAPONS]
    for name, cell in zip(weapons, column.take(86).grid(len(weapons), gap=5), strict=True):
        best, lines = records.farthest_with(name), Column(cell.inset(2, 4))
        canvas.fill(cell, palette.BACKGROUND, radius=4)
        canvas.icon(name, lines.take(44).centre, 36)
        canvas.text(course.common.relics[name].name, lines.take(16), 11, palette.TEXT, CENTRE)
        reached = "untried" if best is None else "won" if best.won else f"fight {best.encounters}"
        canvas.text(reached, lines.rest, 13, palette.GOLD if best else palette.FAINT, CENTRE)
        if best and best.won:
            canvas.outline(cell, palette.GOLD, 2, radius=4)
    canvas.text("YOU HAVE PLAYED AS", column.take(26), 13, palette.AGENT)
    styles = ", ".join(records.styles[:_MOST_STYLES]) + ", and more" * bool(
        records.styles[_MOST_STYLES:]
    )
    canvas.paragraph(styles or "No style yet.", column.rest, 14, palette.BRIGHT)
