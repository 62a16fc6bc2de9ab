"""Screenshots, with no display."""

from pathlib import Path

import numpy as np
import pygame
from numpy.typing import NDArray

from game.core.records.fight import AnyRecord
from game.core.setup import Setup
from game.storage.settings import Settings
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import SCREEN
from game.ui.drawing.png import write_png
from game.ui.host import WindowHost
from game.ui.launch import prepare
from game.ui.looks import LOOKS
from game.ui.scenes.fight import FightScene
from game.ui.scenes.scene import Stack
from game.ui.scenes.versus import VersusScene

SIZE = (1280, 720)


def screenshot(setup: Setup, turn: int, size: tuple[int, int], path: Path) -> int:
    """Save a PNG of the watched fight after `turn`, or after its last, and return which."""
    stack = Stack()
    stack.push(scene := prepare(stack, setup, WindowHost(stack.notify))())
    assert isinstance(scene, FightScene | VersusScene)
    scene.skip_to(turn)
    save_picture(stack, size, path)
    sessions = scene.sessions if isinstance(scene, VersusScene) else [scene.session]
    return max(len(session.record.turns) for session in sessions)


def save_picture(stack: Stack, size: tuple[int, int], path: Path) -> None:
    stack.draw(canvas := Canvas(pygame.Surface(size, depth=32)))
    write_png(canvas.surface, path)


def arena_picture(record: AnyRecord) -> NDArray[np.uint8]:
    """[row, column, colour], of its latest frame."""
    canvas = Canvas(pygame.Surface((SCREEN.width, SCREEN.height), depth=32))
    LOOKS[record.mode].view(record, Settings()).draw_arena(canvas, SCREEN)
    return np.ascontiguousarray(pygame.surfarray.array3d(canvas.surface).swapaxes(0, 1))
