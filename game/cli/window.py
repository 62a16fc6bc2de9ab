"""Opens the window for a command, if there is a display. Other commands never import pygame."""

from typing import TYPE_CHECKING

from game.cli.console import say
from game.storage.errors import InputError

if TYPE_CHECKING:
    from game.ui.app import Start


def show_or_say(start: "Start", noun: str) -> bool:
    """Returns False if there is no display, and the command is to print instead."""
    from game.ui import app

    if not app.has_display():
        say(f"There is no display, so the {noun} follows as text.")
        return False
    app.run(start)
    return True


def show_or_refuse(start: "Start", noun: str, advice: str) -> None:
    from game.ui import app

    if not app.has_display():
        raise InputError(f"{noun} needs a display, and there is none. {advice}")
    app.run(start)
