"""What every ally keeps of its partner on a board: a TAP of their abilities, and its classes."""

from functools import partial
from types import EllipsisType
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from ai.arrays import Floats, Ints
from ai.implant.tap import NO_ACTION, TAP
from game.ally.implant import IntegratorMemory
from game.ally.partner import Partner
from game.board.env import BoardObservation
from game.board.model import AllySetup
from game.board.rules.steps import abilities_in
from game.board.rules.structs import WAIT
from game.core.agent import Memory, by_name, in_order
from game.core.env import Feedback, Seat
from game.core.players.bot_file import number_of
from game.core.rules.engine import NONE
from game.storage.errors import InputError
from game.storage.json_text import NonNegative, Share, Stored

CONTEXTS = ("unprompted", "prompted")  # Whether the ally had set up the class that was used.
_PRIOR = 0.3  # Actions, shared among the classes, so that a thin record counts for less.


ByCount = Annotated[list[Share], Field(max_length=10)]  # The chance of none, of one, and so on.


class PlayerMemory(Stored):
    tap: dict[str, dict[str, NonNegative]] = Field(default_factory=dict)  # By context and ability.
    # The rest are the chances that an ally which deduces has come to.
    weapon: dict[str, Share] = Field(default_factory=dict)
    reforged: ByCount = Field(default_factory=list)
    trinkets: dict[str, ByCount] = Field(default_factory=dict)
    notices: dict[str, Share] = Field(default_factory=dict)
    noise: dict[str, Share] = Field(default_factory=dict)
    favours: dict[str, Share] = Field(default_factory=dict)


def read_memory(memory: Memory) -> Memory:
    IntegratorMemory.model_validate(memory.own)
    PlayerMemory.model_validate(memory.player)
    return memory


class BoardPartner(Partner[BoardObservation]):
    def __init__(self, setup: AllySetup) -> None:
        if setup.seat is not Seat.AGENT:
            raise InputError("--bot: on a board, an ally cannot play in the player's seat")
        scenario, count = setup.scenario, setup.count
        abilities, styles = scenario.player_abilities, scenario.styles
        tap = TAP(len(abilities), scenario.learning.tap_decay, len(CONTEXTS), count)
        super().__init__(abilities, styles, tap)
        every = scenario.abilities.values()
        self._styles = np.array([NONE, *(number_of(each.style, styles) for each in every)])
        self._set_ups = np.array([NONE, *(number_of(each.sets_up, styles) for each in every)])
        self._is_telling = np.arange(len(self._styles)) != WAIT
        # [context, ability, class]. Finishing a set-up counts for less, or the ally would only
        # confirm its own guess.
        members = self._styles[1 : 1 + len(self.abilities), None] == np.arange(len(styles))
        self._evidence = np.array([1.0, scenario.online.prompted_weight])[:, None, None] * members

    def meet(self, fights: Ints) -> None:
        """Scale the TAP down to one action in all, since a new relic may change their style."""
        totals = self.tap.counts[fights].sum(axis=(1, 2), keepdims=True)
        self.tap.counts[fights] /= np.maximum(totals, 1.0)

    def noticed(self, feedback: Feedback) -> tuple[Ints, Ints]:
        """The last ability of the player's turn, and its context. A wait says nothing.

        The caller records only that one, so if the turn had two, this records the first itself.
        """
        set_up = self._set_ups[abilities_in(feedback.own_actions).max(axis=0)]
        theirs = abilities_in(feedback.other_actions)
        is_noted = feedback.played & self._is_telling[theirs]
        # [step, fight], with the steps that are noted last, in their order.
        order = np.argsort(is_noted, axis=0, kind="stable")
        used = np.where(is_noted, theirs - 1, NO_ACTION)[order, np.arange(len(set_up))]
        is_prompted = (set_up == self._styles[used + 1]) & (set_up != NONE)
        if used[-2].max() != NO_ACTION:
            self.record(self.tap, used[-2], is_prompted[-2] * 1)
        return used[-1], is_prompted[-1] * 1

    def record(self, tap: TAP, actions: Ints, contexts: Ints) -> None:
        tap.record(actions, contexts)

    def evidence(self, fights: int | EllipsisType = ...) -> Floats:
        """By class, for one fight or for each: the weighted count of their actions."""
        return np.einsum("...ca,cas->...s", self.tap.counts[fights], self._evidence)

    def strong_classes(self) -> Floats:
        """[fight, class]: the chance that it is the player's."""
        return belief_from(self.evidence())

    def hypotheses(self, tap: TAP) -> Floats:
        """The chance of having no style is 0, since every player has a weapon."""
        belief = self.strong_classes()
        return np.column_stack([belief, np.zeros(len(belief))])

    def memory(self) -> dict[str, Any]:
        named = partial(by_name, self.abilities)
        return {"tap": dict(zip(CONTEXTS, map(named, self.tap.counts[0]), strict=True))}

    def recall(self, stored: dict[str, Any], fights: Ints) -> None:
        known, names = PlayerMemory.model_validate(stored), self.abilities
        self.tap.counts[fights] = [in_order(names, known.tap.get(c, {})) for c in CONTEXTS]


def belief_from(evidence: Floats) -> Floats:
    """By class: the posterior mean under a Dirichlet prior."""
    counts = evidence + _PRIOR / evidence.shape[-1]
    return counts / counts.sum(axis=-1, keepdims=True)
