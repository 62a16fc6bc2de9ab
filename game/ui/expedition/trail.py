"""The route of a run, and the relics carried, as strips across the screen."""

from game.board.records.cards import relic_card
from game.expedition.course import Course
from game.expedition.course_file import DUEL
from game.expedition.run import Run
from game.ui.drawing import palette, sprites
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.geometry import Box, around
from game.ui.expedition.words import duel_about, outcome_of


def foe_sheets(course: Course, encounter: str) -> list[str]:
    if encounter == DUEL:
        return ["rival"]
    return list(dict.fromkeys(foe.look for foe in course.scenarios[encounter].foes.values()))


def draw_route(canvas: Canvas, box: Box, run: Run) -> None:
    cells, rounds = box.grid(len(run.route)), run.state.rounds
    canvas.line([cells[0].centre, cells[-1].centre], palette.EDGE, 3)
    for stage, (cell, ways) in enumerate(zip(cells, run.route, strict=True)):
        played = rounds[stage] if stage < len(rounds) else None
        ways = [played.encounter] if played else ways
        edge = palette.GOLD if stage == run.stage else palette.EDGE
        if played:
            edge = palette.GOOD if played.won else palette.DANGER
        if not ways:  # It will offer fights that the player passes by before then.
            canvas.fill(plate := around(cell.centre, cell.width - 6, 31), palette.PANEL, radius=6)
            canvas.text("a choice", plate, 12, palette.MUTED, CENTRE)
            continue
        plates = around(cell.centre, cell.width - 6, 31 * len(ways)).grid(1, len(ways), gap=3)
        for name, plate in zip(ways, plates, strict=True):
            canvas.fill(plate, palette.PANEL, radius=6)
            canvas.outline(plate, edge, 2, radius=6)
            image = sprites.looping(foe_sheets(run.course, name)[0], "idle", 0)
            canvas.sprite(
                image,
                (plate.x + 14, plate.centre[1]),
                min(24 / image.get_height(), 1) * canvas.scale,
            )
            words = "Duel" if name == DUEL else run.course.title_of(name).removeprefix("The ")
            words += "" if played is None or played.won else f": {outcome_of(played)}"
            tone = palette.BRIGHT if stage == run.stage else palette.MUTED
            canvas.text(words, Box(plate.x + 27, plate.y, plate.width - 32, plate.height), 12, tone)
            canvas.explain(
                plate, duel_about(run.course) if name == DUEL else run.course.scenarios[name].about
            )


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
