"""All that build_model learns for the boss fight, and its stored form."""

from dataclasses import dataclass, replace

import numpy as np

from ai.arrays import Floats, Ints
from ai.implant.advisers import StancePolicy
from ai.implant.pomdp import POMDPSolution
from ai.mdp.action_values import ActionValues
from ai.values.network import ValueNetwork
from game.boss.agents.script import HABITS, SETTINGS
from game.boss.agents.tap_inputs import TapInputs
from game.boss.rules.feature_table import context_count
from game.boss.rules.inputs import input_count
from game.boss.scenario import BossScenario
from game.storage.model_file import Arrays, checked

TUNED = ("implant", "implant-tap")


@dataclass(frozen=True)
class PlusModel:
    network: ValueNetwork  # Of the fight and the TAP.
    typical_taps: Floats  # [style, input]: what partners of each style leave, on average.

    def to_arrays(self) -> Arrays:
        return self.network.to_arrays("plus") | {"plus.typical_taps": self.typical_taps}

    @classmethod
    def from_arrays(cls, scenario: BossScenario, arrays: Arrays) -> "PlusModel":
        of_tap, actions = TapInputs(scenario).count, len(scenario.abilities)
        return cls(
            ValueNetwork.from_arrays(arrays, "plus", input_count(scenario) + of_tap, actions),
            checked(arrays, "plus.typical_taps", "f", (len(scenario.styles), of_tap)),
        )


@dataclass(frozen=True)
class BossModel:
    pooled: ActionValues  # The MDP, learned beside partners of every style.
    likelihood: Floats  # Of `ai.implant.belief.PlayerModel`.
    stances: StancePolicy
    tolerances: dict[str, float]  # For the optimal sets of each of TUNED.
    script: Ints
    # The parts of `game.boss.parts`. Version 0.1 stored none, and a build leaves out the last.
    plus: PlusModel | None = None
    adaptive_script: Ints | None = None
    blind: ValueNetwork | None = None  # Of the fight alone.

    def to_arrays(self) -> Arrays:
        """Without the parts, which have arrays of their own."""
        return self.pooled.to_arrays("pooled") | {
            "likelihood": self.likelihood,
            "stances": self.stances.stances,
            "pomdp.vectors": self.stances.solution.vectors,
            "pomdp.actions": self.stances.solution.actions,
            "tolerances": np.array([self.tolerances[name] for name in TUNED]),
            "script": self.script,
        }

    def with_parts(self, scenario: BossScenario, arrays: Arrays) -> "BossModel":
        """With whichever parts these arrays hold."""
        model, held = self, {name.partition(".")[0] for name in arrays}
        if "plus" in held:
            model = replace(model, plus=PlusModel.from_arrays(scenario, arrays))
        if "adaptive_script" in held:
            script = checked(arrays, "adaptive_script", "i", (len(scenario.styles), len(HABITS)))
            model = replace(model, adaptive_script=script)
        if "blind" in held:
            shape = input_count(scenario), len(scenario.abilities)
            model = replace(model, blind=ValueNetwork.from_arrays(arrays, "blind", *shape))
        return model

    @classmethod
    def from_arrays(cls, scenario: BossScenario, arrays: Arrays) -> "BossModel":
        actions, styles = len(scenario.abilities), len(scenario.styles)
        likelihood = checked(
            arrays, "likelihood", "f", (styles + 1, context_count(scenario), actions)
        )
        stances = checked(arrays, "stances", "b", (None, actions))
        vectors = checked(arrays, "pomdp.vectors", "f", (None, styles))
        picks = checked(arrays, "pomdp.actions", "i", (len(vectors),))
        # Version 0.1 had one more, for the tables that `implant-plus` then played by.
        tolerances = checked(arrays, "tolerances", "f", (None,))[: len(TUNED)]
        if len(tolerances) < len(TUNED):
            raise ValueError("a tolerance is missing")
        if likelihood.min() <= 0 or min(picks.min(), tolerances.min()) < 0:
            raise ValueError("a likelihood, stance or tolerance is below its range")
        if picks.max() >= len(stances):
            raise ValueError("the POMDP picks a stance that does not exist")
        return cls(
            ActionValues.from_arrays(arrays, "pooled", actions),
            likelihood,
            StancePolicy(stances, POMDPSolution(vectors, picks)),
            dict(zip(TUNED, tolerances.tolist(), strict=True)),
            checked(arrays, "script", "i", (len(SETTINGS),)),
        ).with_parts(scenario, arrays)
