"""The route of a run, and the relics carried, as strips across the screen."""

from collections.abc import Sequence
from itertools import pairwise, product

import pygame

from game.board.records.cards import relic_card
from game.expedition.course import Course
from game.expedition.course_file import DUEL
from game.expedition.run import Run
from game.ui.controls import widgets
from game.ui.drawing import palette, sprites
from game.ui.drawing.armoury import armed_hero
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.drawing.geometry import Box, Column, around
from game.ui.expedition.words import duel_about, outcome_of
from game.ui.input.intents import Seek


def foe_sheets(course: Course, encounter: str) -> list[str]:
    if encounter == DUEL:
        return ["rival"]
    return list(dict.fromkeys(foe.look for foe in course.scenarios[encounter].foes.values()))


def hero_of(run: Run) -> pygame.Surface:
    style = run.course.common.relics[run.weapon].style if run.weapon else None
    return armed_hero(run.weapon, style)["idle"][0]


def draw_route(canvas: Canvas, box: Box, run: Run) -> None:
    """A map of the stages, with the hero before the present one."""
    cells, rounds = box.grid(len(run.route)), run.state.rounds
    # A stage with no ways will offer fights that the player passes by before then.
    stages = [
        [rounds[n].encounter] if n < run.stage else ways or [""] for n, ways in enumerate(run.route)
    ]
    places = [
        [(cell.centre[0], row.y + row.height / 2 - 6) for row in cell.grid(1, len(ways))]
        for cell, ways in zip(cells, stages, strict=True)
    ]
    for stage, pair in enumerate(pairwise(places), 1):
        for start, end in product(*pair):
            canvas.dotted(start, end, palette.GOLD if stage <= run.stage else palette.EDGE)
    for stage, (ways, row) in enumerate(zip(stages, places, strict=True)):
        for name, at in zip(ways, row, strict=True):
            _draw_stop(canvas, around(at, cells[0].width - 4, 30), run, stage, name)
    if run.stage < len(cells):
        cell = cells[run.stage]
        canvas.sprite(hero_of(run), (cell.x, cell.centre[1] - 8), canvas.zoom(2))


def _draw_stop(canvas: Canvas, box: Box, run: Run, stage: int, name: str) -> None:
    played = run.state.rounds[stage] if stage < run.stage else None
    canvas.fill(node := around(box.centre, 30, 30), palette.PANEL, radius=15)
    canvas.outline(node, palette.GOLD if stage <= run.stage else palette.EDGE, 2, radius=15)
    if not name:
        canvas.text("?", node, 18, palette.MUTED, CENTRE)
        return
    image = sprites.looping(foe_sheets(run.course, name)[0], "idle", 0)
    image = sprites.faded(image, 110) if played else image
    canvas.sprite(image, box.centre, 24 / image.get_height() * canvas.scale)
    words = "Duel" if name == DUEL else run.course.title_of(name).removeprefix("The ")
    words += f": {outcome_of(played)}" if played else ""
    tone = palette.BRIGHT if stage == run.stage else palette.MUTED
    label = box._replace(y=box.bottom - 1, height=14)
    canvas.text(words, label, 12, tone, CENTRE, outlined=True)
    about = duel_about(run.course) if name == DUEL else run.course.scenarios[name].about
    canvas.explain(box._replace(height=label.bottom - box.y), about)


def draw_condition(canvas: Canvas, box: Box, run: Run) -> None:
    """Where damage carries over: the health with which the next board starts."""
    if not (rest := run.rest):
        return
    common, wounds = run.course.common, run.wounds
    you = max(1, common.player.health + sum(common.relics[n].health for n in run.state.relics))
    defended = common.defend.health
    sides = (
        ("You", max(1, you - wounds.player), you, rest.player, palette.PLAYER),
        ("What you defend", defended - wounds.defended, defended, rest.defended, palette.GOLD),
    )
    *cells, note = box.grid(3, gap=12)
    for (name, health, most, regained, colour), cell in zip(sides, cells, strict=True):
        canvas.text(f"{name}: {health} of {most}", cell._replace(width=170), 14, colour, RIGHT)
        bar = Box(cell.x + 178, cell.y + 4, cell.width - 178, cell.height - 8)
        widgets.meter(canvas, bar, health / most, colour)
        canvas.explain(cell, f"A board that you win gives back {regained}, which is counted here.")
    canvas.text("Damage carries over from board to board.", note, 13, palette.TEXT)


def draw_carried(canvas: Canvas, box: Box, run: Run) -> None:
    relics = run.state.relics
    row = around(box.centre, min(box.width, 104 * len(relics)), box.height)
    for name, cell in zip(relics, row.grid(len(relics) or 1, gap=4), strict=False):
        relic = run.course.common.relics[name]
        is_spent = relic.style is not None and name != run.weapon
        canvas.icon(name, (cell.centre[0], cell.y + 14), 24)
        words, tone = relic.name, palette.FAINT if is_spent else palette.TEXT
        canvas.text(words, Box(cell.x, cell.y + 28, cell.width, 15), 12, tone, CENTRE)
        gain = run.course.common.numbers.reforged
        reforged = f"Reforged into +{gain} power." if gain else "Left behind."
        canvas.explain(cell, reforged if is_spent else relic_card(run.course.common, relic).about)


def draw_keepsakes(canvas: Canvas, box: Box, run: Run, keepsakes: Sequence[str]) -> None:
    """The first place is for none, which leaves each weapon its own trinket."""
    column, common = Column(box), run.course.common
    words = "Your keepsakes: bring one in place of the weapon's trinket (Up, Down or click)"
    canvas.text(words, column.take(20), 14, palette.GOLD, CENTRE)
    row = around(column.rest.centre, min(box.width, 46 * (1 + len(keepsakes))), column.rest.height)
    for index, cell in enumerate(row.grid(1 + len(keepsakes), gap=4)):
        name = keepsakes[index - 1] if index else None
        widgets.plate(canvas, cell, lit=name == run.state.keepsake)
        canvas.offer(cell, Seek(index))
        if name:
            canvas.icon(name, cell.centre, 26)
            card = relic_card(common, common.relics[name])
            canvas.explain(cell, f"{card.name}. {card.about}")
        else:
            canvas.text("none", cell, 12, palette.TEXT, CENTRE)
