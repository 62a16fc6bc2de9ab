"""From a TAP to the POMDP's belief about the player's style, by Bayes' rule.

P(style | actions) ∝ P(style) Π P(action | context, style). A filter that forgets raises each
factor to the power decay^age, so the TAP's decayed counts are all that it needs.

One more hypothesis stands for a player with no style. It holds until the belief has
predicted this player well, which it never does for one who changes faster than the TAP follows.
Its probability is shared evenly among the styles, so such a player leaves the belief unsure.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from ..arrays import Floats, Ints
from .tap import NO_ACTION, TAP

NO_STYLE = -1

_CONSISTENCY_DECAY = 0.98
CONSISTENCY_RANGE = (-8.0, 5.0)  # A long good record must not blind the agent to a change.
# The probability that the belief is unreliable is a logistic function of the TAP's consistency.
_MIDPOINT, _SLOPE = 0.6, 3.0
_LEAST_LOG_ODDS = -200  # So that no style's probability underflows to 0.


class BeliefFilter(Protocol):
    """The paper's POMDP abstract: it records what the player does, and sums that up."""

    def hypotheses(self, tap: TAP) -> Floats:
        """[player, style]: the probability of each style, and last that of having none."""

    def record(self, tap: TAP, actions: Ints, contexts: Ints) -> None:
        """Add one action of each player to the TAP."""

    def belief_state(self, tap: TAP) -> Floats:
        """What the POMDP's policy is given of each player."""
        return self.hypotheses(tap)


def style_belief(hypotheses: Floats) -> Floats:
    """[player, style]: the belief, with the chance of having no style shared evenly among them."""
    return hypotheses[:, :-1] + hypotheses[:, -1:] / (hypotheses.shape[1] - 1)


@dataclass(frozen=True)
class PlayerModel(BeliefFilter):
    likelihood: Floats  # [style, context, action]; the last style is "none".
    styleless_prior: float
    evidence_weights: Floats | float = 1.0  # [context, action]: the weight of each as evidence.

    def __post_init__(self) -> None:
        if np.ndim(self.likelihood) != 3 or len(self.likelihood) < 2:
            raise ValueError("likelihood must have the shape (styles + 1, contexts, actions)")
        if not (np.min(self.likelihood) > 0 and 0 <= self.styleless_prior < 1):
            raise ValueError("likelihoods must be above 0, and styleless_prior from 0 to below 1")

    @staticmethod
    def fit(counts: Floats, styles: Ints) -> Floats:
        """The likelihood, from `counts[style, context, action]` of simulated players.

        `styles[action]` is the style that an action belongs to. Actions of one style share their
        evidence, and those of NO_STYLE carry none.
        """
        members = styles[:, None] == np.arange(len(counts) - 1)
        by_style = counts @ members + 1.0
        shares = by_style / by_style.sum(axis=2, keepdims=True)
        return np.where(styles == NO_STYLE, 1.0, shares[:, :, styles])

    @cached_property
    def _evidence(self) -> Floats:
        return np.log(self.likelihood) * self.evidence_weights

    def _odds(self, tap: TAP) -> Floats:
        """[player, style]: the likelihood of each TAP, relative to that of its likeliest style."""
        support = np.einsum("pca,sca->ps", tap.counts, self._evidence)
        return np.exp(np.maximum(support - support.max(axis=1, keepdims=True), _LEAST_LOG_ODDS))

    def hypotheses(self, tap: TAP) -> Floats:
        odds = self._odds(tap)
        odds[:, :-1] *= (1 - self.styleless_prior) / (len(self.likelihood) - 1)
        odds[:, -1] *= self.styleless_prior
        unreliable = 1 / (1 + np.exp(_SLOPE * (tap.consistency - _MIDPOINT)))
        hypotheses = odds * ((1 - unreliable) / odds.sum(axis=1))[:, None]
        hypotheses[:, -1] += unreliable
        return hypotheses

    def record(self, tap: TAP, actions: Ints, contexts: Ints) -> None:
        odds, fit = self._odds(tap)[:, :-1], np.exp(self._evidence[:-1, contexts, actions]).T
        believed = odds / odds.sum(axis=1, keepdims=True)
        if_right = (believed * fit).sum(axis=1)
        if_wrong = ((1 - believed) * fit).sum(axis=1) / max(1, fit.shape[1] - 1)
        # The log odds of "the belief is right" against "it is right only half the time".
        moved = _CONSISTENCY_DECAY * tap.consistency + np.log(2 * if_right / (if_right + if_wrong))
        acted = actions != NO_ACTION
        tap.consistency = np.where(acted, moved.clip(*CONSISTENCY_RANGE), tap.consistency)
        tap.record(actions, contexts)


@dataclass
class Told(BeliefFilter):
    """A belief that is given and ignores the TAP, for oracles and ablations."""

    given: Floats  # [style] or [player, style]

    def hypotheses(self, tap: TAP) -> Floats:
        hypotheses = np.zeros((len(tap.counts), self.given.shape[-1] + 1))
        hypotheses[:, :-1] = self.given
        return hypotheses

    def record(self, tap: TAP, actions: Ints, contexts: Ints) -> None:
        tap.record(actions, contexts)
