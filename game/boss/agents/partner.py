"""The POMDP abstract of the boss fight: a TAP of the partner, and a belief about their style."""

from dataclasses import replace
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field

from ai.arrays import Floats, Ints
from ai.implant.belief import BeliefFilter, PlayerModel, Told
from ai.implant.network import lasting_decay
from ai.implant.tap import NO_ACTION, TAP
from game.ally.implant import IntegratorMemory
from game.ally.partner import Partner
from game.boss.agents.tap_inputs import TapInputs
from game.boss.env import BossObservation
from game.boss.model import BossModel
from game.boss.rules.feature_table import contexts, invitations
from game.boss.scenario import BossScenario
from game.core.agent import AgentSetup, Memory, by_name, in_order, required
from game.core.env import Feedback
from game.core.players.seating import names_a_style
from game.storage.json_text import NonNegative, Stored

AllySetup = AgentSetup[BossScenario, BossModel]
TapCounts = dict[str, dict[str, NonNegative]]  # By context and ability.


class PlayerMemory(Stored):
    tap: TapCounts = Field(default_factory=dict)
    lasting_tap: TapCounts = Field(default_factory=dict)  # Only `implant-plus` keeps one.
    consistency: Annotated[float, Field(ge=-100, le=100)] = 0.0


def player_model(scenario: BossScenario, likelihood: Floats) -> PlayerModel:
    """The belief filter, with a weight for each action as evidence.

    A finisher counts for less when a set-up asked for it, or the ally would only confirm its own
    guess. Ignoring a set-up counts for more.
    """
    online, invited = scenario.online, invitations(scenario)
    otherwise = np.where(invited.any(axis=1, keepdims=True), online.ignored_weight, 1.0)
    weights = np.where(invited, online.prompted_weight, otherwise)
    return PlayerModel(likelihood, online.no_style_prior, weights)


def context_name(invited: str | None, unavailable: str | None) -> str:
    return f"{invited or 'nothing'} invited, {unavailable or 'nothing'} unavailable"


def read_memory(memory: Memory) -> Memory:
    """Version 0.1 kept only the recent TAP, so the lasting one starts from that."""
    IntegratorMemory.model_validate(memory.own)
    known = PlayerMemory.model_validate(memory.player)
    return replace(memory, player=memory.player | {"lasting_tap": known.lasting_tap or known.tap})


class BossPartner(Partner[BossObservation]):
    def __init__(self, scenario: BossScenario, count: int, belief_filter: BeliefFilter) -> None:
        self._context_names = [context_name(*context) for context in contexts(scenario)]
        abilities, decay = list(scenario.abilities), scenario.learning.tap_decay
        tap = TAP(len(abilities), decay, len(self._context_names), count)
        super().__init__(abilities, scenario.styles, tap)
        self._filter, self._contexts = belief_filter, np.zeros(count, dtype=np.int64)

    @classmethod
    def of(cls, setup: AllySetup) -> Self:
        return cls(
            setup.scenario, setup.count, player_model(setup.scenario, setup.model.likelihood)
        )

    def look(self, observation: BossObservation) -> None:
        self._contexts = np.where(observation.playing, observation.contexts, self._contexts)

    def noticed(self, feedback: Feedback) -> tuple[Ints, Ints]:
        """A step or a wait says nothing of a style."""
        is_ability = feedback.played & (feedback.other_actions < len(self.abilities))
        return np.where(is_ability, feedback.other_actions, NO_ACTION), self._contexts

    def hypotheses(self, tap: TAP) -> Floats:
        return self._filter.hypotheses(tap)

    def record(self, tap: TAP, actions: Ints, contexts: Ints) -> None:
        self._filter.record(tap, actions, contexts)

    def memory(self) -> dict[str, Any]:
        return {"tap": self._named(self.tap), "consistency": float(self.tap.consistency[0])}

    def recall(self, stored: dict[str, Any], fights: Ints) -> None:
        known = PlayerMemory.model_validate(stored)
        self.tap.counts[fights] = self._counts(known.tap)
        self.tap.consistency[fights] = known.consistency

    def _named(self, tap: TAP) -> TapCounts:
        rows = zip(self._context_names, tap.counts[0], strict=True)
        return {name: by_name(self.abilities, counts) for name, counts in rows if counts.any()}

    def _counts(self, named: TapCounts) -> Floats:
        return np.array([in_order(self.abilities, named.get(n, {})) for n in self._context_names])


class NetworkPartner(BossPartner):
    """Its belief state is the TAP itself, at two rates of decay."""

    def __init__(self, scenario: BossScenario, count: int, belief_filter: BeliefFilter) -> None:
        super().__init__(scenario, count, belief_filter)
        decay, self._inputs = lasting_decay(self.tap.decay), TapInputs(scenario)
        self._lasting = TAP(len(self.abilities), decay, len(self._context_names), count)

    def belief_state(self, tap: TAP) -> Floats:
        return self._inputs.of(tap.counts, self._lasting.counts)

    def record(self, tap: TAP, actions: Ints, contexts: Ints) -> None:
        super().record(tap, actions, contexts)
        self._lasting.record(actions, contexts)

    def memory(self) -> dict[str, Any]:
        return super().memory() | {"lasting_tap": self._named(self._lasting)}

    def recall(self, stored: dict[str, Any], fights: Ints) -> None:
        super().recall(stored, fights)
        self._lasting.counts[fights] = self._counts(PlayerMemory.model_validate(stored).lasting_tap)


class ToldPartner(NetworkPartner):
    """Is told a mix of styles. Its belief state is the TAP that such partners usually leave."""

    def __init__(self, setup: AllySetup, mix: Floats) -> None:
        """`mix` is [style] or [fight, style]."""
        self._told, self._typical = Told(mix), required(setup.model.plus).typical_taps
        super().__init__(setup.scenario, setup.count, self._told)

    def belief_state(self, tap: TAP) -> Floats:
        return self.hypotheses(tap)[:, :-1] @ self._typical


class OraclesPartner(ToldPartner):
    """Is told the bot's true style, and nothing of its other habits."""

    def __init__(self, setup: AllySetup) -> None:
        super().__init__(setup, setup.true_style())
        self._true_style, self._acted_on = setup.true_style, self._told.given

    def meet(self, fights: Ints) -> None:
        self._told.given = self._true_style()

    def look(self, observation: BossObservation) -> None:
        """Another bot takes over only after the ally has committed, so it acts on the old style."""
        super().look(observation)
        self._acted_on, self._told.given = self._told.given, self._true_style()

    def belief_state(self, tap: TAP) -> Floats:
        return np.where(names_a_style(self._acted_on), self._acted_on @ self._typical, 0.0)
