"""`tour`: the guided tour, in the window."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from game.cli.window import Start, show_or_refuse
from game.tour.chapters import read_tour


@dataclass(frozen=True)
class Options:
    file: Path | None
    seed: int
    models: Path | None


def run(options: Options) -> None:
    start, _ = opening(options)
    show_or_refuse(start, "the tour", "Run this on a desktop")


def opening(options: Options) -> tuple[Start, None]:
    from game.ui.tour.scene import open_tour

    return partial(open_tour, chapters=read_tour(options.file, options.seed, options.models)), None
