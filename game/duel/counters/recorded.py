"""A player's saved duels, played again to recover what they saw at each move."""

from collections.abc import Iterable, Sequence

import numpy as np

from ai.cdms.stand_in import Moves, Question, likeness
from game.core.engine import Engine
from game.duel.counters.cues import read_cues
from game.duel.env import Duels
from game.duel.rules.bots import BOT
from game.duel.scenario import DuelScenario

FEWEST_DUELS = 3
_MOST_DUELS = 12
_UNLIKE = -3.0  # The log Bayes factor below which a duel was fought in another style.


def replayed(
    scenario: DuelScenario, actions: Iterable[tuple[str, str]], score: float
) -> Moves | None:
    """From each turn's actions, the player's first. None unless all are legal under these rules,
    and lead to the same end.
    """
    numbers = {name: number for number, name in enumerate(scenario.actions)}
    duels, turns = Duels(scenario, 1, Engine(compiled=False), scripted=False), []
    nobody = np.zeros(1, BOT)
    duels.begin(np.zeros(1, dtype=np.int64))
    for own, rivals in actions:
        if duels.over[0] or own not in numbers or rivals not in numbers:
            return None
        turns.append(Moves(read_cues(duels), duels.player_legal(), np.array([numbers[own]])))
        if not (turns[-1].legal[0, numbers[own]] and duels.sight.legal[0, numbers[rivals]]):
            return None
        duels.step(nobody, numbers[own], np.array([numbers[rivals]]))
    return Moves.joined(turns) if duels.over[0] and duels.margins[0] == score else None


def in_latest_style(questions: Sequence[Question], duels: Sequence[Moves]) -> list[Moves]:
    """The latest few duels, and the earlier ones that are like them. The oldest come first."""
    chosen = list(duels[-FEWEST_DUELS:])
    for earlier in reversed(duels[-2 * _MOST_DUELS : -FEWEST_DUELS]):
        if len(chosen) == _MOST_DUELS:
            break
        if likeness(questions, Moves.joined(chosen), earlier) > _UNLIKE:
            chosen.insert(0, earlier)
    return chosen
