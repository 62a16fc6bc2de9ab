"""The allies that follow a fixed rule."""

import numpy as np

from ai.arrays import Floats, Ints
from ai.chance import pick, uniforms
from game.board.agents.reading import ReadingAlly
from game.board.env import BoardObservation
from game.board.rules.afterstates import MARKS, Input
from game.boss.records.turns import Plan, Use
from game.core.engine import NONE

_COMBO_WORTH = 10.0  # Points, for a set-up that the player can reach and is expected to finish.
_THREAT_WORTH = 4.0  # More, if the foe threatens what is defended.
_STEP_COST = 0.5  # For each step from the nearest foe.


class ScriptedAlly(ReadingAlly):
    """Takes the option with the best forecast, and counts on any class as much as on any other."""

    def act(self, observation: BoardObservation) -> Ints:
        return self._best(observation, self._even())

    def _best(self, observation: BoardObservation, expected: Floats) -> Ints:
        """`expected[fight, class]` is the chance that the player finishes a set-up."""
        actions, forecasts, inputs = observation.after_states
        marks = inputs[..., MARKS : MARKS + expected.shape[1]]
        offered = _COMBO_WORTH * inputs[..., Input.OFFERED_HEALTH]
        offered += _THREAT_WORTH * inputs[..., Input.OFFERED_THREAT]
        worth = forecasts + offered * np.einsum("fpac,fc->fpa", marks, expected)
        worth -= _STEP_COST * inputs[..., Input.TO_FOE]
        best = np.where(actions == NONE, -np.inf, worth).reshape(len(actions), -1).argmax(axis=1)
        return actions.reshape(len(actions), -1)[np.arange(len(actions)), best]

    def _even(self) -> Floats:
        return np.full_like(self._evidence(), 1 / len(self._scenario.styles))


class AdaptiveScript(ScriptedAlly):
    """Counts on the class that has been used most."""

    _use: Use = "favourite"
    _last: tuple[Ints, Ints] | None = None  # Its actions, and those of the plain script.

    def act(self, observation: BoardObservation) -> Ints:
        evidence = self._evidence()
        favourites = evidence == evidence.max(axis=1, keepdims=True)
        actions = self._best(observation, favourites / favourites.sum(axis=1, keepdims=True))
        self._last = actions, super().act(observation)
        return actions

    def _plan(self, fight: int) -> Plan | None:
        if self._last is None:
            return None
        action, uninformed = (self._scenario.ability_name(each[fight]) for each in self._last)
        return Plan(action, candidates=(action,), uninformed=uninformed)


class RandomAlly(ReadingAlly):
    def act(self, observation: BoardObservation) -> Ints:
        actions = observation.after_states.actions.reshape(len(self._seeds), -1)
        chosen = pick(actions != NONE, uniforms(self._seeds, observation.turns))
        return actions[np.arange(len(actions)), chosen]
