"""A player's saved duels, played again to recover what they saw at each move."""

from collections.abc import Iterable, Sequence

import numpy as np

from ai.cdms.stand_in import Moves, Question, log_bayes_factor
from game.core.env import Seat
from game.core.rules.engine import INTERPRETED
from game.duel.env import DuelEnv
from game.duel.scenario import DuelScenario

FEWEST_DUELS = 3
_MOST_DUELS = 12
_OTHER_STYLE = -3.0  # The log Bayes factor below which a duel was fought in another style.


def replayed(
    scenario: DuelScenario, actions: Iterable[tuple[str, str]], score: float
) -> Moves | None:
    """The player's moves in a duel, from each turn's pair of actions with the player's first.

    Returns None unless every action is legal under these rules, and the duel ends with this score.
    """
    numbers = {name: number for number, name in enumerate(scenario.actions)}
    env, turns = DuelEnv(scenario, 1, INTERPRETED), []
    env.reset(np.zeros(1, dtype=np.int64))
    for own, rivals in actions:
        if env.over[0] or own not in numbers or rivals not in numbers:
            return None
        seen = env.observe(Seat.PLAYER)
        if not (seen.legal[0, numbers[own]] and seen.foe_legal[0, numbers[rivals]]):
            return None
        turns.append(Moves(seen.cues(Seat.PLAYER), seen.legal, np.array([numbers[own]])))
        env.step(np.array([numbers[own]]), np.array([numbers[rivals]]))
    return Moves.joined(turns) if env.over[0] and env.results().scores[0] == score else None


def in_latest_style(questions: Sequence[Question], duels: Sequence[Moves]) -> list[Moves]:
    """The latest few duels, and the earlier ones that are like them. The oldest come first."""
    chosen = list(duels[-FEWEST_DUELS:])
    for earlier in reversed(duels[-2 * _MOST_DUELS : -FEWEST_DUELS]):
        if len(chosen) == _MOST_DUELS:
            break
        if log_bayes_factor(questions, Moves.joined(chosen), earlier) > _OTHER_STYLE:
            chosen.insert(0, earlier)
    return chosen
