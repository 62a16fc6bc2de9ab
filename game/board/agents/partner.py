"""The POMDP abstract of a board: a TAP of the partner's abilities, and a belief in each class."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from pydantic import Field

from ai.arrays import Floats, Ints
from ai.implant.tap import NO_ACTION, TAP
from game.ally.implant import IntegratorMemory
from game.ally.partner import Partner
from game.ally.reasons import Use
from game.board.env import AfterStates, BoardObservation
from game.board.rules.afterstates import MARKS, Input
from game.board.rules.structs import MOST_CLASSES, WAIT, ability_of
from game.board.scenario import BoardScenario
from game.core.agent import AgentSetup, Memory, by_name, in_order
from game.core.env import Feedback, Seat, Vectors
from game.core.memory.habits import Habit, class_forecasts, favourite, favourites, telling
from game.core.players.bot_file import number_of
from game.core.players.seating import names_a_style
from game.core.rules.engine import NONE
from game.storage.errors import InputError
from game.storage.json_text import NonNegative, Stored

CONTEXTS = ("unprompted", "prompted")  # Whether the ally had set up the class that was used.
# The last inputs of a row: the centred belief in each class, and then these.
_EVIDENCE, _FIT, _FIT_HEALTH, _FIT_THREAT = _SUMMARIES = range(-4, 0)
TAP_INPUTS = MOST_CLASSES + len(_SUMMARIES)
_PRIOR = 0.3  # Actions, shared among the classes, so that a thin record counts for less.


_LASTING_DECAY = 0.97
_TOLD = 4.0  # Being told a style counts as having seen this many actions.


class PlayerMemory(Stored):
    tap: dict[str, dict[str, NonNegative]] = Field(default_factory=dict)  # By context and ability.
    # By ability. It outlasts fights and weapons, so it serves the dossier, and no choice.
    lasting_tap: dict[str, NonNegative] = Field(default_factory=dict)

    @property
    def lately(self) -> Counter[str]:
        """The recent TAP by ability, in any context."""
        return sum(map(Counter, self.tap.values()), Counter[str]())


def read_memory(memory: Memory) -> Memory:
    """In a memory with no lasting TAP, that starts from the recent one."""
    IntegratorMemory.model_validate(memory.own)
    known = PlayerMemory.model_validate(memory.player)
    lasting = known.lasting_tap or dict(known.lately)
    return replace(memory, player=memory.player | {"lasting_tap": lasting})


class BoardPartner(Partner[BoardObservation]):
    """Its belief state is the evidence for each class."""

    def __init__(self, scenario: BoardScenario, count: int) -> None:
        abilities, styles = scenario.player_abilities, scenario.styles
        tap = TAP(len(abilities), scenario.learning.tap_decay, len(CONTEXTS), count)
        super().__init__(abilities, styles, tap)
        self._lasting = TAP(len(abilities), _LASTING_DECAY, players=count)
        every = scenario.abilities.values()
        self._styles = np.array([NONE, *(number_of(each.style, styles) for each in every)])
        self._set_ups = np.array([NONE, *(number_of(each.sets_up, styles) for each in every)])
        # [context, ability, class]. Finishing a set-up counts for less, or the ally would only
        # confirm its own guess.
        members = self._styles[1 : 1 + len(self.abilities), None] == np.arange(len(styles))
        self._evidence = np.array([1.0, scenario.online.prompted_weight])[:, None, None] * members

    def meet(self, fights: Ints) -> None:
        """A relic may have changed their style, so earlier fights count as one action in all."""
        totals = self.tap.counts[fights].sum(axis=(1, 2), keepdims=True)
        self.tap.counts[fights] /= np.maximum(totals, 1.0)

    def noticed(self, feedback: Feedback) -> tuple[Ints, Ints]:
        """A wait says nothing of a style."""
        own, theirs = ability_of(feedback.own_actions), ability_of(feedback.other_actions)
        is_prompted = (self._set_ups[own] == self._styles[theirs]) & (self._set_ups[own] != NONE)
        return np.where(feedback.played & (theirs != WAIT), theirs - 1, NO_ACTION), is_prompted * 1

    def record(self, tap: TAP, actions: Ints, contexts: Ints) -> None:
        tap.record(actions, contexts)
        self._lasting.record(actions)

    def belief_state(self, tap: TAP) -> Floats:
        """[fight, class]: the weighted count of their actions."""
        return np.einsum("fca,cas->fs", tap.counts, self._evidence)

    def hypotheses(self, tap: TAP) -> Floats:
        """Every player has a weapon, and so a style."""
        belief = belief_from(self.belief_state(tap))
        return np.column_stack([belief, np.zeros(len(belief))])

    def memory(self) -> dict[str, Any]:
        named = partial(by_name, self.abilities)
        tap = dict(zip(CONTEXTS, map(named, self.tap.counts[0]), strict=True))
        return {"tap": tap, "lasting_tap": named(self._lasting.counts[0, 0])}

    def recall(self, stored: dict[str, Any], fights: Ints) -> None:
        known, names = PlayerMemory.model_validate(stored), self.abilities
        self.tap.counts[fights] = [in_order(names, known.tap.get(c, {})) for c in CONTEXTS]
        self._lasting.counts[fights] = in_order(names, known.lasting_tap)


class OraclesPartner(BoardPartner):
    """Is told the bot's style, or else the class of the player's weapon."""

    def __init__(self, setup: AgentSetup[BoardScenario, Any]) -> None:
        super().__init__(setup.scenario, setup.count)
        self._true_style = setup.true_style

    def belief_state(self, tap: TAP) -> Floats:
        mixes = self._true_style()
        return np.where(names_a_style(mixes), _TOLD * mixes, 0.0)


def partner_of(setup: AgentSetup[BoardScenario, Any], use: Use = "") -> BoardPartner:
    if setup.seat is not Seat.AGENT:
        raise InputError("--bot: on a board, an ally cannot play in the player's seat")
    return OraclesPartner(setup) if use == "told" else BoardPartner(setup.scenario, setup.count)


def belief_from(evidence: Floats) -> Floats:
    """[fight, class]: the posterior mean under a Dirichlet prior."""
    counts = evidence + _PRIOR / evidence.shape[1]
    return counts / counts.sum(axis=1, keepdims=True)


def with_tap_inputs(options: AfterStates, evidence: Floats) -> Vectors:
    """[fight, option, input]. A blank TAP adds zeros."""
    fights, classes = evidence.shape
    of_board = options.inputs.reshape(fights, -1, options.inputs.shape[-1])
    inputs = np.zeros((*of_board.shape[:2], of_board.shape[2] + TAP_INPUTS), dtype=np.float32)
    inputs[..., :-TAP_INPUTS] = of_board
    total = evidence.sum(axis=1, keepdims=True)
    centred = (belief_from(evidence) - 1 / classes).astype(np.float32)
    # The centred belief in the class that each option sets up.
    fit = (of_board[..., MARKS : MARKS + classes] @ centred[..., None])[..., 0]
    inputs[..., -TAP_INPUTS : classes - TAP_INPUTS] = centred[:, None]
    inputs[..., _EVIDENCE], inputs[..., _FIT] = total / (1 + total), fit
    inputs[..., _FIT_HEALTH] = fit * of_board[..., Input.OFFERED_HEALTH]
    inputs[..., _FIT_THREAT] = fit * of_board[..., Input.OFFERED_THREAT]
    return inputs


def habits(memory: Memory) -> list[Habit]:
    known = PlayerMemory.model_validate(memory.player)
    lately, overall = known.lately, known.lasting_tap
    found = favourites("On a board your favourite is {}", "On a board, next comes {}", overall)
    return found + telling([favourite("On a board you have turned to {}", lately, overall)])


def forecasts(
    scenario: BoardScenario, trace: Sequence[dict[str, Any]]
) -> Iterator[tuple[bool, int]]:
    return class_forecasts(scenario, ((turn["acted_on"], turn["player_action"]) for turn in trace))
