"""The figures on a board. They are smaller than their tiles, which leaves a rim for badges."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import pygame

from game.board.records.turns import Body, Frame, Stage, Unit, body_of
from game.board.rules.structs import FIRST_DEFENDED, FIRST_FOE, PLAYER
from game.ui.ally.story import style_colour
from game.ui.board import badges
from game.ui.board.animation import Animation
from game.ui.board.cast import art_of, colour_of, tiles_of
from game.ui.board.floor import explain_cell
from game.ui.board.forecast import Hint
from game.ui.board.planning import Planning
from game.ui.controls import widgets
from game.ui.drawing import flourishes, lighting, palette, sprites
from game.ui.drawing.dungeon import Dungeon
from game.ui.drawing.geometry import Box, Point, around, between
from game.ui.drawing.palette import Colour

_TALLEST = 0.9  # Tiles.
_SIZE = 0.78  # Of a figure, in tiles,
_FEET = 0.31  # and how far below the middle of its tile it stands.
_VEILED = 140  # The opacity of a veiled foe.
_GHOST = 130  # The opacity of a figure where a push would leave it,
_EXPECTED = 125  # and of the hero where the ally expects them.


@dataclass(frozen=True)
class Shown:
    number: int
    body: Body
    image: pygame.Surface
    place: Point
    health: int
    most_health: int
    is_leftward: bool
    unit: Unit | None = None  # None while the turn is being acted out.


def in_motion(stage: Stage, timeline: Animation, clock: float) -> Iterator[Shown]:
    for index, figure in enumerate(timeline.figures):
        health, pose = timeline.health(index), timeline.pose(index)
        if health or pose:
            art = art_of(stage, timeline.before, figure.body)
            image = flourishes.figure(timeline, index, art, clock)
            place, most = timeline.position(index), max(1, figure.most_health)
            is_leftward = figure.is_leftward
            if pose and pose.toward:
                is_leftward = pose.toward[0] < timeline.footing(index)[0] - 0.1 or is_leftward
            yield Shown(figure.number, figure.body, image, place, health, most, is_leftward)


def at_rest(stage: Stage, frame: Frame, planning: Planning | None, clock: float) -> Iterator[Shown]:
    for unit in frame.units:
        body = body_of(stage, unit.number, unit.kind)
        image = sprites.looping(art_of(stage, frame, body), "idle", clock * 2.5 + unit.number * 0.4)
        image = sprites.faded(image, _VEILED) if body.veiled else image
        place = planning.planned.tile if planning and unit.number == PLAYER else unit.tile
        health, is_leftward = (unit.health, unit.most_health), unit.facing[0] < 0
        yield Shown(unit.number, body, image, place, *health, is_leftward, unit)


def _zoom(dungeon: Dungeon, height: int = sprites.TILE) -> float:
    """A tall figure is drawn smaller, to keep to its tile."""
    zoom = dungeon.zoom * min(_SIZE, _TALLEST * sprites.TILE / height)
    return round(zoom) if dungeon.zoom >= 3 else zoom


def body_box(dungeon: Dungeon, image: pygame.Surface, place: Point) -> Box:
    """What a figure covers. A tall one stands lower, to leave the tile behind it clear."""
    pixel = _zoom(dungeon, image.get_height()) / dungeon.canvas.scale
    width, height = image.get_width() * pixel, image.get_height() * pixel
    x, y = dungeon.centre(place)
    top = max(y + dungeon.side * _FEET - height, y - dungeon.side * 0.53)
    return Box(x - width / 2, top, width, height)


def _stand(
    dungeon: Dungeon, figure: Shown, place: Point, image: pygame.Surface | None = None
) -> None:
    """With an `image`, that is drawn in its stead."""
    at = body_box(dungeon, figure.image, place).centre
    zoom = _zoom(dungeon, figure.image.get_height())
    dungeon.canvas.sprite(image or figure.image, at, zoom, figure.is_leftward)


def draw_bodies(dungeon: Dungeon, stage: Stage, figures: list[Shown], lit: Collection[int]) -> None:
    pillar = sprites.looping(tiles_of(stage.look), "pillar", 0)
    for tile in stage.pillars:
        dungeon.shadow(tile, 1.1)
        dungeon.stand(pillar, tile)
    for figure in figures:
        if figure.number < FIRST_FOE:
            dungeon.glow(figure.place, colour_of(figure.number), 0.7)
        elif figure.body.veiled:
            dungeon.glow(figure.place, palette.NAMED["violet"], 1.4)
    for figure in sorted(figures, key=lambda each: each.place[1]):
        x, y = figure.place
        dungeon.canvas.sprite(lighting.shadow(14), dungeon.centre((x, y + 0.27)), _zoom(dungeon))
        rim = palette.BRIGHT if figure.number in lit else _rim_of(stage, figure.unit)
        _stand(dungeon, figure, figure.place, sprites.rimmed(figure.image, rim) if rim else None)
        if figure.unit and figure.body.shielded:
            _draw_shield(dungeon, figure.unit)


def _rim_of(stage: Stage, unit: Unit | None) -> Colour | None:
    """What is defended is outlined, and so is the foe that the ally has prepared."""
    if unit and FIRST_DEFENDED <= unit.number < FIRST_FOE:
        return palette.GOLD
    if unit and (unit.exposed or unit.goaded):
        return palette.AGENT
    return style_colour(stage, unit.mark) if unit and unit.mark else None


def draw_ghosts(dungeon: Dungeon, figures: list[Shown], planning: Planning) -> None:
    moved = {unit.number: unit.tile for unit in planning.preview.acted}
    for figure in figures:
        if moved.get(figure.number, figure.place) != figure.place:
            _stand(dungeon, figure, moved[figure.number], sprites.faded(figure.image, _GHOST))


def draw_expected(dungeon: Dungeon, figures: list[Shown], hint: Hint) -> None:
    """The step that the ally expects: a faint hero, the ability, and a line to its target."""
    canvas, cell = dungeon.canvas, dungeon.cell(hint.tile)
    hero = next(figure for figure in figures if figure.number == PLAYER)
    if hero.place != hint.tile:
        _stand(dungeon, hero, hint.tile, sprites.faded(hero.image, _EXPECTED))
    boxes = [cell]
    if hint.target:
        boxes.append(dungeon.cell(hint.target))
        start, end = (dungeon.centre(between(hint.tile, hint.target, at)) for at in (0.25, 0.8))
        canvas.dotted(start, end, palette.AGENT)
    for box in boxes:
        inner = box.inset(1, 1)
        widgets.corners(canvas, inner, inner.width / 4, palette.AGENT, 2.5)
    badges.token(canvas, badges.side(cell, is_left=True).inset(-2, -2), hint.ability, palette.AGENT)
    explain_cell(canvas, cell, f"The idea is to {hint.ability} from here.")


def _draw_shield(dungeon: Dungeon, unit: Unit) -> None:
    """Along the side that it faces."""
    (x, y), (across, down) = unit.tile, unit.facing
    long = dungeon.side * 0.9
    at = dungeon.centre((x + 0.5 * across, y + 0.52 * down))
    plate = around(at, 6 if across else long, long if across else 6)
    dungeon.canvas.fill(plate.inset(-1, -1), palette.INK, radius=3)
    dungeon.canvas.fill(plate, palette.NAMED["ice"], radius=3)
