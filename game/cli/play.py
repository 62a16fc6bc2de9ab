"""`play`: a person in the window."""

import secrets
from argparse import Namespace

from game.cli import expedition
from game.cli.setups import opening_from
from game.cli.window import show_or_refuse
from game.core.records.replay import EXPEDITION
from game.core.setup import DEFAULT_PLAYER


def run(options: Namespace) -> None:
    options.player = DEFAULT_PLAYER if options.player is None else options.player
    seed = secrets.randbelow(10**9) if options.seed is None else options.seed
    if options.mode == EXPEDITION:
        expedition.play(options, seed)
        return
    options.seed = seed
    opening = opening_from(options)  # Bad input is reported before a window opens.
    advice = f"Run this on a desktop, or see a match as text with `watch {options.mode} --headless`"
    show_or_refuse(opening.setup, "playing", advice)
