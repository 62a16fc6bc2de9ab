"""One drawing of a board, from the floor up."""

from collections.abc import Sequence
from itertools import product

from game.board.records.turns import BoardRecord, Frame, Stage, Unit
from game.ui.board import figures, floor
from game.ui.board.animation import Animation
from game.ui.board.cast import tiles_of
from game.ui.board.forecast import Hint
from game.ui.board.planning import Planning
from game.ui.drawing import flourishes, palette
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.dungeon import Dungeon
from game.ui.drawing.geometry import Box
from game.ui.input.intents import Cell

_RELICS_HIGH = 11


def draw_board(
    canvas: Canvas,
    box: Box,
    record: BoardRecord,
    timeline: Animation,
    planning: Planning | None,
    lit: int | None,
    expected: Hint | None,
    clock: float,
) -> None:
    """`lit` is the unit that the pointer is on."""
    stage, frame = record.stage, planning.frame if planning else record.frame
    frame = timeline.before if timeline.busy else frame
    dungeon = Dungeon(canvas, box, stage.size, tiles_of(stage.look), timeline.shake)
    if planning:
        for x, y in product(*map(range, stage.size)):
            canvas.offer(dungeon.cell((x, y)), Cell(x, y))
    foes: Sequence[Unit] = ()
    if timeline.busy:
        planning, expected, shown = None, None, list(figures.in_motion(timeline, clock))
    else:
        shown = list(figures.at_rest(stage, frame, planning, clock))
        foes = () if record.over else planning.preview.acted if planning else frame.units
    with canvas.clipped(box):
        floor.draw_ground(dungeon, stage, frame, clock)
        if planning:
            floor.draw_reach(dungeon, planning)
        floor.draw_threats(dungeon, foes, stage.pits, lit, planning, clock)
        figures.draw_bodies(dungeon, stage, shown)
        if not timeline.busy:
            figures.draw_covered_things(dungeon, frame)
        floor.draw_aims(dungeon, foes)
        if expected:
            figures.draw_expected(dungeon, shown, expected)
        if planning:
            figures.draw_ghosts(dungeon, shown, planning)
            floor.draw_pushes(dungeon, planning)
        figures.draw_vitals(dungeon, stage, shown, planning)
        flourishes.effects(canvas, timeline, dungeon.centre, dungeon.zoom)
        flourishes.popups(canvas, timeline, dungeon.centre, box.inset(4, 4))
        flourishes.banners(canvas, timeline, box.y + 70, box)


def draw_relics(canvas: Canvas, box: Box, stage: Stage, frame: Frame) -> None:
    """Down the wall on the left."""
    canvas.text("Relics", Box(box.x, box.y, 52, 14), 11, palette.TEXT, CENTRE, outlined=True)
    replaced = [name for name in frame.relics if stage.relics[name].is_weapon][:-1]
    in_use = [name for name in frame.relics if name not in replaced]
    for number, name in enumerate(in_use[-_RELICS_HIGH:]):
        plate, card = Box(box.x + 10, box.y + 18 + 35 * number, 32, 32), stage.relics[name]
        canvas.fill(plate, palette.INK, radius=5)
        canvas.outline(plate, palette.EDGE, radius=5)
        canvas.icon(name, plate.centre, 24)
        canvas.explain(plate, f"{card.name}. {card.about}")
