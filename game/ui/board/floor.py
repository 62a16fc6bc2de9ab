"""The floor of a board, and all that is marked on it."""

from collections.abc import Sequence
from math import dist

from game.board.records.turns import Frame, Stage
from game.board.rules.grid import tile_name
from game.board.rules.structs import FIRST_DEFENDED, PLAYER
from game.ui.board.cast import tiles_of
from game.ui.board.planning import Planning
from game.ui.drawing import palette, sprites
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.dungeon import Dungeon
from game.ui.drawing.geometry import ACTIONS, HEADLINE, NOTES, STAGE, Box, Point, around, between
from game.ui.drawing.palette import Colour

_REACH = (40, 130, 255)  # Purer than the hero's blue, which turns grey over a warm floor.
_SNARE = "A foe dies if you move it to stop on this tile."


def explain_cell(canvas: Canvas, cell: Box, text: str) -> None:
    """The note goes on the wall beside the board, or else at its far edge from the cell."""
    far = HEADLINE if cell.centre[1] > STAGE.centre[1] else ACTIONS
    canvas.explain(cell, text, anchor=far if cell.inset(2, 2).overlap(NOTES) else NOTES)


def draw_ground(dungeon: Dungeon, stage: Stage, clock: float) -> None:
    canvas, tiles = dungeon.canvas, tiles_of(stage.look)
    dungeon.draw(clock)
    if stage.uses > 1:  # With two steps to plan, it helps to have names for the tiles.
        _draw_names(dungeon)
    for x, y in stage.pits:
        name = "pit-below" if (x, y - 1) in stage.pits else "pit"
        canvas.sprite(sprites.looping(tiles, name, clock * 2), dungeon.centre((x, y)), dungeon.zoom)


def draw_things(
    dungeon: Dungeon, stage: Stage, frame: Frame, covered: Sequence[Point], clock: float
) -> None:
    """A fire or a chest that is `covered` is left out, as it would blur whoever stands there."""
    canvas = dungeon.canvas
    for tile in frame.fire:
        dungeon.glow(tile, palette.WARM, 1)
        if tile not in covered:
            dungeon.stand(sprites.looping("markers", "fire", clock * 5 + tile[0]), tile)
        explain_cell(canvas, dungeon.cell(tile), stage.fire_words)
    things = [("snare", tile, stage.set_ups.get("snare", _SNARE)) for tile in frame.snares]
    things += [("chest", tile, "End your move here to collect it.") for tile in frame.treasures]
    if stage.exit:
        things.append(("exit", stage.exit, "You win when the one you escort gets here."))
    for name, tile, about in things:
        dungeon.glow(tile, palette.AGENT if name == "snare" else palette.GOLD, 0.9)
        if name != "chest" or tile not in covered:
            dungeon.stand(sprites.looping("markers", name, 0), tile)
        explain_cell(canvas, dungeon.cell(tile), about)
    if frame.arrival:
        dungeon.stand(sprites.looping("markers", "arrive", clock * 4), frame.arrival)
        about = (
            "A foe arrives here after this turn, and may bring others if few are left. "
            "Whatever stands here delays it, and is hurt."
        )
        explain_cell(canvas, dungeon.cell(frame.arrival), about)


def _draw_names(dungeon: Dungeon) -> None:
    """A letter above each column, and a number beside each row."""
    columns, rows = dungeon.size
    names: dict[Point, str] = {(x, -0.72): tile_name(x)[0] for x in range(columns)}
    names |= {(-0.72, y): str(y + 1) for y in range(rows)}
    for place, name in names.items():
        plate = around(dungeon.centre(place), 16, 15)
        dungeon.canvas.text(name, plate, 12, palette.MUTED, CENTRE, outlined=True)


def draw_reach(dungeon: Dungeon, planning: Planning) -> None:
    canvas = dungeon.canvas
    for tile in planning.choices.reach:
        canvas.tint(cell := dungeon.cell(tile).inset(2, 2), _REACH, 0.12)
        canvas.outline(cell.inset(1, 1), palette.PLAYER, 1.5, radius=6)
    for tile in planning.choices.guessed:
        canvas.tint(dungeon.cell(tile).inset(2, 2), palette.NAMED["violet"], 0.4)


def draw_guides(dungeon: Dungeon, planning: Planning) -> None:
    """Over the threatened tiles: the rival's guess, her bait, a card's range, and the move."""
    canvas, planned = dungeon.canvas, planning.planned
    for tile in planning.choices.guessed:
        cell = dungeon.cell(tile).inset(2, 2)
        canvas.outline(cell, palette.INSIGHT, 2, radius=3)
        canvas.icon("hex", (cell.right - 10, cell.y + 10))
        about = "The rival expects your move to end on a violet tile with this skull."
        explain_cell(canvas, cell, about)
    for tile in planning.choices.habitual:
        canvas.outline(cell := dungeon.cell(tile).inset(5, 5), palette.INSIGHT, 1.5, radius=8)
        about = "Bait: end your move on a tile with this ring, to repeat your last move."
        explain_cell(canvas, cell, about)
    if ability := planning.shown_ability:
        for tile in planning.choices.in_range(planned.tile, ability):
            x, y = dungeon.centre(tile)
            canvas.polygon([(x - 4, y), (x, y - 4), (x + 4, y), (x, y + 4)], palette.GOLD)
    if planned.tile != planning.start:
        canvas.outline(dungeon.cell(planning.start).inset(10, 10), palette.TEXT, 1.5, radius=12)
        canvas.dotted(dungeon.centre(planning.start), dungeon.centre(planned.tile), palette.TEXT)


def draw_pushes(dungeon: Dungeon, planning: Planning) -> None:
    for event in planning.coming:
        if event.kind == "walked" and event.unit == FIRST_DEFENDED:
            arrow(dungeon, event.tiles[0], event.tiles[1], palette.GOLD)
        if event.kind == "forced":
            colour = palette.PLAYER if event.unit == PLAYER else palette.BRIGHT
            arrow(dungeon, event.tiles[0], event.tiles[1], colour)
        for tile in event.tiles if event.kind == "ignited" else ():
            cell = dungeon.cell(tile)
            dungeon.canvas.icon("fire", (cell.x + 10, cell.bottom - 10))


def arrow(dungeon: Dungeon, start: Point, end: Point, colour: Colour) -> None:
    if (gap := dist(start, end)) < 0.9:
        return
    first, tip = (dungeon.centre(between(start, end, s)) for s in (0.4 / gap, 1 - 0.22 / gap))
    for weight, tone in (5.0, palette.INK), (2.5, colour):
        _pointed_line(dungeon.canvas, (first, tip), weight, tone)


def _pointed_line(canvas: Canvas, ends: Sequence[Point], weight: float, colour: Colour) -> None:
    (x, y), length = ends[1], dist(*ends) or 1
    across, down = (x - ends[0][0]) / length, (y - ends[0][1]) / length
    back, wide = 7 + weight / 2, 3.5 + weight
    base = x - across * back, y - down * back
    wings = [(base[0] + side * down * wide, base[1] - side * across * wide) for side in (1, -1)]
    canvas.line([ends[0], base], colour, weight)
    canvas.polygon([*wings, (x + across * weight, y + down * weight)], colour)
