"""What the command line can ask of the window."""

import io
import os
from dataclasses import replace
from pathlib import Path

import pygame

from game.match.setup import Setup
from game.storage.atomic import write_atomically
from game.storage.settings import load_settings
from game.ui.canvas import Canvas
from game.ui.looks import LOOKS
from game.ui.scenes.fight import FightScene
from game.ui.scenes.loading import LoadingScene
from game.ui.scenes.menu import MenuScene
from game.ui.scenes.scene import Stack
from game.ui.window import Window

_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")


def run(setup: Setup | None) -> None:
    """Open the menu, or go straight into the fight of `setup`."""
    stack = Stack()
    stack.settings = load_settings(stack.notify)
    stack.push(MenuScene(stack, setup or Setup(next(iter(LOOKS)))))
    try:
        window = Window(stack)
        if setup:
            stack.push(LoadingScene(stack, setup, raise_errors=True))
        window.run()
    finally:
        stack.quit()
        pygame.display.quit()


def has_display() -> bool:
    """With no screen, SDL quietly draws to memory. That counts only if the user asked for it."""
    was_open = pygame.display.get_init()
    try:
        pygame.display.init()
    except pygame.error:
        return False
    driver = pygame.display.get_driver()
    if not was_open:
        pygame.display.quit()
    return bool(os.environ.get("SDL_VIDEODRIVER")) or driver not in _UNSEEN_DRIVERS


def screenshot(setup: Setup, turn: int, size: tuple[int, int], path: Path) -> None:
    """Save a PNG of the watched fight after `turn`, or after its last. Needs no display."""
    from game.ui.playthrough import Playthrough

    bot = next(iter(LOOKS[setup.mode].bots)) if setup.bot is None else setup.bot
    stack = Stack()
    play = Playthrough(replace(setup, bot=bot), stack.notify)
    while len(play.record.turns) < turn and not play.record.over:
        play.step()
    scene = FightScene(stack, play)
    scene.view.settle()
    canvas = Canvas(pygame.Surface(size, depth=32))
    scene.draw(canvas)
    png = io.BytesIO()
    pygame.image.save(canvas.surface, png, "screenshot.png")
    write_atomically(path, png.getvalue())
