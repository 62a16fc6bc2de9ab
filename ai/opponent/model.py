"""An opponent model for any repeated game of simultaneous moves.

It forecasts the opponent's move, and also its own, which is what the opponent can learn of it. Each
forecast gives guesses at an opponent who thinks zero, one or two steps further, and a `Stack` pools
them all. Of the best replies to all these it plays those that would lately have earned most, and
the maximin strategy until one has earned more than luck explains, or while that blend is losing.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..checks import LARGEST, checked_floats, checked_real, checked_whole
from ..memories import MEMORY_VERSION, read_memory
from .contexts import CONTEXT_COUNT, FAMILY_STARTS, LONGEST, Round, contexts
from .forecaster import Forecaster, ForecastSettings, normalised
from .maximin import maximin
from .replies import TrackRecord, TrustSettings, soft_reply
from .stacking import Stack

MOST_MOVES = 100  # For each side.

_FORECASTS = ForecastSettings(
    decays=(0.5, 0.9, 1.0),
    smoothing=3.0,
    score_decays=(0.97, 0.998, 0.85),
    sharpness=0.5,
    most_contexts=10_000,
)
# These are for payoffs scaled to a range of 2, as in rock-paper-scissors.
_TRUST = TrustSettings(
    decays=(0.85, 0.97, 0.997), midpoints=(3.0, 5.0, 8.0), scales=(0.3, 0.6, 1.2)
)
# Against an opponent who reads it, some reply always looks good. So their blend has a record too.
_BLEND_TRUST = TrustSettings(decays=(0.99,), midpoints=(-7.0,), scales=(1.5,))
_TIE = 1e-6  # The temperature of a reply, which only shares out ties.
_LEVELS = 3  # A guess; the answer to the best reply to it; and the same once more.
# Penalties for comparing many replies, in log odds, by the kind of forecast that each answers.
_STACK_PENALTY, _MIXTURE_PENALTY, _EXPERT_PENALTY = -2.0, 1.0, 7.0
_MODE_SCALE = 0.4  # In the stack, the scale of a guess that puts all its weight on one move.

_ONLY = np.zeros(1, dtype=np.int64)  # The parts are batched, and this model is a batch of one.
_LARGEST_COUNT = 1e6


class OpponentModel:
    def __init__(self, payoffs: ArrayLike, seed: int = 0) -> None:
        """`payoffs[own, theirs]` is what this side earns. The opponent's payoffs are not needed."""
        self.payoffs = _checked_payoffs(payoffs)
        self._random = np.random.default_rng(checked_whole("seed", seed))
        self._scaled = 2 * (self.payoffs - self.payoffs.min()) / (np.ptp(self.payoffs) or 1)
        self._safe = maximin(self._scaled)
        value = (self._safe @ self._scaled).min()
        self._outcomes = np.sign((self._scaled - value).round(9)).astype(int)
        # [own move, their move]: their answer that hurts each own move most.
        self._worst = soft_reply(-self._scaled, _TIE)
        # [their move, their move]: the answer that hurts the best reply to each move most.
        self._next_level = soft_reply(self._scaled.T, _TIE) @ self._worst
        own, theirs = self.payoffs.shape
        self._theirs, self._own = (
            Forecaster(1, moves, CONTEXT_COUNT, _FORECASTS) for moves in (theirs, own)
        )
        # A side's forecasts are laid out as in `_forecasts`.
        mixtures = len(_FORECASTS.score_decays)
        experts = (CONTEXT_COUNT + len(FAMILY_STARTS)) * len(_FORECASTS.decays)
        scales = np.repeat([1, _MODE_SCALE], [mixtures + experts, experts])
        self._stack = Stack(np.tile(scales, 2 * _LEVELS))
        of_side = np.repeat([_MIXTURE_PENALTY, _EXPERT_PENALTY], [mixtures, 2 * experts])
        penalties = [_STACK_PENALTY] * len(self._stack.weights) + [*of_side] * 2 * _LEVELS
        self._record = TrackRecord(1, np.array(penalties), _TRUST)
        self._blend_record = TrackRecord(1, np.zeros(1), _BLEND_TRUST)
        self._rounds: list[tuple[int, int]] = []  # The latest, as (own, theirs).
        self._look_ahead()

    def forecast(self) -> Floats:
        """The chance of each of the opponent's moves in the coming round."""
        return self._forecast.copy()

    def strategy(self) -> Floats:
        """The chance of each own move, as `act` draws it."""
        return self._blended(self._blend_record, self._blend[None])

    def act(self) -> int:
        totals = self.strategy().cumsum()
        return int((totals > self._random.random() * totals[-1]).argmax())

    def observe(self, own: int, theirs: int) -> None:
        """Learn from a round. `own` need not be a move that `act` gave."""
        own, theirs = self._checked_round(own, theirs)
        safe, payoffs = self._safe[None], self._scaled[None, :, theirs]
        self._record.learn(_ONLY, self._replies[None], safe, payoffs)
        self._blend_record.learn(_ONLY, self._blend[None, None], safe, payoffs)
        self._stack.learn(theirs)
        self._theirs.learn(_ONLY, np.array([theirs]))
        self._own.learn(_ONLY, np.array([own]))
        self._rounds = [*self._rounds, (own, theirs)][-LONGEST:]
        self._look_ahead()

    def memory(self) -> dict[str, Any]:
        """All that it has learned, as JSON values."""
        return {
            "version": MEMORY_VERSION,
            "moves": list(self.payoffs.shape),
            "rounds": [list(each) for each in self._rounds],
            "counts": [each.counts.table(0) for each in (self._theirs, self._own)],
            "scores": [each.scores[0].tolist() for each in (self._theirs, self._own)],
            "weights": self._stack.weights.tolist(),
            "earned": self._record.earned[0].tolist(),
            "lead": self._blend_record.earned.item(),
        }

    def recall(self, stored: Any) -> None:
        """Restore a `memory`. One that does not fit raises ValueError and changes nothing."""
        memory = read_memory(
            stored, "moves", "rounds", "counts", "scores", "weights", "earned", "lead"
        )
        own, theirs = self.payoffs.shape
        if memory["moves"] != [own, theirs]:
            raise ValueError(f"the memory must be of a game of {own} moves against {theirs}")
        if not isinstance(memory["rounds"], list):
            raise ValueError("rounds must be a list")
        rounds = [self._checked_round(*_pair("a round", each)) for each in memory["rounds"]]
        tables = list(map(_read_counts, _pair("counts", memory["counts"]), (theirs, own)))
        scores = _read_array("scores", memory["scores"], (2, *self._theirs.scores.shape[1:]))
        weights = _read_array("weights", memory["weights"], self._stack.weights.shape)
        earned = _read_array("earned", memory["earned"], self._record.earned.shape[1:])
        lead = checked_real("lead", memory["lead"], -_LARGEST_COUNT, _LARGEST_COUNT)
        for forecaster, table, row in zip((self._theirs, self._own), tables, scores, strict=True):
            forecaster.counts.restore(_ONLY, table)
            forecaster.scores[0] = row
        self._stack.weights, self._record.earned[0] = weights, earned
        self._blend_record.earned[0], self._rounds = lead, rounds[-LONGEST:]
        self._look_ahead()

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A pickle is read through its `memory`, so that one from any release opens."""
        vars(self).update(state)
        learned, generator = self.memory(), self._random
        vars(self).update(vars(OpponentModel(self.payoffs)))
        self.recall(learned)
        self._random = generator

    def _checked_round(self, own: Any, theirs: Any) -> tuple[int, int]:
        rows, columns = self.payoffs.shape
        own = checked_whole("own", own, 0, rows - 1)
        return own, checked_whole("theirs", theirs, 0, columns - 1)

    def _look_ahead(self) -> None:
        """Work out the coming round's forecast, each guess's best reply, and their blend."""
        rounds = [Round(*each, int(self._outcomes[each])) for each in self._rounds]
        of_them = _forecasts(self._theirs, [Round(r.other, r.move, r.outcome) for r in rounds])
        of_itself = _forecasts(self._own, rounds)
        levels = [np.concatenate([of_them, of_itself @ self._worst])]
        while len(levels) < _LEVELS:
            levels.append(levels[-1] @ self._next_level)
        guesses = np.concatenate(levels)
        guesses = np.concatenate([self._stack.predict(guesses), guesses])
        self._forecast, self._replies = of_them[0], soft_reply(guesses @ self._scaled.T, _TIE)
        self._blend = self._blended(self._record, self._replies)

    def _blended(self, record: TrackRecord, replies: Floats) -> Floats:
        """Each reply by its share in the record, and the maximin strategy for what is left."""
        shares = record.shares(_ONLY)[0]
        return normalised(shares @ replies + max(0.0, 1 - shares.sum()) * self._safe)


def _forecasts(forecaster: Forecaster, rounds: list[Round]) -> Floats:
    """[forecast, move]: the mixtures; the experts; and each expert's likeliest move.

    The experts are joined by each family's longest context that has been seen before.
    """
    moves = forecaster.experts.shape[2]
    named, origins = contexts(rounds, moves)
    even = np.full((1, moves), 1 / moves)
    mixtures = forecaster.predict(_ONLY, [named], even, origins=np.array([origins]))[0]
    tables = forecaster.experts.reshape(CONTEXT_COUNT, -1, moves)
    is_seen = np.ptp(tables[:, 0], axis=1) > 0
    longest = np.maximum.reduceat(is_seen * np.arange(CONTEXT_COUNT), FAMILY_STARTS)
    experts = np.concatenate([tables, tables[longest]]).reshape(-1, moves)
    return np.concatenate([mixtures, experts, soft_reply(experts, _TIE)])


def _checked_payoffs(payoffs: ArrayLike) -> Floats:
    table = checked_floats("payoffs", payoffs).copy()
    if table.ndim != 2 or not 1 <= min(table.shape) <= max(table.shape) <= MOST_MOVES:
        raise ValueError(
            f"payoffs must have the shape (own moves, their moves), with 1 to {MOST_MOVES} of "
            f"each, not {table.shape}"
        )
    if not (abs(table) <= LARGEST).all():
        raise ValueError(f"payoffs must be finite numbers within ±{LARGEST:g}")
    return table


def _pair(name: str, stored: Any) -> list[Any]:
    if not isinstance(stored, list) or len(stored) != 2:
        raise ValueError(f"{name} must be a list of two")
    return stored


def _read_array(name: str, stored: Any, shape: tuple[int, ...]) -> Floats:
    array = checked_floats(name, stored)
    if array.shape != shape or not (abs(array) <= _LARGEST_COUNT).all():
        raise ValueError(f"{name} must have the shape {shape}, and be within ±{_LARGEST_COUNT:g}")
    return array


def _read_counts(stored: Any, moves: int) -> dict[str, Floats]:
    if not isinstance(stored, Mapping):
        raise ValueError("counts must be mappings")
    shape = (len(_FORECASTS.decays), moves)
    table = {str(context): _read_array("counts", stored[context], shape) for context in stored}
    if any(counts.min() < 0 for counts in table.values()):
        raise ValueError("counts cannot be negative")
    return table
