"""`play`: a person in the window."""

from dataclasses import dataclass
from functools import partial

from game.cli.setups import checked_game, checked_run, menu_setup
from game.cli.window import Start, show_or_refuse
from game.core.records.replay import EXPEDITION
from game.core.setup import Setup


@dataclass(frozen=True)
class Options:
    setup: Setup
    seed: int | None  # As it was given. The setup has a fresh one in place of None.


def run(options: Options) -> None:
    mode, (start, setup) = options.setup.mode, opening(options)
    noun = "a run" if mode == EXPEDITION else "a match"
    advice = f"Run this on a desktop, or see {noun} as text with `watch {mode} --headless`"
    show_or_refuse(start, "playing", advice, setup)


def opening(options: Options) -> tuple[Start, Setup]:
    from game.ui import launch
    from game.ui.expedition.start import open_from_command

    if (setup := options.setup).mode != EXPEDITION:
        setup = checked_game(setup).setup
        return partial(launch.fight, setup=setup, raise_errors=True), setup
    # With nothing said of the run, the player's saved one is offered first.
    is_new = options.seed is not None or bool(setup.difficulty or setup.scenario)
    is_new |= setup.level > 1 or setup.daily is not None
    new_run = checked_run(setup)
    return partial(open_from_command, run=new_run, is_new=is_new), menu_setup(new_run)
