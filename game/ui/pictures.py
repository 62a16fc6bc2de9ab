"""Screenshots, with no display."""

import io
from pathlib import Path

import pygame

from game.core.progress import Progress
from game.core.setup import Setup
from game.storage.atomic import require_same_kind, write_atomically
from game.ui.canvas import Canvas
from game.ui.launch import prepare
from game.ui.scenes.fight import FightScene
from game.ui.scenes.scene import Stack
from game.ui.scenes.versus import VersusScene

SIZE = (1280, 720)


def require_free_for_picture(path: Path) -> None:
    require_same_kind(path, b"\x89PNG", "PNG picture")


def screenshot(setup: Setup, turn: int, size: tuple[int, int], path: Path) -> int:
    """Save a PNG of the watched fight after `turn`, or after its last, and return which."""
    stack = Stack()
    stack.push(scene := prepare(stack, setup, Progress)())
    assert isinstance(scene, FightScene | VersusScene)
    scene.skip_to(turn)
    save_picture(stack, size, path)
    plays = scene.plays if isinstance(scene, VersusScene) else [scene.play]
    return max(len(play.record.turns) for play in plays)


def save_picture(stack: Stack, size: tuple[int, int], path: Path) -> None:
    canvas, png = Canvas(pygame.Surface(size, depth=32)), io.BytesIO()
    stack.draw(canvas)
    pygame.image.save(canvas.surface, png, "screenshot.png")
    require_free_for_picture(path)
    write_atomically(path, png.getvalue())
