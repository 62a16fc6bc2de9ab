"""The ally's model of its partner: a TAP of their abilities, and what that says of their class."""

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.implant.tap import NO_ACTION, TAP
from game.board.env import AfterStates
from game.board.rules.afterstates import MARKS, Input
from game.board.rules.structs import MOST_CLASSES, WAIT, ability_of
from game.board.scenario import BoardScenario
from game.core.bot_file import number_of
from game.core.engine import NONE
from game.core.env import Vectors

CONTEXTS = ("unprompted", "prompted")  # Whether the ally had set up the class that was used.
# The last inputs of a row: the centred belief in each class, and then these.
_EVIDENCE, _FIT, _FIT_HEALTH, _FIT_THREAT = _SUMMARIES = range(-4, 0)
TAP_INPUTS = MOST_CLASSES + len(_SUMMARIES)
_PRIOR = 0.3  # Actions, shared among the classes, so that a thin record counts for less.


class PartnerModel:
    """For a batch of fights."""

    def __init__(self, scenario: BoardScenario, count: int) -> None:
        self.abilities, styles = scenario.player_abilities, scenario.styles
        self.tap = TAP(len(self.abilities), scenario.learning.tap_decay, len(CONTEXTS), count)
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

    def record(self, ally_actions: Ints, player_actions: Ints, played: Flags) -> None:
        own, theirs = ability_of(ally_actions), ability_of(player_actions)
        is_prompted = (self._set_ups[own] == self._styles[theirs]) & (self._set_ups[own] != NONE)
        self.tap.record(tap_actions(player_actions, played), is_prompted * 1)

    @property
    def evidence(self) -> Floats:
        """[fight, class]: the weighted count of their actions."""
        return np.einsum("fca,cas->fs", self.tap.counts, self._evidence)


def tap_actions(player_actions: Ints, played: Flags) -> Ints:
    """Their abilities, as a TAP numbers them. A wait says nothing of a style."""
    abilities = ability_of(player_actions)
    return np.where(played & (abilities != WAIT), abilities - 1, NO_ACTION)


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
