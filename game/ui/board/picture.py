"""One drawing of a board, from the floor up."""

from collections.abc import Sequence
from itertools import product

from game.board.records.turns import BoardRecord, Frame, Stage, Unit
from game.core.records.fight import Tile
from game.ui.board import figures, floor, threats, vitals
from game.ui.board.animation import Animation
from game.ui.board.cast import tiles_of
from game.ui.board.forecast import Hint
from game.ui.board.planning import Planning
from game.ui.drawing import flourishes, palette
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.dungeon import Dungeon
from game.ui.drawing.fireworks import draw_fireworks
from game.ui.drawing.geometry import Box
from game.ui.input.intents import Cell

_RELICS_HIGH = 11
_BANNER = 46  # From the top, which puts it on the back wall.


def draw_board(
    canvas: Canvas,
    box: Box,
    record: BoardRecord,
    timeline: Animation,
    planning: Planning | None,
    pointed: Tile | None,
    expected: Hint | None,
    clock: float,
) -> None:
    """`pointed` is the tile that the pointer is on."""
    stage, frame = record.stage, planning.frame if planning else record.frame
    frame = timeline.before if timeline.busy else frame
    dungeon = Dungeon(canvas, box, stage.size, tiles_of(stage.look), timeline.shake)
    if planning:
        for x, y in product(*map(range, stage.size)):
            canvas.offer(dungeon.cell((x, y)), Cell(x, y))
    foes: Sequence[Unit] = ()
    if timeline.busy:
        planning, expected, shown = None, None, list(figures.in_motion(stage, timeline, clock))
    else:
        shown = list(figures.at_rest(stage, frame, planning, clock))
        foes = () if record.over else planning.preview.acted if planning else frame.units
    covered = [] if timeline.busy else [figure.place for figure in shown]
    taken = [*covered, *(unit.tile for unit in foes)]
    aims = threats.threats_of(foes, planning, pointed)
    with canvas.clipped(box):
        floor.draw_ground(dungeon, stage, clock)
        if planning:
            floor.draw_reach(dungeon, planning)
        threats.draw_areas(dungeon, aims, stage.pits, planning, clock)
        floor.draw_things(dungeon, stage, frame, covered, clock)
        if planning:
            floor.draw_guides(dungeon, planning)
            vitals.draw_targets(dungeon, shown, planning)
            figures.draw_ghosts(dungeon, shown, planning)
        figures.draw_bodies(dungeon, stage, shown, [aim.foe.number for aim in aims if aim.is_lit])
        if expected:
            figures.draw_expected(dungeon, shown, expected)
        if planning:
            floor.draw_pushes(dungeon, planning)
        threats.draw_pointers(dungeon, aims)
        vitals.draw_covered_things(dungeon, frame, [*covered, *frame.snares])
        vitals.draw_vitals(dungeon, stage, shown, aims, planning)
        threats.draw_orders(dungeon, stage, aims, taken)
        flourishes.effects(canvas, timeline, dungeon.centre, dungeon.zoom)
        draw_fireworks(canvas, timeline, dungeon.centre, dungeon.zoom)
        flourishes.popups(canvas, timeline, dungeon.centre, box.inset(4, 4))
        flourishes.banners(canvas, timeline, box.y + _BANNER, box)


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
