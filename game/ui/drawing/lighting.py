"""Light and shadow for pixel art. All of it is worked out at the art's size, and then kept."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import pygame

from ai.arrays import Floats
from game.ui.drawing import palette, sprites
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import Point
from game.ui.drawing.palette import Colour

_AMBIENT = (0.72, 0.72, 0.88)
_STEPS = 10  # Light falls off in bands, as it would if it were drawn by hand.
_GLOW = 0.26


class Lamp(NamedTuple):
    at: Point  # In the art's pixels, as is the radius.
    radius: float
    colour: Colour


def light(picture: pygame.Surface, lamps: Sequence[Lamp]) -> None:
    """Dim the picture, except near the lamps."""
    gain = np.array(_AMBIENT) + sum(_shine(picture.get_size(), lamp) for lamp in lamps)
    lit = pygame.surfarray.array3d(picture) * gain
    pygame.surfarray.blit_array(picture, lit.clip(0, 255).astype(np.uint8))


def add_glow(canvas: Canvas, at: Point, colour: Colour, radius: float, zoom: float) -> None:
    """Brighten what has been drawn around `at`. The radius is in the art's pixels."""
    glow = sprites.enlarged(_glow(colour, round(radius)), zoom)
    place = glow.get_rect(center=canvas.pixel(at))
    canvas.surface.blit(glow, place, special_flags=pygame.BLEND_RGB_ADD)


@cache
def shadow(width: int) -> pygame.Surface:
    image = pygame.Surface((width, max(4, width // 4)), pygame.SRCALPHA)
    pygame.draw.ellipse(image, (*palette.INK, 120), image.get_rect())
    return image


@lru_cache(maxsize=32)
def _glow(colour: Colour, radius: int) -> pygame.Surface:
    size = 2 * radius, 2 * radius
    shine = 255 * _GLOW * _shine(size, Lamp((radius, radius), radius, colour))
    image = pygame.Surface(size, depth=32)
    pygame.surfarray.blit_array(image, shine.astype(np.uint8))
    return image


def _shine(size: tuple[int, int], lamp: Lamp) -> Floats:
    """[x, y, channel], from 0 to 1."""
    x, y = np.indices(size) + 0.5
    nearness = (1 - np.hypot(x - lamp.at[0], y - lamp.at[1]) / lamp.radius).clip(0)
    banded = np.floor(nearness * _STEPS) / _STEPS
    return banded[..., None] * np.array(lamp.colour) / 255
