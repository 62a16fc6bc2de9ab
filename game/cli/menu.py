"""No command: the menu."""

from argparse import Namespace

from game.cli import watch
from game.cli.arguments import make_parser
from game.cli.console import say
from game.modes import MODES
from game.ui import app


def run(options: Namespace) -> None:
    if app.has_display():
        app.run(None)
        return
    say("There is no display, so here is one match of each mode as text.")
    for mode in MODES:
        watch.run(make_parser().parse_args(["watch", mode, "--headless"]))
