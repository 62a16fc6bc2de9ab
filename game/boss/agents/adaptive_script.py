"""`scripted-adaptive`: a short list of priorities, which sets up the partner's most used class.

The list has a few settings. For each class, build_model tries them all in simulation and keeps the
best, so the baseline is as good as a script of this shape can be, in any scenario.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.implant.tap import NO_ACTION
from game.ally.reading import ReadingAlly
from game.ally.reasons import Plan
from game.boss.agents.partner import AllySetup, BossPartner
from game.boss.agents.script import HABITS, rank_by
from game.boss.env import BossObservation
from game.boss.rules.feature_table import vector_features
from game.boss.scenario import BossScenario
from game.core.agent import required
from game.core.rules.engine import NONE
from game.core.rules.features import feature_names

_LOW_HEALTH = 0.25


def all_habits(scenario: BossScenario) -> Ints:
    """[choice, habit]: every combination of the HABITS.

    The last habit, `sweeps`, needs an area attack. Without one, only the rows that have it off are
    kept.
    """
    habits = np.array(list(product((0, 1), repeat=len(HABITS))))
    return habits if any(a.area for a in scenario.abilities.values()) else habits[::2]


class AdaptiveScript(ReadingAlly[BossObservation]):
    use = "favourite"

    def __init__(self, scenario: BossScenario, partner: BossPartner, habits: Ints) -> None:
        """`habits` is [class, habit], or [fight, class, habit]."""
        super().__init__(partner)
        self._scenario, self._abilities = scenario, list(scenario.abilities)
        shape = len(self._seeds), len(scenario.styles), len(HABITS)
        self._habits = np.broadcast_to(habits > 0, shape)
        self._features, abilities = feature_names(vector_features(scenario)), scenario.abilities
        self._classes = np.array(
            [[a.style == s for s in scenario.styles] for a in abilities.values()]
        )
        self._set_ups = np.full(len(scenario.styles), NONE)  # For each class, its strongest.
        for name, finisher in sorted(scenario.set_ups.items(), key=lambda each: each[1].damage):
            self._set_ups[scenario.styles.index(finisher.style)] = self._abilities.index(name)
        # The last actions, and a way to work out those that a blank TAP would have given.
        self._last: tuple[Ints, Callable[[], Ints]] | None = None

    @classmethod
    def tuned(cls, setup: AllySetup) -> "AdaptiveScript":
        return cls(setup.scenario, BossPartner.of(setup), required(setup.model.adaptive_script))

    def _plans(self, fights: Ints) -> Sequence[Plan | None]:
        if self._last is None:
            return super()._plans(fights)
        actions, with_blank_tap = self._last
        names, uninformed = [*self._abilities, "wait"], with_blank_tap()
        return [Plan(names[actions[f]], uninformed=names[uninformed[f]]) for f in fights]

    def _choose(self, observation: BossObservation) -> Ints:
        legal = observation.legal_abilities
        uses = (self.partner.tap.weights[:, :, None] * self._classes).sum(axis=1)
        favourite = uses.argmax(axis=1)
        set_up = np.where(uses.any(axis=1), self._set_ups[favourite], NONE)
        seen = dict(zip(self._features, observation.vectors.T.astype(np.float64), strict=True))
        actions = self._best(seen, legal, set_up, self._habits[np.arange(len(uses)), favourite])
        no_set_up = np.full(len(uses), NONE)
        self._last = actions, partial(self._best, seen, legal, no_set_up, self._habits[:, 0])
        return actions

    def _best(self, seen: dict[str, Floats], legal: Flags, set_up: Ints, habits: Flags) -> Ints:
        ranks = np.where(legal, self._ranks(seen, set_up, habits), -1)
        return np.where(legal.any(axis=1), ranks.argmax(axis=1), NO_ACTION)

    def _ranks(self, seen: dict[str, Floats], set_up: Ints, habits: Flags) -> Floats:
        heals, hunts, closes_in, walks_to_set_up, ignores_wind_up, shares_target, sweeps = habits.T
        scenario, on_boss = self._scenario, seen["my_target.boss"] > 0
        is_low = seen["health.me"] <= _LOW_HEALTH
        is_timely = (seen["wind_up_next"] == 0) | ignores_wind_up
        is_off_target = shares_target & (on_boss != (seen["partner_target.boss"] > 0))
        helpers = range(1, len(scenario.helpers) + 1)
        has_helpers = np.any([seen[f"health.helper{number}"] > 0 for number in helpers], axis=0)
        in_danger = seen["threatened.me"] + seen.get("on_hazard.me", 0) > 0
        ranks = np.zeros((len(set_up), len(self._abilities)))
        for index, (name, ability) in enumerate(scenario.abilities.items()):
            in_range, finishes = seen[f"in_range.{name}"] > 0, np.zeros(len(set_up), dtype=bool)
            for mark, status in scenario.statuses.items():
                if status.finisher and status.finisher.style == ability.style:
                    finishes |= seen[f"can_finish.{mark}"] > 0
            is_unwise = (ability.is_attack & is_off_target) | ((ability.cost > 0) & is_low)
            priorities = [
                (ability.dash > 0) & in_danger,
                finishes & in_range,
                (ability.heal > 0) & heals & (is_low | (seen["health.partner"] <= _LOW_HEALTH)),
                ability.retarget & hunts & on_boss,
                (set_up == index) & (in_range | walks_to_set_up) & is_timely & ~is_unwise,
                (ability.area > 0) & sweeps & has_helpers,
                (ability.damage > 0) & (in_range | closes_in),
            ]
            ranks[:, index] = rank_by(priorities, ability.damage)
        return ranks
