"""The room: where each tile lies on the canvas, and the floor and walls."""

from functools import lru_cache
from math import ceil

import pygame

from game.boss.records.turns import Tile
from game.ui import palette, sprites
from game.ui.canvas import Canvas
from game.ui.geometry import Box, Point
from game.ui.sprites import TILE


class Dungeon:
    def __init__(self, canvas: Canvas, box: Box, size: Tile, tiles: str, shake: float = 0) -> None:
        """`tiles` names the sheet that it is drawn from."""
        self.canvas, self.box, self.size, self._tiles = canvas, box, size, tiles
        columns, rows = size
        # The extra row is the back wall. A whole zoom keeps the art's pixels square, but a small
        # picture needs all the room that there is.
        pixels = max(1, int(min(box.width / columns, box.height / (rows + 1)) * canvas.scale))
        self.zoom = pixels // TILE if pixels >= 3 * TILE else pixels / TILE
        self.side = self.zoom * TILE / canvas.scale
        self._left = box.centre[0] - self.side * columns / 2 + shake
        self._top = box.centre[1] - self.side * (rows - 1) / 2

    def cell(self, tile: Point) -> Box:
        side = self.side
        return Box(self._left + tile[0] * side, self._top + tile[1] * side, side, side)

    def centre(self, tile: Point) -> Point:
        return self.cell(tile).centre

    def stand(self, image: pygame.Surface, tile: Point, mirrored: bool = False) -> None:
        """Draw a figure with its feet on the tile, however tall it is."""
        rise = (image.get_height() / TILE - 1) / 2
        self.canvas.sprite(image, self.centre((tile[0], tile[1] - rise)), self.zoom, mirrored)

    def draw(self, clock: float) -> None:
        columns, rows = self.size
        spare = max(self.box.width - columns * self.side, self.box.height - rows * self.side)
        walls = ceil(spare / self.side / 2) + 1
        room = _room(self._tiles, self.size, walls, self.zoom)
        self.canvas.surface.blit(room, self.canvas.rect(self.cell((-walls, -walls))))
        for column in range(columns):
            from_edge = min(column, columns - 1 - column)
            if from_edge % 3 == 1:
                kind = "torch" if from_edge % 2 else "banner"
                self.stand(sprites.looping(self._tiles, kind, clock * 5 + column), (column, -1))


@lru_cache(maxsize=2)
def _room(tiles: str, size: Tile, walls: int, zoom: float) -> pygame.Surface:
    (columns, rows), side = size, round(zoom * TILE)
    room = pygame.Surface(((columns + 2 * walls) * side, (rows + 2 * walls) * side), depth=32)
    room.fill(palette.BACKGROUND)
    for row in range(-walls, rows + walls):
        for column in range(-walls, columns + walls):
            depth = max(-column, column - columns + 1, -row, row - rows + 1)
            variant = (column * 7 + row * 13 + column * row) % 11
            image = sprites.looping(tiles, "wall" if depth > 0 else "floor", variant)
            place = (column + walls) * side, (row + walls) * side
            area = room.blit(sprites.enlarged(image, zoom), place)
            if depth > 0 and (row, depth) != (-1, 1):  # Only the back wall catches the light.
                room.fill((150, 150, 165), area, pygame.BLEND_RGB_MULT)
    return room
