"""The rival's forecast of the player's exact move: an `ai.opponent` forecaster, told of the duel.

Besides the count tables it has three experts: the player keeps to the equilibrium; they play as the
nearest profile does; they answer the rival's own recent moves.
"""

from collections.abc import Iterable, Sequence
from itertools import compress

import numpy as np

from ai.arrays import Floats, Ints
from ai.opponent.forecaster import Forecaster, ForecastSettings, normalised, softmax
from ai.opponent.replies import move_values, soft_reply
from game.core.agent import by_name, in_order
from game.duel.agents.memory import RATES, RivalMemory
from game.duel.env import DuelObservation
from game.duel.equilibrium import StageGame
from game.duel.scenario import DuelScenario

_CONTEXTS = ("always", "1", "2", "4", "8", "rival", "both", "distance", "statuses")
_OTHERS = ("equilibrium", "profile", "answer")
_EXPERTS = (*(f"{context} {rate}" for context in _CONTEXTS for rate in RATES), *_OTHERS)

_MOST_CONTEXTS = 800
_SMOOTHING, _SCORE_DECAY, _SHARPNESS = 1.0, 0.8, 1.0
_ANY_MOVE = 0.3  # The share of the prior that is spread evenly. The rest is the equilibrium.
_SLIPS = 0.05  # The share that is spread evenly in each of the three experts' forecasts.
_SHOWN_DECAY = 0.8  # Per turn, of the count of the rival's moves that the player is taken to keep.
_ANSWER_TEMPERATURE = 0.15  # In units of `payoff_scale`.
_LOOKS_BACK = 8
_LEAST_LIFT = 0.03  # A forecast that is no further than this above the prior rests on the prior.
START = "-"  # In place of a move before the first.

Habits = dict[str, dict[str, dict[str, float]]]  # Counts by context, rate and action.


class MoveForecasts:
    """For a batch of duels. Contexts are written with names, so they outlive a change of rules."""

    def __init__(self, scenario: DuelScenario, count: int, payoff_scale: float) -> None:
        self._scenario, self._actions = scenario, list(scenario.actions)
        self._temperature, moves = _ANSWER_TEMPERATURE * payoff_scale, len(self._actions)
        settings = ForecastSettings(
            tuple(RATES.values()), _SMOOTHING, (_SCORE_DECAY,), _SHARPNESS, _MOST_CONTEXTS
        )
        self._forecaster = Forecaster(count, moves, len(_CONTEXTS), settings, len(_OTHERS))
        self._classes = np.array(scenario.action_styles)
        self._shown = np.zeros((count, moves))  # Fading counts of the rival's own moves.
        self._moves, self._own_last = [[START]] * count, [START] * count
        # Of each duel's latest forecast.
        self._priors = np.zeros((count, moves))
        self._named: dict[int, list[str]] = {}

    def begin(self, duels: Ints) -> None:
        self._shown[duels] = 0
        for duel in duels.tolist():
            self._moves[duel], self._own_last[duel] = [START], START

    def predict(
        self, observation: DuelObservation, duels: Ints, stage_game: StageGame, profiles: Floats
    ) -> Floats:
        """[duel, action]. `profiles[duel, class]` are the features of the nearest profile."""
        legal, any_move = stage_game.foe_legal, normalised(stage_game.foe_legal.astype(float))
        classmates = (legal[:, None] & (self._classes == self._classes[:, None])).sum(axis=2)
        as_profile = (profiles[:, self._classes] + 1e-9) * legal / classmates.clip(min=1)
        shown = normalised(self._shown[duels] * stage_game.legal + 1e-3 * stage_game.strategy)
        worths = np.where(legal, -move_values(stage_game.payoffs.swapaxes(1, 2), shown), -np.inf)
        guesses = (
            stage_game.foe_strategy,
            normalised(as_profile),
            soft_reply(worths, self._temperature),
        )
        others = (1 - _SLIPS) * np.stack(guesses, axis=1) + _SLIPS * any_move[:, None]
        prior = (1 - _ANY_MOVE) * stage_game.foe_strategy + _ANY_MOVE * any_move
        contexts = self._contexts(observation, duels)
        self._priors[duels] = prior
        self._named.update(zip(duels.tolist(), contexts, strict=True))
        return self._forecaster.predict(duels, contexts, prior, others)[:, 0]

    def basis(self, duel: int, move: int) -> str:
        """The context or expert that most raised a move above its prior, in the latest forecast."""
        weights = softmax(_SHARPNESS * self._forecaster.scores[duel, 0])
        lifts = weights * (self._forecaster.experts[duel, :, move] - self._priors[duel, move])
        if lifts.sum() < _LEAST_LIFT:
            return _OTHERS[0]
        counted, others = np.split(lifts, [-len(_OTHERS)])
        by_context = counted.reshape(len(_CONTEXTS), len(RATES)).sum(axis=1)
        return (*self._named[duel], *_OTHERS)[np.append(by_context, others).argmax()]

    def count(self, duel: int, context: str, move: int) -> float:
        """How often the player has made the move in that context, at the slower decay."""
        return float(self._forecaster.counts.look_up(np.array([duel]), [[context]])[0, 0, -1, move])

    def learn(self, duels: Ints, own: Ints, theirs: Ints) -> None:
        self._forecaster.learn(duels, theirs)
        self._shown[duels] *= _SHOWN_DECAY
        self._shown[duels, own] += 1
        for duel, action, move in zip(duels.tolist(), own.tolist(), theirs.tolist(), strict=True):
            self._moves[duel] = [*self._moves[duel], self._actions[move]][-_LOOKS_BACK:]
            self._own_last[duel] = self._actions[action]

    def memory(self) -> tuple[Habits, dict[str, float]]:
        """The first duel's counts, and its experts' scores."""
        habits = {
            context: {r: by_name(self._actions, row) for r, row in zip(RATES, rows, strict=True)}
            for context, rows in self._forecaster.counts.table(0).items()
        }
        return habits, dict(zip(_EXPERTS, self._forecaster.scores[0, 0].tolist(), strict=True))

    def recall(self, duels: Ints, known: RivalMemory) -> None:
        table = {
            context: [in_order(self._actions, counts.get(rate, {})) for rate in RATES]
            for context, counts in known.habits.items()
        }
        self._forecaster.counts.restore(duels, table)
        self._forecaster.scores[duels] = in_order(_EXPERTS, known.scores)

    def _contexts(self, observation: DuelObservation, duels: Ints) -> list[list[str]]:
        """For each duel, in the order of _CONTEXTS."""
        places, statuses, contexts = self._scenario.distances, self._scenario.statuses, []
        distances = observation.distances[duels].tolist()
        timers = observation.foe_statuses[duels].tolist()
        for duel, distance, left in zip(duels.tolist(), distances, timers, strict=True):
            moves, own = self._moves[duel], self._own_last[duel]
            contexts.append(context_names(moves, own, places[distance], compress(statuses, left)))
        return contexts


def context_names(
    moves: Sequence[str], own: str, distance: str, statuses: Iterable[str]
) -> list[str]:
    """The contexts of a turn, in the order of _CONTEXTS.

    `moves` are the player's so far, beginning with START, and `own` is the rival's last.
    """
    return [
        "always",
        *(f"last {n}: {' '.join(moves[-n:])}" for n in (1, 2, 4, _LOOKS_BACK)),
        f"rival: {own}",
        f"both: {moves[-1]} {own}",
        f"distance: {distance}",
        f"statuses: {' '.join(statuses)}",
    ]
