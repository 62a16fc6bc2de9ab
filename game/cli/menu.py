"""No command: the menu."""

from argparse import Namespace

from game.cli.arguments import MODE_NAMES, make_parser
from game.cli.console import say
from game.ui import app


def run(options: Namespace) -> None:
    if app.has_display():
        app.run(None)
        return
    say("There is no display, so here is one match of each mode as text.")
    from game.cli import watch  # Not before now: it imports numba.

    for mode in MODE_NAMES:
        watch.run(make_parser().parse_args(["watch", mode, "--headless"]))
