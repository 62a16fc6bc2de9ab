"""All that build_model learns for the boss fight, its stored form and its fingerprints."""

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
from game.boss.rules.turn import RULES_VERSION
from game.boss.scenario import BossScenario
from game.boss.sections import Learning
from game.core.models.fingerprints import as_released, fingerprint, mechanics
from game.storage.model_file import Arrays, checked

TUNED = ("implant", "implant-tap")
_IGNORED = ("version", "name", "about", "look", "online", "difficulties", "tap_decay")
_RELEASED = {
    "BossScenario": "mode map turn_limit friendly_fire player ally boss helpers abilities "
    "statuses learning",
    "Hero": "health",
    "Ally": "health revives revive_health",
    "Boss": "health damage range switches_every fury_from fury_growth attacks phases",
    "Attack": "shape centre radius safe_within damage",
    "Phase": "below every attacks revives_helpers",
    "Helper": "health damage range mends",
    "Ability": "aim style range area cooldown damage double heal cost status dash retarget",
    "Status": "turns deals takes drain finisher",
    "Finisher": "style damage",
    "Learning": "steps_per_style discount turn_cost health_worth helper_worth loss_penalty "
    "style_drift tap_decay sees_player_reach",
}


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
    # The parts of `game.boss.mode`. Version 0.1 stored none, and a build leaves out the last.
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


def fingerprints(scenario: BossScenario) -> list[str]:
    trees = [mechanics(scenario, _IGNORED)]
    if not _had_unseen_marks(scenario):
        # Version 0.1 covered `tap_decay`, which changes no model, so the usual one is tried too.
        learning = scenario.learning.model_copy(update={"tap_decay": Learning().tap_decay})
        usual = scenario.model_copy(update={"learning": learning})
        trees += [as_released(each, _IGNORED, _RELEASED) for each in (scenario, usual)]
    return list(dict.fromkeys(fingerprint([RULES_VERSION, tree]) for tree in trees if tree))


def _had_unseen_marks(scenario: BossScenario) -> bool:
    """Whether the scenario has a status that version 0.1's features could not see.

    They looked for each status on one unit only, so a model of that version does not fit.
    """
    abilities = scenario.abilities.values()
    on_foes = {ability.status for ability in abilities if ability.is_attack}
    return any(
        ability.status in on_foes
        or (ability.aim == "friend" and scenario.statuses[ability.status].finisher is not None)
        for ability in abilities
        if ability.status and not ability.is_attack
    )
