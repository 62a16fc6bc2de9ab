"""A fight's arena as an array of pixels, with no window."""

import numpy as np
import pygame
from numpy.typing import NDArray

from game.core.records import AnyRecord
from game.storage.settings import Settings
from game.ui.canvas import Canvas
from game.ui.geometry import SCREEN
from game.ui.looks import LOOKS


def arena_picture(record: AnyRecord) -> NDArray[np.uint8]:
    """[row, column, colour], of its latest frame."""
    canvas = Canvas(pygame.Surface((SCREEN.width, SCREEN.height), depth=32))
    LOOKS[record.mode].view(record, Settings()).draw_arena(canvas, SCREEN)
    return np.ascontiguousarray(pygame.surfarray.array3d(canvas.surface).swapaxes(0, 1))
