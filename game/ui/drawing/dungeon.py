"""The room: where each tile lies on the canvas, and the floor and walls."""

from functools import lru_cache
from math import ceil, sin

import pygame

from game.core.records.fight import Tile
from game.ui.drawing import lighting, palette, sprites
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import Box, Point
from game.ui.drawing.sprites import TILE

_WALL = 0.75  # The least of the back wall that shows, in tiles.
_WIDEST = 1.35  # About the most that a figure takes, in tiles.
_MOTES = 14
_HAZE = (180, 215, 235)  # How much of a wall is lost in the dark, out of 255, by its depth.
_TORCHLIGHT = (255, 170, 90)


class Dungeon:
    def __init__(self, canvas: Canvas, box: Box, size: Tile, tiles: str, shake: float = 0) -> None:
        """`tiles` names the sheet that it is drawn from."""
        self.canvas, self.box, self.size, self._tiles = canvas, box, size, tiles
        columns, rows = size
        # A whole zoom keeps the art's pixels square, but a small picture needs all the room.
        pixels = max(1, int(min(box.width / columns, box.height / (rows + _WALL)) * canvas.scale))
        self.zoom = pixels // TILE if pixels >= 3 * TILE else pixels / TILE
        self.side = self.zoom * TILE / canvas.scale
        self._left = box.centre[0] - self.side * columns / 2 + shake
        self._top = box.centre[1] - self.side * (rows - _WALL) / 2

    def unshaken(self) -> "Dungeon":
        return Dungeon(self.canvas, self.box, self.size, self._tiles)

    def cell(self, tile: Point) -> Box:
        side = self.side
        return Box(self._left + tile[0] * side, self._top + tile[1] * side, side, side)

    def centre(self, tile: Point) -> Point:
        return self.cell(tile).centre

    def stand(self, image: pygame.Surface, tile: Point, mirrored: bool = False) -> None:
        """Draw a figure with its feet on the tile, however tall it is."""
        rise = (self.extent(image)[1] - 1) / 2
        at = self.centre((tile[0], tile[1] - rise))
        self.canvas.sprite(image, at, self._zoom_for(image), mirrored)

    def extent(self, image: pygame.Surface) -> Point:
        """A figure's size in tiles."""
        scale = self._zoom_for(image) / self.zoom / TILE
        return image.get_width() * scale, image.get_height() * scale

    def _zoom_for(self, image: pygame.Surface) -> float:
        """A wide figure is drawn smaller, to leave its neighbours clear."""
        zoom = min(self.zoom, self.zoom * _WIDEST * TILE / image.get_width())
        return round(zoom) if self.zoom >= 3 else zoom

    def draw(self, clock: float) -> None:
        columns, rows = self.size
        spare = max(self.box.width - columns * self.side, self.box.height - rows * self.side)
        walls = ceil(spare / self.side / 2) + 1
        room = _room(self._tiles, self.size, walls, self.zoom)
        self.canvas.surface.blit(room, self.canvas.rect(self.cell((-walls, -walls))))
        for number, place in enumerate(_torches(self.size)):
            self.stand(sprites.looping(self._tiles, "torch", clock * 5 + number), place)

    def glow(self, place: Point, colour: palette.Colour, radius: float) -> None:
        """Light on the floor around a place. The radius is in tiles."""
        lighting.add_glow(self.canvas, self.centre(place), colour, radius * TILE, self.zoom)

    def shadow(self, place: Point, width: float) -> None:
        """Under the feet of a figure that is so many tiles wide."""
        at = self.centre((place[0], place[1] + 0.42))
        self.canvas.sprite(lighting.shadow(round(width * TILE * 0.85)), at, self.zoom)

    def motes(self, clock: float, colour: palette.Colour) -> None:
        """Specks that drift upward."""
        (columns, rows), size = self.size, self.side / TILE
        for mote in range(_MOTES):
            x = (mote * 0.618 % 1) * columns + 0.2 * sin(clock + mote)
            y = (mote * 0.37 - clock * (0.012 + 0.004 * (mote % 3))) % 1 * rows
            self.canvas.fill(self.cell((x, y))._replace(width=size, height=size), colour)


def _torches(size: Tile) -> list[Point]:
    """On the side walls."""
    columns, rows = size
    heights = [(rows - 1) / 2 + step for step in ((-2, 2) if rows > 5 else (-0.5,))]
    return [(x, y) for x in (-0.85, columns - 0.15) for y in heights]


@lru_cache(maxsize=2)
def _room(tiles: str, size: Tile, walls: int, zoom: float) -> pygame.Surface:
    """It is lit at the art's own size, so that the light has the same pixels."""
    columns, rows = size
    across, down = columns + 2 * walls, rows + 2 * walls
    room = pygame.Surface((across * TILE, down * TILE), depth=32)
    room.fill(palette.BACKGROUND)
    for row in range(-walls, rows + walls):
        for column in range(-walls, columns + walls):
            depth = max(-column, column - columns + 1, -row, row - rows + 1)
            variant = (column * 7 + row * 13 + column * row) % 11
            image = sprites.looping(tiles, "wall" if depth > 0 else "floor", variant)
            area = room.blit(image, ((column + walls) * TILE, (row + walls) * TILE))
            if depth > 0:
                room.blit(_haze(_HAZE[min(depth, len(_HAZE)) - 1]), area)
    floor = pygame.Rect(walls * TILE, walls * TILE, columns * TILE, rows * TILE)
    pygame.draw.rect(room, palette.INK, floor.inflate(4, 4), 2)
    pygame.draw.rect(room, palette.EDGE, floor.inflate(2, 2), 1)
    for height in (2, 5):  # The back wall's shadow.
        strip = walls * TILE, walls * TILE, columns * TILE, height
        room.fill((185, 185, 200), strip, pygame.BLEND_RGB_MULT)

    def lamp(place: Point, radius: float, colour: palette.Colour) -> lighting.Lamp:
        at = (place[0] + walls + 0.5) * TILE, (place[1] + walls + 0.5) * TILE
        return lighting.Lamp(at, radius * TILE, colour)

    middle = lamp(((columns - 1) / 2, (rows - 1) / 2), 0.62 * max(size), (125, 120, 125))
    lighting.light(room, [middle, *(lamp(at, 4, _TORCHLIGHT) for at in _torches(size))])
    side = round(zoom * TILE)
    return pygame.transform.scale(room, (across * side, down * side))


def _haze(opacity: int) -> pygame.Surface:
    tile = pygame.Surface((TILE, TILE), pygame.SRCALPHA)
    tile.fill((*palette.BACKGROUND, opacity))
    return tile


@lru_cache(maxsize=16)
def hatching(opacity: float) -> pygame.Surface:
    """Stripes, so that colour is not the only warning."""
    tile = pygame.Surface((TILE, TILE), pygame.SRCALPHA)
    tile.fill((*palette.DANGER, round(255 * opacity)))
    for x in range(TILE):
        for y in range(-x % 8, TILE, 8):
            tile.set_at((x, y), (*palette.DANGER, 230))
    return tile
