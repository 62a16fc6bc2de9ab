"""`workshop`: sliders, comparisons and a look inside, in the window."""

from argparse import Namespace

from game.cli.setups import condition_from
from game.modes import MODES, mode_of
from game.storage.errors import InputError
from game.ui import app


def run(options: Namespace) -> None:
    if options.mode is None:
        options.mode = mode_of(options.scenario).family if options.scenario else next(iter(MODES))
    condition = condition_from(options)
    if not app.has_display():
        raise InputError(
            "the workshop needs a display, and there is none. In a terminal, use `inspect`, and "
            "`evaluate` with --set"
        )
    app.run(condition)
