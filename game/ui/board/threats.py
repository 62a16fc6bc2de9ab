"""Which foe strikes which tiles, and in what order. A tile has its foe's arrow or ordinal."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sin

from game.board.records.turns import Stage, Tiles, Unit
from game.core.records.fight import Tile
from game.ui.board import badges
from game.ui.board.floor import arrow, explain_cell
from game.ui.board.planning import Planning
from game.ui.drawing import palette
from game.ui.drawing.dungeon import Dungeon, hatching
from game.ui.drawing.geometry import Point
from game.ui.drawing.palette import Colour

_WAIST = 0.08  # How far above the middle of its tile a figure's middle is.


@dataclass(frozen=True)
class Threat:
    foe: Unit
    order: int  # From 1.
    is_lit: bool  # Whether the pointer is on the foe, or on one of its tiles.
    is_stopped: bool  # Whether the previewed turn ends with no strike from it.

    @property
    def ordinal(self) -> str:
        return {1: "1st", 2: "2nd", 3: "3rd"}.get(self.order, f"{self.order}th")

    @property
    def colour(self) -> Colour:
        if self.is_lit:
            return palette.BRIGHT
        return palette.DANGER if self.foe.damage else palette.INSIGHT


def threats_of(
    units: Iterable[Unit], planning: Planning | None = None, pointed: Tile | None = None
) -> list[Threat]:
    """In the order of `strike_all`: goaded foes, and then the rest by their numbers."""
    foes = sorted((u for u in units if u.area), key=lambda foe: (not foe.goaded, foe.number))
    lit = [foe for foe in foes if foe.tile == pointed] or [f for f in foes if pointed in f.area]
    striking = {e.unit for e in planning.coming if e.kind == "attacked"} if planning else None
    return [
        Threat(foe, order, foe in lit, striking is not None and foe.number not in striking)
        for order, foe in enumerate(foes, start=1)
    ]


def _by_tile(threats: Sequence[Threat]) -> dict[Tile, list[Threat]]:
    tiles: dict[Tile, list[Threat]] = {}
    for threat in threats:
        for tile in threat.foe.area:
            tiles.setdefault(tile, []).append(threat)
    return tiles


def draw_areas(
    dungeon: Dungeon,
    threats: Sequence[Threat],
    pits: Tiles,
    planning: Planning | None,
    clock: float,
) -> None:
    """Under the figures. A tile in reach keeps a blue frame."""
    canvas, image = dungeon.canvas, hatching(round(0.24 + 0.04 * sin(clock * 5), 2))
    for tile, aimed in _by_tile(threats).items():
        cell, first = dungeon.cell(tile), max(aimed, key=lambda t: (t.is_lit, t.foe.damage))
        if tile not in pits and any(t.foe.damage for t in aimed):  # A pit would pass for floor.
            canvas.tint(cell.inset(1, 1), palette.INK, 0.45)
            canvas.sprite(image, cell.centre, dungeon.zoom)
        canvas.outline(cell.inset(0.5, 0.5), first.colour, 3 if first.is_lit else 2)
        if planning and tile in planning.choices.reach:
            canvas.outline(cell.inset(3, 3), palette.PLAYER, 1, radius=3)
    for threat in threats:
        if (steps := _steps_ahead(threat.foe)) > 1:
            (x, y), (across, down) = threat.foe.tile, threat.foe.facing
            level = y - _WAIST * abs(across)
            arrow(dungeon, (x, level), (x + across * steps, level + down * steps), threat.colour)


def _steps_ahead(foe: Unit) -> float:
    """To the far end of a line, or the middle of another shape. It is 0 for one all around."""
    (x, y), (across, down) = foe.tile, foe.facing
    ahead = [(a - x) * across + (b - y) * down for a, b in foe.area]
    if min(ahead) < 0:
        return 0
    is_line = min(ahead) == 1 and len(set(ahead)) == len(ahead)
    return max(ahead) if is_line else (min(ahead) + max(ahead)) / 2


def _is_under_arrow(tile: Tile, foe: Unit) -> bool:
    """Then the arrow says whose it is, and it needs no ordinal."""
    (x, y), (across, down) = foe.tile, foe.facing
    steps = range(1, int(_steps_ahead(foe)) + 1)
    return any(tile == (x + across * step, y + down * step) for step in steps)


def draw_orders(
    dungeon: Dungeon, stage: Stage, threats: Sequence[Threat], taken: Sequence[Point]
) -> None:
    """Only where no arrow says enough, or the player points. Figures stand on the `taken` tiles."""
    canvas, attackers = dungeon.canvas, {threat.foe.tile for threat in threats}
    numbered = {threat.foe.number for threat in threats if threat.foe.goaded}
    for tile, aimed in _by_tile(threats).items():
        cell, first = dungeon.cell(tile), max(aimed, key=lambda threat: threat.is_lit)
        words = ",".join(str(t.order) for t in aimed) if aimed[1:] else first.ordinal
        ink = palette.MUTED if all(t.is_stopped for t in aimed) else palette.BRIGHT
        box = badges.top_corner(cell, tile not in attackers, len(words))
        if first.is_lit or not all(_is_under_arrow(tile, t.foe) for t in aimed):
            badges.chip(canvas, box, words, palette.INK, ink, edge=first.colour)
            numbered |= {threat.foe.number for threat in aimed}
            if all(threat.is_stopped for threat in aimed):
                badges.cross_out(canvas, box)
        if tile not in taken:
            damage = sum(threat.foe.damage for threat in aimed)
            if damage and first.is_lit and tile not in stage.pits:
                foot = badges.foot(cell).inset(cell.width / 7, 0)
                badges.chip(canvas, foot, f"hits {damage}", palette.INK, ink)
            explain_cell(canvas, cell, " ".join(_about(stage, threat) for threat in aimed))
    is_asked = any(threat.is_lit for threat in threats)
    for threat in (each for each in threats if is_asked or each.foe.number in numbered):
        box = badges.top_corner(dungeon.cell(threat.foe.tile), is_left=True)
        ink = palette.BRIGHT if threat.colour == palette.DANGER else palette.INK
        badges.chip(canvas, box, threat.ordinal, threat.colour, ink, edge=palette.BRIGHT)
        if threat.is_stopped:
            badges.cross_out(canvas, box)


def draw_pointers(dungeon: Dungeon, threats: Sequence[Threat]) -> None:
    for threat in (each for each in threats if _steps_ahead(each.foe)):
        _draw_pointer(dungeon, threat)


def _draw_pointer(dungeon: Dungeon, threat: Threat) -> None:
    """An arrowhead in the gap between the foe and the tile that it faces, clear of any health."""
    (column, row), (across, down) = threat.foe.tile, threat.foe.facing
    x, y = dungeon.centre((column + across / 2, row + down / 2 + (0.06 if down else -_WAIST)))
    for share, colour in (0.15, palette.INK), (0.115, palette.BRIGHT), (0.075, threat.colour):
        size = dungeon.side * share
        back = x - across * size * 0.6, y - down * size * 0.6
        wings = [(back[0] + s * down * size, back[1] + s * across * size) for s in (1.2, -1.2)]
        dungeon.canvas.polygon([*wings, (x + across * size, y + down * size)], colour)


def _about(stage: Stage, threat: Threat) -> str:
    name, damage = stage.foes[threat.foe.kind].name, threat.foe.damage
    return f"{name} strikes here {threat.ordinal}{f', for {damage}' if damage else ''}."
