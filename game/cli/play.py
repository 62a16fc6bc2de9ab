"""`play`: a person in the window."""

import secrets
from argparse import Namespace

from game.cli import expedition
from game.cli.setups import opening_from
from game.core.replay import EXPEDITION
from game.core.setup import DEFAULT_PLAYER
from game.storage.errors import InputError
from game.ui import app


def run(options: Namespace) -> None:
    options.player = DEFAULT_PLAYER if options.player is None else options.player
    seed = secrets.randbelow(10**9) if options.seed is None else options.seed
    if options.mode == EXPEDITION:
        expedition.play(options, seed)
        return
    options.seed = seed
    opening = opening_from(options)  # Bad input is reported before a window opens.
    if not app.has_display():
        raise InputError(
            "playing needs a display, and there is none. Run this on a desktop, or see a match "
            f"as text with `watch {options.mode} --headless`"
        )
    app.run(opening.setup)
