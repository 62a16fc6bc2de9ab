"""The picture of a finished run. It is laid out as a whole screen, and may be drawn at any size."""

from pathlib import Path

import pygame

from game.board.records.turns import Body
from game.core.memory.habits import Habit
from game.expedition.course_file import DUEL
from game.expedition.portrait import TELLS, Portrait
from game.expedition.run import Run
from game.expedition.scoring import score
from game.storage.folders import export_path
from game.ui.board.cast import sheet_of
from game.ui.controls import widgets
from game.ui.drawing import lighting, palette, sprites
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.drawing.geometry import SCREEN, Box, Column
from game.ui.drawing.night import draw_night
from game.ui.drawing.png import write_png
from game.ui.expedition import words
from game.ui.expedition.trail import hero_of

_SIZE = (1920, 1080)
_SOURCES = {"board": ("robot", palette.AGENT), DUEL: ("rival", palette.INSIGHT)}


def save_portrait(run: Run, portrait: Portrait) -> Path:
    """Its name has the time and the seed, and nothing that the player has typed."""
    path = export_path("run", f"-seed-{run.state.seed}.png")
    draw_portrait(canvas := Canvas(pygame.Surface(_SIZE, depth=32)), run, portrait)
    write_png(canvas.surface, path)
    return path


def draw_portrait(canvas: Canvas, run: Run, portrait: Portrait) -> None:
    draw_night(canvas)
    _draw_hero(canvas, Box(24, 20, 250, 440), run)
    column = Column(Box(296, 16, 644, 452))
    name = run.setup.player or (f"The {run.setup.bot} bot" if run.setup.bot else "A guest")
    canvas.text(name, column.take(32), 26, palette.BRIGHT, outlined=True)
    canvas.text(portrait.style, column.take(62), 54, palette.GOLD, outlined=True)
    canvas.text(portrait.temperament, column.take(32), 21, palette.TEXT, outlined=True)
    column.take(6)
    rows = column.take(52 * TELLS).grid(1, TELLS, gap=6)
    for (mode, habit), row in zip(portrait.tells, rows, strict=False):
        _draw_tell(canvas, row, mode, habit)
    for row in rows[len(portrait.tells) :][:1]:
        canvas.text("The run was too short to show more.", row, 21, palette.MUTED)
    column.take(10)
    x, y, width, height = column.rest
    _draw_predictability(canvas, Box(x, y, 250, height), portrait)
    _draw_best_turn(canvas, Box(x + 260, y, width - 260, height), portrait)
    canvas.tint(foot := Box(0, 484, 960, 56), palette.INK, 0.8)
    rest = canvas.text("ADAPTIVE ARENA", foot.inset(24, 0), 24, palette.GOLD)
    terms = f"{run.course.file.name}: {words.terms(run.state)}"
    canvas.text(terms, rest, 21, palette.BRIGHT, RIGHT)
    canvas.outline(SCREEN, palette.GOLD, 4)


def _panel(canvas: Canvas, box: Box, heading: str) -> Column:
    widgets.panel(canvas, box, palette.EDGE)
    column = Column(box.inset(12, 6))
    canvas.text(heading.upper(), column.take(24), 18, palette.AGENT)
    return column


def _draw_hero(canvas: Canvas, box: Box, run: Run) -> None:
    column, relics = Column(box), run.course.common.relics
    middle, zoom = column.take(230).centre, canvas.zoom(10)
    lighting.add_glow(canvas, middle, palette.GOLD if run.is_won else palette.PLAYER, 16, zoom)
    canvas.sprite(lighting.shadow(14), (middle[0], middle[1] + 80), zoom)
    canvas.sprite(hero_of(run), middle, zoom)
    carried = [name for name in run.state.relics if name == run.weapon or not relics[name].style]
    row = column.take(44)
    row = row.inset(max(0, row.width - 42 * len(carried)) / 2, 0)
    for name, cell in zip(carried, row.grid(len(carried) or 1), strict=False):
        canvas.icon(name, cell.centre, min(36, cell.width))
    canvas.text(f"{score(run.state):,}", column.take(74), 66, palette.BRIGHT, CENTRE, outlined=True)
    reached = f"Fell in fight {run.stage} of {len(run.route)}"
    outcome, tone = ("Won", palette.GOLD) if run.is_won else (reached, palette.TEXT)
    canvas.text(outcome, column.take(34), 24, tone, CENTRE, outlined=True)
    column.take(10)
    for stage, cell in enumerate(column.take(26).grid(len(run.route), gap=3)):
        result = run.state.rounds[stage] if stage < run.stage else None
        is_won = result is not None and result.won
        canvas.fill(cell, palette.GOLD if is_won else palette.RAISED, radius=4)
        if result and not is_won:
            canvas.text("×", cell, 26, palette.BRIGHT, CENTRE)


def _draw_tell(canvas: Canvas, row: Box, mode: str, habit: Habit) -> None:
    sheet, colour = _SOURCES[mode]
    widgets.panel(canvas, row, colour)
    canvas.sprite(sprites.looping(sheet, "idle", 0), (row.x + 28, row.centre[1]), canvas.zoom(2.4))
    words = Box(row.x + 56, row.y, row.width - 108, row.height)
    canvas.text(habit.sentence, words, 22, palette.BRIGHT)
    canvas.icon(habit.icon, (row.right - 26, row.centre[1]), 36)


def _draw_predictability(canvas: Canvas, box: Box, portrait: Portrait) -> None:
    column = _panel(canvas, box, "Predictable")
    if (share := portrait.predictable) is not None:
        rest = canvas.text(f"{share:.0%}", column.take(48), 44, palette.BRIGHT)
        widgets.meter(canvas, rest.inset(0, 16), share, palette.INSIGHT)
    widgets.fitted_paragraph(canvas, portrait.forecasts, column.rest, 18, palette.TEXT)


def _draw_best_turn(canvas: Canvas, box: Box, portrait: Portrait) -> None:
    column = _panel(canvas, box, "Best turn")
    if portrait.best:
        best, row = portrait.best, column.take(56)
        for number, name in enumerate(best.abilities):
            canvas.icon(name, (row.x + 22 + 48 * number, row.centre[1]), 42)
        canvas.text("→", Box(row.x + 96, row.y, 40, row.height), 30, palette.GOLD, CENTRE)
        for number, look in enumerate(best.looks):
            foe = sprites.looping(sheet_of(Body("", look)), "idle", 0)
            x, y = row.x + 162 + min(54, 210 / len(best.looks)) * number, row.centre[1]
            canvas.sprite(foe, (x, y), canvas.zoom(46 / max(foe.get_size())))
            canvas.text("×", Box(x + 4, y - 2, 30, 34), 36, palette.GOLD, CENTRE, outlined=True)
    widgets.fitted_paragraph(canvas, portrait.best_turn, column.rest, 19, palette.TEXT)
