"""`workshop`: sliders, comparisons and a look inside, in the window."""

from argparse import Namespace

from game.cli.setups import condition_from
from game.cli.window import show_or_refuse
from game.modes import MODES, mode_of


def run(options: Namespace) -> None:
    if options.mode is None:
        options.mode = mode_of(options.scenario).family if options.scenario else next(iter(MODES))
    condition = condition_from(options)
    advice = "In a terminal, use `inspect`, and `evaluate` with --set"
    show_or_refuse(condition, "the workshop", advice)
