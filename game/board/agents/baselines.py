"""The allies that follow a fixed rule."""

from collections.abc import Sequence

import numpy as np

from ai.arrays import Floats, Ints
from ai.chance import pick, uniforms
from game.ally.reading import ReadingAlly
from game.ally.reasons import Plan
from game.board.agents.partner import BoardPartner
from game.board.env import BoardObservation
from game.board.loadouts import ability_bits
from game.board.model import AllySetup
from game.board.rules.afterstates import MARKS, OFFERED_HEALTH, OFFERED_THREAT, TO_FOE
from game.core.rules.engine import NONE

_COMBO_WORTH = 10.0  # Points, for a set-up that the player can reach and is expected to finish.
_THREAT_WORTH = 4.0  # More, if the foe threatens what is defended.
_SEEN = 0.02  # The least share of the TAP at which an ability is counted on.
_STEP_COST = 0.5  # For each step from the nearest foe.


class _Baseline(ReadingAlly[BoardObservation]):
    def __init__(self, setup: AllySetup) -> None:
        self._partner = BoardPartner(setup)
        super().__init__(self._partner)
        self._scenario = scenario = setup.scenario
        every = ability_bits(scenario, scenario.player_abilities) if scenario.sets_up_moves else 0
        self._any_ability = np.full(setup.count, every, np.int64)


class ScriptedAlly(_Baseline):
    """Takes the option with the best forecast, and counts on any class as much as on any other."""

    def _choose(self, observation: BoardObservation) -> Ints:
        shape = len(self._seeds), len(self._scenario.styles)
        return self._best(observation, np.full(shape, 1 / shape[1]), self._any_ability)

    def _best(self, observation: BoardObservation, expected: Floats, counted_on: Ints) -> Ints:
        """`expected[fight, class]` is the chance that the player finishes a set-up for a class."""
        actions, forecasts, inputs = observation.after_states(counted_on)
        marks = inputs[..., MARKS : MARKS + expected.shape[1]]
        offered = _COMBO_WORTH * inputs[..., OFFERED_HEALTH]
        offered += _THREAT_WORTH * inputs[..., OFFERED_THREAT]
        worth = forecasts + offered * np.einsum("fpac,fc->fpa", marks, expected)
        worth -= _STEP_COST * inputs[..., TO_FOE]
        best = np.where(actions == NONE, -np.inf, worth).reshape(len(actions), -1).argmax(axis=1)
        return actions.reshape(len(actions), -1)[np.arange(len(actions)), best]


class AdaptiveScript(ScriptedAlly):
    """Counts on the class that has been used most, and on the abilities that it has seen used."""

    use = "favourite"
    _last: tuple[Ints, Ints] | None = None  # Its actions, and those of the plain script.

    def _choose(self, observation: BoardObservation) -> Ints:
        evidence = self._partner.evidence()
        favourites = evidence == evidence.max(axis=1, keepdims=True)
        is_seen = self._partner.tap.weights > _SEEN
        seen = is_seen @ (2 << np.arange(is_seen.shape[1])) & self._any_ability
        counted_on = np.where(evidence.any(axis=1), seen, self._any_ability)
        actions = self._best(
            observation, favourites / favourites.sum(axis=1, keepdims=True), counted_on
        )
        self._last = actions, super()._choose(observation)
        return actions

    def _plans(self, fights: Ints) -> Sequence[Plan | None]:
        if self._last is None:
            return super()._plans(fights)
        own, plain = (map(self._scenario.ability_name, each[fights]) for each in self._last)
        return [Plan(a, candidates=(a,), uninformed=b) for a, b in zip(own, plain, strict=True)]


class RandomAlly(_Baseline):
    def _choose(self, observation: BoardObservation) -> Ints:
        actions = observation.after_states(self._any_ability).actions.reshape(len(self._seeds), -1)
        chosen = pick(actions != NONE, uniforms(self._seeds, observation.turns))
        return actions[np.arange(len(actions)), chosen]
