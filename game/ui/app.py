"""What the command line can ask of the window."""

import os
import secrets
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import pygame

from game.core.records.replay import Replay
from game.core.setup import Setup
from game.storage.errors import InputWarning
from game.storage.settings import load_settings
from game.tour.chapters import Chapter
from game.ui import launch
from game.ui.display import start_display
from game.ui.expedition.journey import Departure
from game.ui.expedition.start import open_from_command
from game.ui.looks import LOOKS
from game.ui.scenes.menu import MenuScene
from game.ui.scenes.replay import ReplayScene
from game.ui.scenes.scene import Stack
from game.ui.tour.scene import open_tour
from game.ui.window import Window
from game.ui.workshop.scene import open_workshop
from game.workshop.condition import Condition

_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")

Start = Setup | Departure | Replay | Condition | list[Chapter]


def run(opening: Start | None) -> None:
    """Open the menu, or go straight to a fight, a run, a replay, the workshop or a tour."""
    stack = Stack()
    stack.settings = load_settings(stack.notify)
    fresh = Setup(next(iter(LOOKS)), seed=secrets.randbelow(10**9))
    if isinstance(opening, Departure):
        fresh = replace(fresh, player=opening.player, models=opening.run.cast.models)
    stack.push(menu := MenuScene(stack, opening if isinstance(opening, Setup) else fresh))
    show_warning = warnings.showwarning
    warnings.showwarning = partial(_notice_warning, stack, show_warning)
    try:
        window = Window(stack)
        if isinstance(opening, Setup):
            launch.fight(stack, opening, raise_errors=True)
        elif isinstance(opening, Departure):
            open_from_command(stack, opening)
        elif isinstance(opening, Condition):
            open_workshop(stack, opening, raise_errors=True)
        elif isinstance(opening, list):
            open_tour(stack, opening)
        elif opening:
            stack.push(ReplayScene(stack, opening.rounds))
        else:
            menu.suggest_lesson()
        window.run()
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
