"""Writes a picture as a PNG file."""

import io
from pathlib import Path

import pygame

from game.storage.atomic import require_free_for_picture, write_atomically


def write_png(picture: pygame.Surface, path: Path) -> None:
    pygame.image.save(picture, png := io.BytesIO(), "picture.png")
    require_free_for_picture(path)
    write_atomically(path, png.getvalue())
