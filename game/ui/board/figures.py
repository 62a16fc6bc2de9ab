"""The figures on a board, with their health and what is about to happen to them."""

from collections.abc import Iterator
from dataclasses import dataclass

import pygame

from game.board.records.choices import WAITING
from game.board.records.turns import Body, Frame, Stage, Unit, body_of
from game.board.rules.structs import ALLY, FIRST_DEFENDED, FIRST_FOE, PLAYER
from game.ui.ally.story import style_colour
from game.ui.board.animation import Animation
from game.ui.board.cast import colour_of, sheet_of, style_icon, tiles_of
from game.ui.board.floor import explain_cell
from game.ui.board.forecast import Hint
from game.ui.board.planning import Planning
from game.ui.drawing import flourishes, palette, sprites
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.dungeon import Dungeon
from game.ui.drawing.geometry import Box, Point, around, between
from game.ui.drawing.palette import Colour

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
    unit: Unit | None = None  # None while the turn is being acted out.


def in_motion(timeline: Animation, clock: float) -> Iterator[Shown]:
    for index, figure in enumerate(timeline.figures):
        if (health := timeline.health(index)) or timeline.pose(index):
            image = flourishes.figure(timeline, index, sheet_of(figure.body), clock)
            place, most = timeline.position(index), max(1, figure.most_health)
            yield Shown(figure.number, figure.body, image, place, health, most)


def at_rest(stage: Stage, frame: Frame, planning: Planning | None, clock: float) -> Iterator[Shown]:
    for unit in frame.units:
        body = body_of(stage, unit.number, unit.kind)
        image = sprites.looping(sheet_of(body), "idle", clock * 2.5 + unit.number * 0.4)
        image = sprites.faded(image, _VEILED) if body.veiled else image
        place = planning.planned.tile if planning and unit.number == PLAYER else unit.tile
        yield Shown(unit.number, body, image, place, unit.health, unit.most_health, unit)


def draw_bodies(dungeon: Dungeon, stage: Stage, figures: list[Shown]) -> None:
    pillar = sprites.looping(tiles_of(stage.look), "pillar", 0)
    for tile in stage.pillars:
        dungeon.shadow(tile, 1.1)
        dungeon.stand(pillar, tile)
    for figure in sorted(figures, key=lambda each: each.place[1]):
        if figure.number < FIRST_FOE:
            dungeon.glow(figure.place, colour_of(figure.number), 0.9)
        elif figure.body.veiled:
            dungeon.glow(figure.place, palette.NAMED["violet"], 1.4)
        dungeon.shadow(figure.place, 0.9)
        is_leftward = figure.unit is not None and figure.unit.facing[0] < 0
        dungeon.stand(figure.image, figure.place, mirrored=is_leftward)
        if figure.unit and figure.body.shielded:
            _draw_shield(dungeon, figure.unit)


def draw_covered_things(dungeon: Dungeon, frame: Frame) -> None:
    """A small chest or fire, over whoever stands on it."""
    for name, tiles in ("chest", frame.treasures), ("fire", frame.fire):
        for tile in set(tiles) & {unit.tile for unit in frame.units}:
            cell, image = dungeon.cell(tile), sprites.looping("markers", name, 0)
            dungeon.canvas.sprite(image, (cell.x + 11, cell.bottom - 26), dungeon.zoom / 2)


def draw_ghosts(dungeon: Dungeon, figures: list[Shown], planning: Planning) -> None:
    moved = {unit.number: unit.tile for unit in planning.preview.acted}
    for figure in figures:
        if moved.get(figure.number, figure.place) != figure.place:
            dungeon.stand(sprites.faded(figure.image, _GHOST), moved[figure.number])


def draw_expected(dungeon: Dungeon, figures: list[Shown], hint: Hint) -> None:
    """The step that the ally expects: a faint hero, the ability, and a line to its target."""
    canvas, cell = dungeon.canvas, dungeon.cell(hint.tile)
    by_number = {figure.number: figure for figure in figures}
    if by_number[PLAYER].place != hint.tile:
        dungeon.stand(sprites.faded(by_number[PLAYER].image, _EXPECTED), hint.tile)
    boxes = [cell]
    if hint.target:
        boxes.append(dungeon.cell(hint.target))
        start, end = (dungeon.centre(between(hint.tile, hint.target, at)) for at in (0.25, 0.8))
        canvas.dotted(start, end, palette.AGENT)
    for box in boxes:
        _draw_corners(canvas, box.inset(1, 1), palette.AGENT)
    _draw_token(canvas, (cell.x + 8, cell.centre[1]), hint.ability, palette.AGENT)
    explain_cell(canvas, cell, f"Your ally expects you to {hint.ability} from here.")


def _draw_token(canvas: Canvas, at: Point, icon: str, colour: Colour) -> None:
    plate = around(at, 21, 21)
    canvas.fill(plate, palette.INK, radius=10)
    canvas.outline(plate, colour, radius=10)
    canvas.icon(icon, plate.centre, 16)


def _draw_corners(canvas: Canvas, box: Box, colour: Colour) -> None:
    length = box.width / 4
    for x, across in (box.x, length), (box.right, -length):
        for y, down in (box.y, length), (box.bottom, -length):
            canvas.line([(x + across, y), (x, y), (x, y + down)], colour, 2.5)


def draw_vitals(
    dungeon: Dungeon, stage: Stage, figures: list[Shown], planning: Planning | None
) -> None:
    canvas = dungeon.canvas
    after = {unit.number: unit.health for unit in planning.preview.struck} if planning else None
    events = planning.preview.events if planning else ()
    for figure in (each for each in figures if each.health):
        cell = dungeon.cell(figure.place)
        left = figure.health if after is None else after.get(figure.number, 0)
        if not _is_shared(stage, figure.number):  # That health is shown once, beside the board.
            _draw_health(
                canvas, Box(cell.x + 3, cell.bottom - 13, cell.width - 6, 13), figure, left
            )
        if unit := figure.unit:
            _draw_badges(canvas, cell, stage, unit)
            explain_cell(canvas, cell, _about(stage, figure.body, unit))
        if any(event.kind == "frozen" and event.unit == figure.number for event in events):
            _draw_token(canvas, (cell.right - 10, cell.y + 9), "stunned", palette.GOLD)
    if planning and after is not None:
        places = {figure.number: figure.place for figure in figures}
        for target in planning.targets:
            is_chosen = planning.planned.target == target and planning.planned.ability != WAITING
            cell = dungeon.cell(places[target] if isinstance(target, int) else target)
            canvas.outline(cell.inset(1, 1), palette.GOLD, 3 if is_chosen else 1, radius=5)
        for figure in figures:
            own = [event for event in planning.coming if event.unit == figure.number]
            change = after.get(figure.number, 0) - figure.health
            if _is_shared(stage, figure.number):
                change = -sum(event.amount for event in own if event.kind == "hit")
            if any(event.kind == "changed" for event in own):
                _draw_change(canvas, dungeon.cell(figure.place), figure, -figure.health, "BREAK")
            elif change:
                _draw_change(canvas, dungeon.cell(figure.place), figure, change)


def _is_shared(stage: Stage, number: int) -> bool:
    return stage.shared and FIRST_DEFENDED <= number < FIRST_FOE


def _draw_health(canvas: Canvas, plate: Box, figure: Shown, left: int) -> None:
    """The part that it is about to lose is white."""
    canvas.fill(plate, palette.INK, radius=2)
    digits = canvas.measure(str(figure.most_health), 12) + 3
    canvas.text(str(figure.health), plate._replace(width=digits), 12, palette.BRIGHT, CENTRE)
    bar = Box(plate.x + digits, plate.y + 4, plate.width - digits - 2, 6)
    canvas.fill(bar, palette.EDGE)
    for health, colour in (figure.health, palette.BRIGHT), (left, colour_of(figure.number)):
        share = min(1, health / figure.most_health)
        if share:
            canvas.fill(bar._replace(width=max(1, bar.width * share)), colour)


def _draw_badges(canvas: Canvas, cell: Box, stage: Stage, unit: Unit) -> None:
    if unit.area and unit.damage:
        badge = Box(cell.right - 15, cell.bottom - 28, 14, 14)
        _badge(canvas, badge, str(unit.damage), palette.NAMED["red-dark"], palette.BRIGHT)
    if unit.exposed or unit.goaded:
        words = "exposed" if unit.exposed else "goaded"
        tag = Box(cell.x + 1, cell.y + 1, canvas.measure(words, 11) + 6, 14)
        _badge(canvas, tag, words, palette.AGENT, palette.INK)
    if unit.mark:
        plate = Box(cell.x - 1, cell.y - 3, 36, 17)
        canvas.fill(plate, palette.INK, radius=4)
        canvas.outline(plate, colour := style_colour(stage, unit.mark), 1.5, radius=4)
        canvas.icon(style_icon(stage, unit.mark), (plate.x + 9, plate.centre[1]), 10)
        canvas.text(f"×{stage.combo}", Box(plate.x + 17, plate.y, 19, 17), 12, colour)


def _draw_change(canvas: Canvas, cell: Box, figure: Shown, change: int, kill: str = "KILL") -> None:
    is_good = (change < 0) == (figure.number >= FIRST_FOE)
    falls = figure.health + change <= 0
    words = (kill if is_good else "FALLS") if falls else f"{change:+}"
    # A foe's top edge holds its mark. A friend's is free, which leaves its face in sight.
    width, is_foe = canvas.measure(words, 15) + 8, figure.number >= FIRST_FOE
    middle, corner = (cell.centre[0], cell.centre[1] - 2), (cell.right - width / 2, cell.y + 7)
    box = around(middle if is_foe else corner, width, 19)
    face, ink = (palette.GOLD, palette.INK) if is_good else (palette.DANGER, palette.BRIGHT)
    _badge(canvas, box, words, face, ink)


def _badge(canvas: Canvas, box: Box, words: str, face: Colour, ink: Colour) -> None:
    canvas.fill(box.inset(-1, -1), palette.INK, radius=5)
    canvas.fill(box, face, radius=4)
    canvas.text(words, box, box.height * 0.8, ink, CENTRE)


def _draw_shield(dungeon: Dungeon, unit: Unit) -> None:
    """Along the side that it faces."""
    (x, y), (across, down) = unit.tile, unit.facing
    long = dungeon.side * 0.9
    at = dungeon.centre((x + 0.5 * across, y + 0.52 * down))
    plate = around(at, 6 if across else long, long if across else 6)
    dungeon.canvas.fill(plate.inset(-1, -1), palette.INK, radius=3)
    dungeon.canvas.fill(plate, palette.NAMED["ice"], radius=3)


def _about(stage: Stage, body: Body, unit: Unit) -> str:
    sentences = [f"{body.name}: {unit.health} of {unit.most_health} health.", body.about]
    if unit.number >= FIRST_FOE:
        order = "It strikes the red tiles when your turn ends."
        sentences.append(order if unit.area else "It will not strike this turn.")
    elif unit.number != ALLY:
        sentences.append(
            "You lose if you fall." if unit.number == PLAYER else "You lose if it falls."
        )
    if _is_shared(stage, unit.number):
        sentences.append("They all share that health." * (len(stage.friends) > FIRST_DEFENDED + 1))
    for key in ["expose"] * unit.exposed + ["goad"] * unit.goaded:
        sentences.append(stage.set_ups.get(key, ""))
    if unit.mark:
        sentences.append(f"This turn, {unit.mark} abilities do ×{stage.combo} damage to it.")
    return " ".join(filter(None, sentences))
