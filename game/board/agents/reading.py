"""What every ally on a board has: a model of its partner, which it keeps for the overlay."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from pydantic import Field

from ai.arrays import Floats, Ints
from ai.chance import branch
from ai.implant.tap import TAP
from game.board.agents.partner import CONTEXTS, PartnerModel, belief_from, tap_actions
from game.board.env import BoardObservation
from game.board.model import BoardModel
from game.board.scenario import BoardScenario
from game.boss.records.turns import Plan, Reading, Reasons, Use
from game.core.agent import Agent, AgentSetup, Memory, by_name, in_order
from game.core.env import Feedback, Seat
from game.storage.errors import InputError
from game.storage.json_text import NonNegative, Stored

Setup = AgentSetup[BoardScenario, BoardModel]


_LASTING_DECAY = 0.97


class PlayerMemory(Stored):
    tap: dict[str, dict[str, NonNegative]] = Field(default_factory=dict)  # By context and ability.
    # By ability. It outlasts fights and weapons, so it serves the dossier, and no choice.
    lasting_tap: dict[str, NonNegative] = Field(default_factory=dict)


class ReadingAlly(Agent[BoardObservation, Reasons]):
    _use: Use = ""

    def __init__(self, setup: Setup) -> None:
        if setup.seat is not Seat.AGENT:
            raise InputError("--bot: on a board, an ally cannot play in the player's seat")
        self._scenario, self._partner = setup.scenario, PartnerModel(setup.scenario, setup.count)
        self._seeds = np.zeros(setup.count, dtype=np.int64)
        self._lasting = TAP(len(self._partner.abilities), _LASTING_DECAY, players=setup.count)

    def begin(self, seeds: Ints, fights: Ints) -> None:
        self._seeds[fights] = branch(seeds, "ally")
        self._partner.meet(fights)

    def observe(self, feedback: Feedback) -> None:
        self._partner.record(feedback.own_actions, feedback.other_actions, feedback.played)
        self._lasting.record(tap_actions(feedback.other_actions, feedback.played))

    def reasons(self, fights: Ints) -> Sequence[Reasons]:
        taps, beliefs = self._partner.tap.weights[fights], belief_from(self._evidence())[fights]
        return [
            Reasons(self._reading(tap, belief), self._plan(fight))
            for fight, tap, belief in zip(fights.tolist(), taps, beliefs, strict=True)
        ]

    def memory(self) -> Memory:
        named = partial(by_name, self._partner.abilities)
        tap = dict(zip(CONTEXTS, map(named, self._partner.tap.counts[0]), strict=True))
        return Memory({"tap": tap, "lasting_tap": named(self._lasting.counts[0, 0])})

    def recall(self, memory: Memory, fights: Ints) -> None:
        known, names = PlayerMemory.model_validate(memory.player), self._partner.abilities
        self._partner.tap.counts[fights] = [in_order(names, known.tap.get(c, {})) for c in CONTEXTS]
        self._lasting.counts[fights] = in_order(names, known.lasting_tap)

    def _evidence(self) -> Floats:
        return self._partner.evidence

    def _plan(self, fight: int) -> Plan | None:
        return None

    def _reading(self, tap: Floats, belief: Floats) -> Reading:
        return Reading(
            dict(zip(self._partner.abilities, tap.tolist(), strict=True)),
            dict(zip(self._scenario.styles, belief.tolist(), strict=True)),
            use=self._use,
        )
