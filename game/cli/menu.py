"""No command: the menu."""

from dataclasses import dataclass

from game.cli import watch
from game.cli.console import say
from game.cli.window import show
from game.core.setup import DEFAULT_BOT, Setup
from game.modes import TYPED_NAMES


@dataclass(frozen=True)
class Options:
    """It has none."""


def run(options: Options) -> None:
    if not show(None):
        say("There is no display, so here is one match of each mode as text.")
        for mode in TYPED_NAMES:
            watch.run(watch.Options(Setup(mode, bot=DEFAULT_BOT), headless=True))
