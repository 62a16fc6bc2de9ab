"""The agents' settings that the workshop offers. Each is a key of `--set`, so it needs no build."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from game.core.overrides import settable


@dataclass(frozen=True)
class Knob:
    key: str
    label: str
    about: str
    stops: Sequence[float]  # The values that its slider can take, besides the scenario's own.

    def value_in(self, scenario: Any) -> float | None:
        """None is a value that the build has calibrated."""
        value: float | None = getattr(getattr(scenario, settable(scenario)[self.key]), self.key)
        return value

    def text_in(self, scenario: Any) -> str:
        return text_of(self.value_in(scenario))

    def stops_with(self, *scenarios: Any) -> list[float | None]:
        """In order, with these scenarios' own values among them."""
        own = set(map(self.value_in, scenarios))
        numbers = sorted({*self.stops, *(value for value in own if value is not None)})
        return [None, *numbers] if None in own else [*numbers]


def text_of(value: float | None) -> str:
    return "built" if value is None else f"{value:g}"


_KNOBS = (
    Knob(
        "tap_decay",
        "TAP decay",
        "What is left of your older moves in the TAP after each new one. Near 0 the ally knows "
        "only your last move. At 1 it never forgets.",
        (0.05, 0.2, 0.35, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98, 1),
    ),
    Knob(
        "epsilon",
        "Exploration ε",
        "The chance that the integrator picks at random among its candidates, and not the best. "
        "Up to 0.02, an ally with a network tries only those that it values near the best.",
        (0, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1),
    ),
    Knob(
        "step_size",
        "Step size α",
        "How fast the integrator's online weights follow the rewards of this very fight.",
        (0, 0.003, 0.01, 0.03, 0.1, 0.3, 1),
    ),
    Knob(
        "weight_limit",
        "Weight limit",
        "How far an online weight may lift or lower an action's value from what was built.",
        (0, 0.2, 0.5, 1, 2, 5, 10, 20, 50),
    ),
    Knob(
        "threshold",
        "Threshold",
        "How like a profile your moves must be, as a cosine, for the rival to use that profile. "
        "Too low and all players look the same. Too high and nobody is recognised. The build "
        "calibrates one.",
        (0.1, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99),
    ),
    Knob(
        "alert_below",
        "Alert line",
        "The rival reconsiders when its lead in health, since the last alert, falls below this.",
        (-1000, -500, -300, -200, -150, -100, -50, -25, 0),
    ),
    Knob(
        "drift",
        "Drift",
        "The share of your counted moves that cdms-plus forgets on each turn. The other rivals "
        "do not use it.",
        (0, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75),
    ),
)


def knobs_of(scenario: Any) -> list[Knob]:
    return [knob for knob in _KNOBS if knob.key in settable(scenario)]
