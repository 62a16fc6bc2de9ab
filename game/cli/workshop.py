"""`workshop`: sliders, comparisons and a look inside, in the window."""

from dataclasses import dataclass, replace
from functools import partial

from game.cli.window import show_or_refuse
from game.core.game import AnyGame
from game.core.overrides import setting_key
from game.core.players.own_class import names_a_class
from game.core.setup import Setup
from game.storage.errors import InputError
from game.workshop.state import workshop_game


@dataclass(frozen=True)
class Options:
    setup: Setup


def run(options: Options) -> None:
    from game.ui.workshop.scene import open_workshop

    start = partial(open_workshop, given=game_to_look_into(options.setup), raise_errors=True)
    show_or_refuse(start, "the workshop", "In a terminal, use `inspect`, and `evaluate` with --set")


def game_to_look_into(setup: Setup) -> AnyGame:
    if names_a_class(setup.agent or "") or ".py:" in (setup.bot or "").lower():
        raise InputError(
            "only the game's own agents can be looked into; to measure yours, use `evaluate`"
        )
    overrides = {setting_key(key): value for key, value in setup.overrides.items()}
    return workshop_game(replace(setup, overrides=overrides))
