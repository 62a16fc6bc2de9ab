"""What the command line can ask of the window."""

import gc
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import pygame

from game.core.setup import Setup, fresh_seed
from game.modes import TYPED_NAMES
from game.storage.errors import InputWarning
from game.storage.settings import load_settings
from game.ui.display import start_display
from game.ui.platform import Platform
from game.ui.scenes.menu import MenuScene
from game.ui.scenes.scene import Stack
from game.ui.window import Window

_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")


def run(start: Callable[[Stack], object] | None = None, setup: Setup | None = None) -> None:
    with opened(start, setup, Platform()) as window:
        window.run()


@contextmanager
def opened(
    start: Callable[[Stack], object] | None, setup: Setup | None, platform: Platform
) -> Iterator[Window]:
    """Open the menu, which takes its choices from `setup`, and whatever `start` puts above it."""
    stack = Stack(platform)
    stack.settings = load_settings(stack.notify)
    stack.push(MenuScene(stack, setup or Setup(TYPED_NAMES[0], seed=fresh_seed())))
    show_warning = warnings.showwarning
    warnings.showwarning = partial(_notice_warning, stack, show_warning)
    try:
        window = Window(stack)
        gc.freeze()  # Or a collection would walk through every module, and drop frames.
        if start:
            start(stack)
        yield window
    finally:
        warnings.showwarning = show_warning
        stack.quit()
        pygame.display.quit()
        for notice in stack.notices:  # There was no time to read these.
            with suppress(OSError):  # The terminal may have closed.
                print(notice, file=sys.stderr)


def _notice_warning(
    stack: Stack, show: Callable[..., None], warning: Warning | str, *where: Any, **more: Any
) -> None:
    """Someone who started a fight from the menu is not looking at the terminal."""
    if isinstance(warning, InputWarning):
        stack.notify(str(warning))
    else:
        show(warning, *where, **more)


def has_display() -> bool:
    """With no screen, SDL quietly draws to memory. That counts only if the user asked for it."""
    try:
        driver = start_display()
    except pygame.error:
        return False
    return bool(os.environ.get("SDL_VIDEODRIVER")) or driver not in _UNSEEN_DRIVERS
