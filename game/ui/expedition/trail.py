"""The route of a run, and the relics carried, as strips across the screen."""

from game.board.records.cards import relic_card
from game.expedition.course import DUEL, common_scenario, scenario_of
from game.expedition.run import Run
from game.ui.drawing import palette, sprites
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.geometry import Box, around
from game.ui.expedition.words import outcome_of, title_of

DUEL_ABOUT = (
    "You both choose in secret, and relics play no part. She learns your habits, and brings them "
    "to the finale. If you lose, the run goes on, with a wound."
)


def foe_sheets(encounter: str) -> list[str]:
    return (
        ["rival"] if encounter == DUEL else [f.look for f in scenario_of(encounter).foes.values()]
    )


def draw_route(canvas: Canvas, box: Box, run: Run) -> None:
    cells, rounds = box.grid(len(run.route)), run.state.rounds
    canvas.line([cells[0].centre, cells[-1].centre], palette.EDGE, 3)
    for stage, (cell, ways) in enumerate(zip(cells, run.route, strict=True)):
        played = rounds[stage] if stage < len(rounds) else None
        ways = [played.encounter] if played else ways
        edge = palette.GOLD if stage == run.stage else palette.EDGE
        if played:
            edge = palette.GOOD if played.won else palette.DANGER
        plates = around(cell.centre, cell.width - 14, 31 * len(ways)).grid(1, len(ways), gap=3)
        for name, plate in zip(ways, plates, strict=True):
            canvas.fill(plate, palette.PANEL, radius=6)
            canvas.outline(plate, edge, 2, radius=6)
            image = sprites.looping(foe_sheets(name)[0], "idle", 0)
            canvas.sprite(
                image, (plate.x + 17, plate.centre[1]), canvas.zoom(24 / image.get_height())
            )
            words = "Duel" if name == DUEL else title_of(name).removeprefix("The ")
            words += "" if played is None or played.won else f": {outcome_of(played)}"
            tone = palette.BRIGHT if stage == run.stage else palette.MUTED
            canvas.text(words, Box(plate.x + 34, plate.y, plate.width - 38, plate.height), 13, tone)
            canvas.explain(plate, DUEL_ABOUT if name == DUEL else scenario_of(name).about)


def draw_carried(canvas: Canvas, box: Box, run: Run) -> None:
    relics = run.state.relics
    row = around(box.centre, min(box.width, 104 * len(relics)), box.height)
    for name, cell in zip(relics, row.grid(len(relics) or 1, gap=4), strict=False):
        relic = common_scenario().relics[name]
        is_spent = relic.style is not None and name != run.weapon
        canvas.icon(name, (cell.centre[0], cell.y + 14), 24)
        words, tone = relic.name, palette.FAINT if is_spent else palette.TEXT
        canvas.text(words, Box(cell.x, cell.y + 28, cell.width, 15), 12, tone, CENTRE)
        reforged = f"Reforged into +{common_scenario().numbers.reforged} power."
        canvas.explain(cell, reforged if is_spent else relic_card(common_scenario(), relic).about)
