"""Opens the window for a command, if there is a display. Other commands never import pygame."""

from collections.abc import Callable
from typing import Any

from game.cli.console import say
from game.core.setup import Setup
from game.storage.errors import InputError

Start = Callable[[Any], object]  # Opens a scene, on the window's stack.


def show(start: Start | None, setup: Setup | None = None) -> bool:
    """Returns False if there is no display."""
    from game.ui import app

    if has_display := app.has_display():
        app.run(start, setup)
    return has_display


def show_or_say(start: Start, noun: str, setup: Setup | None = None) -> bool:
    """Returns False if the command is to print instead."""
    if not (is_shown := show(start, setup)):
        say(f"There is no display, so the {noun} follows as text.")
    return is_shown


def show_or_refuse(start: Start, noun: str, advice: str, setup: Setup | None = None) -> None:
    if not show(start, setup):
        raise InputError(f"{noun} needs a display, and there is none. {advice}")
