"""The moonlit court: the duel's scenery, and the backdrop of the screens between fights."""

from functools import cache
from math import ceil
from random import Random

import pygame

from game.ui.drawing import lighting, palette, sprites
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import SCREEN
from game.ui.drawing.lighting import Lamp

FOREGROUND = 16  # Added below the backdrop, in the art's pixels.
_MOON = (99, 11)  # In the backdrop.
_MOONLESS = 0.5  # A picture as dim as this is to have text over it.
_SUNRISE = (215, 105, 45)
_SCREEN_SKY = 18  # With this much more sky, it has the screen's shape.


@cache
def scenery(sky: int, brightness: float = 1) -> pygame.Surface:
    """The backdrop, with more sky, flagstones that run toward the viewer, and moonlight."""
    backdrop, named = sprites.looping("stage", "backdrop", 0), palette.NAMED
    width, top = backdrop.get_width(), sky + backdrop.get_height()
    picture = pygame.Surface((width, top + FOREGROUND), depth=32)
    picture.fill(named["mortar"])
    stars = Random(1)
    for _ in range(sky * 3 // 2 * (brightness >= _MOONLESS)):
        picture.set_at((stars.randrange(width), stars.randrange(sky)), named["stone"])
    picture.blit(backdrop, (0, sky))
    if brightness < _MOONLESS:
        pygame.draw.circle(picture, named["night"], (_MOON[0], sky + _MOON[1]), 11)
    picture.fill(named["slate"], (0, top, width, FOREGROUND))
    for row in (0, 6, 14):
        picture.fill(named["mortar"], (0, top + row, width, 1))
    for across in range(-72, 73, 16):
        ends = (width / 2 + across, top), (width / 2 + 1.6 * across, top + FOREGROUND)
        pygame.draw.line(picture, named["mortar"], *ends)
    moon = Lamp((_MOON[0], sky + _MOON[1]), 46, (90, 110, 150))
    lighting.light(picture, [moon, Lamp((width / 2, top - 10), 62, (210, 200, 220))])
    picture.fill([round(255 * brightness)] * 3, special_flags=pygame.BLEND_RGB_MULT)
    return picture


@cache
def _dawn() -> pygame.Surface:
    """The moonless court, under a sky that is warmest at the top of the screen."""
    picture = scenery(_SCREEN_SKY, 0.45).copy()
    width, height = picture.get_size()
    for row in range(height):
        glow = [round(channel * (1 - row / height) ** 1.5) for channel in _SUNRISE]
        picture.fill(glow, (0, row, width, 1), special_flags=pygame.BLEND_RGB_ADD)
    return picture


def draw_night(canvas: Canvas, brightness: float = 0.45) -> None:
    """Over the whole screen, with the moon on the left. By default it is dim enough for text."""
    _cover(canvas, scenery(_SCREEN_SKY, brightness))


def draw_dawn(canvas: Canvas) -> None:
    _cover(canvas, _dawn())


def _cover(canvas: Canvas, picture: pygame.Surface) -> None:
    with canvas.clipped(SCREEN):
        zoom = ceil(SCREEN.width / picture.get_width() * canvas.scale)
        canvas.sprite(picture, SCREEN.centre, zoom, mirrored=True)
