"""All that build_model learns for the boss fight, and its stored form."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ai.arrays import Floats, Ints
from ai.implant.advisers import StancePolicy
from ai.implant.pomdp import POMDPSolution
from ai.mdp.action_values import ActionValues
from game.boss.agents.script import SETTINGS
from game.boss.rules.feature_table import context_count
from game.boss.scenario import BossScenario
from game.storage.model_file import Arrays, checked

TUNED = ("implant", "implant-tap", "implant-plus")


@dataclass(frozen=True)
class BossModel:
    pooled: ActionValues  # The MDP, learned beside partners of every style.
    by_style: tuple[ActionValues, ...]
    likelihood: Floats  # Of `ai.implant.belief.PlayerModel`.
    stances: StancePolicy
    tolerances: dict[str, float]  # For the optimal sets of each of TUNED.
    script: Ints

    def to_arrays(self) -> Arrays:
        arrays: dict[str, Any] = self.pooled.to_arrays("pooled")
        for style, values in enumerate(self.by_style):
            arrays |= values.to_arrays(f"style{style}")
        return arrays | {
            "likelihood": self.likelihood,
            "stances": self.stances.stances,
            "pomdp.vectors": self.stances.solution.vectors,
            "pomdp.actions": self.stances.solution.actions,
            "tolerances": np.array([self.tolerances[name] for name in TUNED]),
            "script": self.script,
        }

    @classmethod
    def from_arrays(cls, scenario: BossScenario, arrays: Arrays) -> "BossModel":
        actions, styles = len(scenario.abilities), len(scenario.styles)
        likelihood = checked(
            arrays, "likelihood", "f", (styles + 1, context_count(scenario), actions)
        )
        stances = checked(arrays, "stances", "b", (None, actions))
        vectors = checked(arrays, "pomdp.vectors", "f", (None, styles))
        picks = checked(arrays, "pomdp.actions", "i", (len(vectors),))
        tolerances = checked(arrays, "tolerances", "f", (len(TUNED),))
        if likelihood.min() <= 0 or min(picks.min(), tolerances.min()) < 0:
            raise ValueError("a likelihood, stance or tolerance is below its range")
        if picks.max() >= len(stances):
            raise ValueError("the POMDP picks a stance that does not exist")
        return cls(
            ActionValues.from_arrays(arrays, "pooled", actions),
            tuple(ActionValues.from_arrays(arrays, f"style{s}", actions) for s in range(styles)),
            likelihood,
            StancePolicy(stances, POMDPSolution(vectors, picks)),
            dict(zip(TUNED, tolerances.tolist(), strict=True)),
            checked(arrays, "script", "i", (len(SETTINGS),)),
        )
