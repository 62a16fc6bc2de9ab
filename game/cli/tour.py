"""`tour`: the guided tour, in the window."""

from argparse import Namespace

from game.storage.errors import InputError
from game.tour.chapters import read_tour
from game.ui import app


def run(options: Namespace) -> None:
    chapters = read_tour(options.file, options.seed, options.models)
    if not app.has_display():
        raise InputError("the tour needs a display, and there is none. Run this on a desktop")
    app.run(chapters)
