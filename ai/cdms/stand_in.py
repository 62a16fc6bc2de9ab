"""A stand-in for a player: a small decision tree over what they could see, fitted to their moves.

A few games hold only a hundred moves, so a question is kept only if it raises the Bayesian
evidence by more than it costs to have picked it from among the others, and each leaf is drawn
toward its parent. A leaf holds a weight for each move, and the player draws by weight among those
that are legal. So a move that was seldom possible is not taken for one that they dislike.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Flags, Floats, Ints

LEAF = -1

_DEEPEST = 4
_FEWEST_MOVES = 6  # A node with fewer is not split.
_PRIOR_MOVES = 2.5  # The weight, in moves, of the prior under which questions are compared.
_PARENT_MOVES = 1.5  # The same, of a parent's weights as the prior of its children.
_FITTED_SHARE, _EVEN_SHARE = 0.7, 0.3  # The mix in `_usual`.
_REFITS = 6  # Steps in fitting a node's weights.
_HINTED_COST = 0.5  # In place of a question's own cost, where it is hinted at.

_log_gamma = np.vectorize(math.lgamma, otypes=[float])


@dataclass(frozen=True)
class Question:
    cue: int  # The column of the cues that it reads.
    answers: Ints  # For each value of that cue, a number from 0.
    labels: Sequence[str]  # Each answer in words.
    cost: float  # −log of the prior probability that it matters.

    def ask(self, cues: Ints) -> Ints:
        return self.answers[cues[:, self.cue]]


class Moves(NamedTuple):
    """What a player could see, what they could do, and what they did."""

    cues: Ints  # [turn, cue]
    legal: Flags  # [turn, move]
    made: Ints

    @classmethod
    def joined(cls, parts: Sequence["Moves"]) -> "Moves":
        return cls._make(map(np.concatenate, zip(*parts, strict=True)))

    def only(self, turns: Flags) -> "Moves":
        return Moves._make(column[turns] for column in self)


@dataclass(frozen=True)
class StandIn:
    """Nodes are numbered level by level, so a node's children follow those of the one before."""

    questions: Sequence[Question]
    asks: Ints  # [node]: a question's number, or LEAF.
    weights: Floats  # [node, move]

    @classmethod
    def fit(
        cls, questions: Sequence[Question], moves: Moves, hints: Collection[int] = ()
    ) -> "StandIn":
        """`hints` are the numbers of questions that there is some other reason to ask."""
        priced = [
            replace(q, cost=_HINTED_COST) if n in hints else q for n, q in enumerate(questions)
        ]
        even = np.full(moves.legal.shape[1], 1 / moves.legal.shape[1])
        waiting = [(_grow(priced, moves), even)]
        asks, weights = [], []
        for node, inherited in waiting:
            asks.append(node.asks)
            weights.append(_fit_weights(node.moves, inherited))
            waiting += [(child, weights[-1]) for child in node.children]
        return cls(questions, np.array(asks), np.array(weights))

    def leaves(self, cues: Ints) -> Ints:
        """The node that each row of cues comes to."""
        nodes = np.zeros(len(cues), dtype=np.int64)
        for node, question, first in self._forks():
            nodes = np.where(nodes == node, first + question.ask(cues), nodes)
        return nodes

    def chances(self, leaves: Ints, legal: Flags) -> Floats:
        """[row, move]: the chance of each move at these leaves."""
        weights = self.weights[leaves] * legal
        return weights / weights.sum(axis=1, keepdims=True)

    def conditions(self) -> dict[int, tuple[str, ...]]:
        """For each leaf, the answers that lead to it."""
        paths: dict[int, tuple[str, ...]] = {0: ()}
        for node, question, first in self._forks():
            path = paths.pop(node)
            paths |= {first + n: (*path, label) for n, label in enumerate(question.labels)}
        return paths

    def to_arrays(self, prefix: str) -> dict[str, Any]:
        return {f"{prefix}.asks": self.asks, f"{prefix}.weights": self.weights}

    @classmethod
    def from_arrays(
        cls, arrays: Mapping[str, Any], prefix: str, questions: Sequence[Question], moves: int
    ) -> "StandIn":
        """The inverse of `to_arrays`. Raises ValueError if the arrays do not fit together."""
        asks, weights = arrays[f"{prefix}.asks"], arrays[f"{prefix}.weights"]
        if not (
            (asks.dtype.kind, weights.dtype.kind, asks.ndim) == ("i", "f", 1)
            and weights.shape == (len(asks), moves)
            and ((weights > 0) & (weights <= 1)).all()
            and ((asks >= LEAF) & (asks < len(questions))).all()
            and len(asks) == 1 + sum(len(questions[n].labels) for n in asks if n != LEAF)
        ):
            raise ValueError(f"the arrays of {prefix!r} do not fit together")
        return cls(questions, asks, weights)

    def _forks(self) -> list[tuple[int, Question, int]]:
        """Each node that asks a question, with the question and its first child."""
        forks, first = [], 1
        for node, number in enumerate(self.asks.tolist()):
            if number != LEAF:
                forks.append((node, self.questions[number], first))
                first += len(self.questions[number].labels)
        return forks


def log_bayes_factor(questions: Sequence[Question], first: Moves, second: Moves) -> float:
    """The log of the evidence that one style made both sets of moves, over that for two."""
    both = Moves.joined([first, second])
    usual = _usual(both)
    together, *apart = (_grow(questions, each, usual).evidence for each in (both, first, second))
    return together - sum(apart)


class _Node(NamedTuple):
    moves: Moves
    evidence: float
    asks: int = LEAF
    children: Sequence[Any] = ()


def _grow(
    questions: Sequence[Question], moves: Moves, usual: Floats | None = None, depth: int = 0
) -> _Node:
    """Splits on the best question even at a loss, since its children may repay it; then prunes."""
    usual = _usual(moves) if usual is None else usual
    made, offered = np.eye(len(usual))[moves.made], _offered(moves.legal, usual)
    leaf = _Node(moves, float(_evidence(made.sum(axis=0), offered.sum(axis=0), usual)))
    if depth == _DEEPEST or len(moves.made) < _FEWEST_MOVES:
        return leaf

    def score(question: Question) -> float:
        answers = question.ask(moves.cues)
        groups = np.flatnonzero(np.bincount(answers))[:, None] == answers
        if len(groups) == 1:
            return -math.inf
        return _evidence(groups @ made, groups @ offered, usual).sum() - question.cost

    scores = [score(question) for question in questions]
    best = int(np.argmax(scores))
    question = questions[best]
    if scores[best] < leaf.evidence - 2 * question.cost:  # Too large a loss to be repaid.
        return leaf
    answers = question.ask(moves.cues)
    children = [
        _grow(questions, moves.only(answers == answer), usual, depth + 1)
        for answer in range(len(question.labels))
    ]
    evidence = sum(child.evidence for child in children) - question.cost
    return _Node(moves, evidence, best, children) if evidence > leaf.evidence else leaf


def _usual(moves: Moves) -> Floats:
    """The player's weights over all turns, blurred so that no move is ruled out."""
    even = np.full(moves.legal.shape[1], 1 / moves.legal.shape[1])
    return _FITTED_SHARE * _fit_weights(moves, even) + _EVEN_SHARE * even


def _offered(legal: Flags, weights: Floats) -> Floats:
    """[turn, move]: how often each move would be made on each turn, for each unit of its weight."""
    return legal / (legal @ weights)[:, None]


def _evidence(made: Floats, offered: Floats, usual: Floats) -> Floats:
    """The log marginal likelihood of Poisson counts, whose weights have Gamma priors."""
    shape = _PRIOR_MOVES * usual
    terms = _log_gamma(shape + made) - _log_gamma(shape) + shape * math.log(_PRIOR_MOVES)
    return (terms - (shape + made) * np.log(_PRIOR_MOVES + offered)).sum(axis=-1)


def _fit_weights(moves: Moves, inherited: Floats) -> Floats:
    """Each move's weight, by minorise-maximise steps for Luce's choice model.

    The parent's weights are both the starting point and the prior.
    """
    made, weights = np.bincount(moves.made, minlength=len(inherited)), inherited
    for _ in range(_REFITS):
        offered = _offered(moves.legal, weights).sum(axis=0)
        weights = (made + _PARENT_MOVES * inherited) / (offered + _PARENT_MOVES)
        weights /= weights.sum()
    return weights
