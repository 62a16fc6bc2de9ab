"""What every built-in ally has: a TAP of its partner, and a belief about their style."""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from ai.arrays import Flags, Floats, Ints
from ai.chance import branch
from ai.implant.belief import BeliefFilter, PlayerModel, shared_out
from ai.implant.tap import NO_ACTION, TAP
from game.boss.env import BossObservation
from game.boss.model import BossModel
from game.boss.records.turns import Reading, Reasons, Use
from game.boss.rules.feature_table import context_count, contexts, invitations
from game.boss.scenario import BossScenario
from game.core.agent import Agent, AgentSetup, Memory, by_name, in_order
from game.core.env import Feedback, Seat
from game.storage.json_text import NonNegative, Stored

Setup = AgentSetup[BossScenario, BossModel]
TapCounts = dict[str, dict[str, NonNegative]]  # By context and ability.


class PlayerMemory(Stored):
    tap: TapCounts = Field(default_factory=dict)
    lasting_tap: TapCounts = Field(default_factory=dict)  # Only `implant-plus` keeps one.
    consistency: Annotated[float, Field(ge=-100, le=100)] = 0.0


def player_model(scenario: BossScenario, likelihood: Floats) -> PlayerModel:
    """A finisher counts for less when a set-up asked for it, or the reading would be circular.

    Passing a set-up by counts for more.
    """
    online, invited = scenario.online, invitations(scenario)
    otherwise = np.where(invited.any(axis=1, keepdims=True), online.ignored_weight, 1.0)
    weights = np.where(invited, online.prompted_weight, otherwise)
    return PlayerModel(likelihood, online.no_style_prior, weights)


def context_name(invited: str | None, unavailable: str | None) -> str:
    return f"{invited or 'nothing'} invited, {unavailable or 'nothing'} unavailable"


def invited_in(context: str) -> str | None:
    """The class that a mark asked for, from the name of a context in a memory."""
    invited = context.partition(" invited, ")[0]
    return None if invited == "nothing" else invited


def own_seeds(seeds: Ints, seat: Seat) -> Ints:
    """Each hero's agent has luck of its own."""
    return branch(seeds, "ally" if seat is Seat.AGENT else "hero")


class ReadingAlly(Agent[BossObservation, Reasons]):
    """Keeps the TAP for the overlay, whether or not its choices use it."""

    _use: Use = ""

    def __init__(self, scenario: BossScenario, count: int, belief_filter: BeliefFilter) -> None:
        self._scenario, self._filter = scenario, belief_filter
        self._abilities = list(scenario.abilities)
        decay = scenario.learning.tap_decay
        self._tap = TAP(len(self._abilities), decay, context_count(scenario), count)
        self._contexts = np.zeros(count, dtype=np.int64)

    def act(self, observation: BossObservation) -> Ints:
        self._contexts = np.where(observation.playing, observation.contexts, self._contexts)
        return self._choose(observation, observation.legal[:, : len(self._abilities)])

    def observe(self, feedback: Feedback) -> None:
        self._filter.record(self._tap, self._partner_abilities(feedback), self._contexts)

    def reasons(self, fights: Ints) -> Sequence[Reasons]:
        return [Reasons(reading) for reading in self._readings(fights)]

    def memory(self) -> Memory:
        consistency = float(self._tap.consistency[0])
        return Memory({"tap": self._named(self._tap), "consistency": consistency})

    def recall(self, memory: Memory, fights: Ints) -> None:
        known = PlayerMemory.model_validate(memory.player)
        self._tap.counts[fights] = self._counts(known.tap)
        self._tap.consistency[fights] = known.consistency

    def _named(self, tap: TAP) -> TapCounts:
        rows = zip(self._context_names(), tap.counts[0], strict=True)
        return {name: by_name(self._abilities, counts) for name, counts in rows if counts.any()}

    def _counts(self, named: TapCounts) -> Floats:
        return np.array(
            [in_order(self._abilities, named.get(n, {})) for n in self._context_names()]
        )

    def _choose(self, observation: BossObservation, legal: Flags) -> Ints:
        """`legal` covers the abilities alone."""
        raise NotImplementedError

    def _partner_abilities(self, feedback: Feedback) -> Ints:
        """A step or a wait says nothing of a style."""
        is_ability = feedback.played & (feedback.other_actions < len(self._abilities))
        return np.where(is_ability, feedback.other_actions, NO_ACTION)

    def _readings(self, fights: Ints) -> list[Reading]:
        hypotheses = self._filter.hypotheses(self._tap)[fights]
        columns: Any = self._tap.weights[fights], shared_out(hypotheses), hypotheses[:, -1]
        return [
            Reading(
                dict(zip(self._abilities, tap, strict=True)),
                dict(zip(self._scenario.styles, belief, strict=True)),
                styleless,
                self._use,
            )
            for tap, belief, styleless in zip(*(each.tolist() for each in columns), strict=True)
        ]

    def _context_names(self) -> list[str]:
        return [context_name(*context) for context in contexts(self._scenario)]
