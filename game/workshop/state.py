"""What the workshop's pages share: two games with one bot, and the fights played for them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from game.core.compare.measures import SCORE, WINS
from game.core.compare.model_cache import ModelCache
from game.core.compare.tally import Tally
from game.core.game import AnyGame
from game.core.players.mixed_bot import MixedBot
from game.core.setup import Setup
from game.modes import game_for
from game.workshop.knobs import Knob, knobs_of
from game.workshop.modes import PARTS

A, B = range(2)
FIGHTS = 2000  # In a tally.

Pair = tuple[AnyGame, AnyGame]


def workshop_game(setup: Setup) -> AnyGame:
    """It touches no save. Its bot is the setup's, or else a mixed one that fits the scenario."""
    game = game_for(replace(setup, player=None, record=None, guest=True))
    return game if setup.bot else game.with_setup(mixed_bot=MixedBot.usual(game.written))


def first_pair(given: AnyGame) -> Pair:
    """B differs from A in its agent alone. A player who needs a weapon gets one of their class."""
    parts, scenario = PARTS[given.mode.name], given.scenario
    usual = given.setup.mixed_bot.weights if given.setup.mixed_bot else {}
    weapons = sorted(
        parts.weapons(scenario), key=lambda name: scenario.relics[name].style not in usual
    )
    a = given.with_setup(agent=given.agent.name, relics=[*weapons[:1], *given.setup.relics])
    other = given.mode.agents[0].name if a.setup.agent == parts.baseline else parts.baseline
    return a, a.with_setup(agent=other)


class WorkshopState:
    """Each `with_` method gives a pair, which counts once it is assigned to `pair`."""

    def __init__(self, given: AnyGame) -> None:
        self.models = ModelCache()
        self.pair = self.first = first_pair(given)
        self.weapons: Sequence[str] = PARTS[given.mode.name].weapons(given.scenario)
        self.turn = 0  # The turns played of the fight that is being watched or looked into.

    @property
    def a(self) -> AnyGame:
        return self.pair[A]

    @property
    def bot(self) -> MixedBot:
        assert self.a.setup.mixed_bot is not None
        return self.a.setup.mixed_bot

    def tally(self, *games: AnyGame) -> Tally:
        return Tally(self.models, games, [WINS, SCORE], FIGHTS)

    def with_side(self, side: int, **changes: Any) -> Pair:
        a, b = self.pair
        return (a, b.with_setup(**changes)) if side == B else (a.with_setup(**changes), b)

    def with_knob(self, side: int, knob: Knob, value: float | None) -> Pair:
        overrides = self.pair[side].setup.overrides
        text = "none" if value is None else str(value)
        return self.with_side(side, overrides={**overrides, knob.key: text})

    def with_both(self, **changes: Any) -> Pair:
        return self.pair[A].with_setup(**changes), self.pair[B].with_setup(**changes)

    def with_bot(self, **changes: Any) -> Pair:
        return self.with_both(mixed_bot=replace(self.bot, **changes))


def differences(a: AnyGame, b: AnyGame) -> dict[str, tuple[str, str]]:
    """Each setting in which they differ, with its value in each."""
    settings = {"Agent": (a.agent.name, b.agent.name)} | {
        knob.label: (knob.text_in(a.scenario), knob.text_in(b.scenario))
        for knob in knobs_of(a.written)
    }
    return {name: values for name, values in settings.items() if values[A] != values[B]}
