"""What the workshop's pages share: two conditions with one bot, and the fights played for them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from game.workshop.condition import Condition
from game.workshop.knobs import Knob, knobs_of
from game.workshop.mixed_bot import MixedBot
from game.workshop.model_cache import ModelCache
from game.workshop.modes import parts_of

A, B = range(2)
FIGHTS = 2000  # In a tally.

Pair = tuple[Condition, Condition]


def first_pair(given: Condition) -> Pair:
    """B differs from A in its agent alone. A player who needs a weapon gets one of their class."""
    parts, scenario = parts_of(given.mode), given.opening.scenario
    usual = given.bot.weights if given.bot else {}
    weapons = sorted(
        parts.weapons(scenario), key=lambda name: scenario.relics[name].style not in usual
    )
    a = given.with_setup(agent=given.opening.agent.name, relics=[*weapons[:1], *given.setup.relics])
    other = given.mode.agents[0].name if a.setup.agent == parts.baseline else parts.baseline
    return a, a.with_setup(agent=other)


class WorkshopState:
    """Each `with_` method gives a pair, which counts once it is assigned to `pair`."""

    def __init__(self, given: Condition) -> None:
        self.models = ModelCache()
        self.pair = self.first = first_pair(given)
        self.weapons: Sequence[str] = parts_of(given.mode).weapons(given.opening.scenario)
        self.turn = 0  # The turns played of the fight that is being watched or looked into.

    @property
    def a(self) -> Condition:
        return self.pair[A]

    @property
    def bot(self) -> MixedBot:
        assert self.a.bot is not None
        return self.a.bot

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
        bot = replace(self.bot, **changes)
        return replace(self.pair[A], bot=bot), replace(self.pair[B], bot=bot)


def differences(a: Condition, b: Condition) -> dict[str, tuple[str, str]]:
    """Each setting in which they differ, with its value in each."""
    settings = {"Agent": (a.opening.agent.name, b.opening.agent.name)} | {
        knob.label: (knob.text_in(a.opening.scenario), knob.text_in(b.opening.scenario))
        for knob in knobs_of(a.written)
    }
    return {name: values for name, values in settings.items() if values[A] != values[B]}
