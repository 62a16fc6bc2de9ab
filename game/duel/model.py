"""All that build_model learns for the duel, its stored form and its fingerprints."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ai.arrays import Floats
from ai.cdms.matching import EVEN, StockProfiles
from ai.cdms.profile import Profile
from ai.mdp.action_values import ActionValues
from game.core.agent import required
from game.core.models.fingerprints import as_released, fingerprint, mechanics
from game.core.players.bots import compile_bot
from game.duel.counters.counter import Counter
from game.duel.equilibrium import Equilibrium
from game.duel.rules.bots import Bot
from game.duel.rules.turn import RULES_VERSION
from game.duel.scenario import DuelScenario
from game.storage.model_file import Arrays, checked

GENERALIST, REPLY, EQUILIBRIUM = "generalist", "reply", "equilibrium"
_IGNORED = (
    *("version", "name", "about", "rival_name", "online", "verb", "scripts"),
    *("rival", "healths", "difficulties", "weapon_bonus", "weapon", "knows"),
)
_RELEASED = {
    "DuelScenario": "mode health start_energy most_energy distances start_distance fatigue_from "
    "fatigue turn_limit actions statuses learning",
    "Action": "style energy damage beats counter move heal inflicts grants cures",
    "Status": "turns drain boost",
    "Learning": "steps_per_style discount window",
}


def policy_names(scenario: DuelScenario) -> list[str]:
    return [GENERALIST, *(f"anti-{style}" for style in scenario.styles)]


def system_names(scenario: DuelScenario) -> list[str]:
    return [*scenario.script_files, *policy_names(scenario)]


@dataclass(frozen=True)
class DuelModel:
    policies: dict[str, ActionValues]
    features: Floats  # [style, class]: how generated players of each style act.
    rates: Floats  # [style, system]: performance per turn against them.
    threshold: float
    equilibrium: Equilibrium | None  # None in a model from version 0.1.
    counters: tuple[Counter, ...] = ()  # To one player, the oldest first. They are stored apart.

    def stock_profiles(self, scenario: DuelScenario) -> StockProfiles:
        """The reply and the equilibrium start even, and only alerts move their weights."""
        systems, stock = system_names(scenario), []
        for style, features, rates in zip(scenario.styles, self.features, self.rates, strict=True):
            weights = dict(zip(systems, (EVEN + rates).tolist(), strict=True))
            stock.append(Profile(style, features, weights | {REPLY: EVEN, EQUILIBRIUM: EVEN}))
        chosen = scenario.online.threshold
        return StockProfiles(stock, self.threshold if chosen is None else chosen)

    def to_arrays(self) -> Arrays:
        arrays: dict[str, Any] = {
            "features": self.features,
            "rates": self.rates,
            "threshold": np.array(self.threshold),
            **required(self.equilibrium).to_arrays(),
        }
        for number, values in enumerate(self.policies.values()):
            arrays |= values.to_arrays(f"policy{number}")
        return arrays

    @classmethod
    def from_arrays(cls, scenario: DuelScenario, arrays: Arrays) -> "DuelModel":
        styles, systems = len(scenario.styles), len(system_names(scenario))
        features = checked(arrays, "features", "f", (styles, styles))
        if features.min() < 0 or features.sum(axis=1).min() == 0:
            raise ValueError("a stock profile has no features")
        return cls(
            {
                name: ActionValues.from_arrays(arrays, f"policy{number}", len(scenario.actions))
                for number, name in enumerate(policy_names(scenario))
            },
            features,
            checked(arrays, "rates", "f", (styles, systems)),
            float(checked(arrays, "threshold", "f", ())),
            Equilibrium.from_arrays(scenario, arrays),
        )


def fingerprints(scenario: DuelScenario) -> list[str]:
    files = list(scenario.script_files.values())
    found = [fingerprint([RULES_VERSION, mechanics([scenario, *files], _IGNORED)])]
    if released := as_released(scenario, _IGNORED, _RELEASED):
        scripts = [np.asarray(compile_bot(file, scenario.vocabulary, Bot)) for file in files]
        packed = [each.astype(each.dtype.newbyteorder("<")).tobytes().hex() for each in scripts]
        found.append(fingerprint([RULES_VERSION, released, packed]))
    return found
