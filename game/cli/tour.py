"""`tour`: the guided tour, in the window."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from game.cli.window import show_or_refuse
from game.tour.chapters import read_tour


@dataclass(frozen=True)
class Options:
    file: Path | None
    seed: int
    models: Path | None


def run(options: Options) -> None:
    from game.ui.tour.scene import open_tour

    chapters = read_tour(options.file, options.seed, options.models)
    show_or_refuse(partial(open_tour, chapters=chapters), "the tour", "Run this on a desktop")
