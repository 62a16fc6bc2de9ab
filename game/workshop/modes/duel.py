"""The duel in the workshop."""

from typing import Any

from game.duel.scenario import DuelScenario
from game.workshop.modes.parts import Parts, Shares, evenly, with_noise


class DuelParts(Parts):
    baseline = "generalist"

    def bot_keys(self, scenario: DuelScenario, mix: Shares, noise: float) -> dict[str, Any]:
        classes = {name: action.style for name, action in scenario.actions.items()}
        return {"weights": with_noise(evenly(classes, mix), list(classes), noise)}


PARTS = DuelParts()
