"""`tour`: the guided tour, in the window."""

from argparse import Namespace

from game.cli.window import show_or_refuse
from game.tour.chapters import read_tour


def run(options: Namespace) -> None:
    chapters = read_tour(options.file, options.seed, options.models)
    show_or_refuse(chapters, "the tour", "Run this on a desktop")
