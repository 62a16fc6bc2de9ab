"""Players who play a best response to the rival.

They value a pair of actions by the solved duel, so they look beyond the present turn.
"""

from collections.abc import Callable

import numpy as np

from ai.arrays import Flags, Floats
from ai.opponent.replies import move_values
from game.core.env import Feedback
from game.core.session import AnySession
from game.duel.agents.baiting import Adversary
from game.duel.agents.systems import RivalSetup
from game.duel.equilibrium import StageGame

AdversaryMaker = Callable[[AnySession, RivalSetup], Adversary]


def _best_responses(stage_game: StageGame, rivals_weights: Floats) -> Flags:
    values = np.where(stage_game.legal, move_values(stage_game.payoffs, rivals_weights), -np.inf)
    return values == values.max(axis=1, keepdims=True)


class Answerer(Adversary):
    """Plays a best response to decayed counts of the rival's moves."""

    def __init__(self, decay: float, session: AnySession, setup: RivalSetup) -> None:
        """The counts are multiplied by `decay` on each turn."""
        super().__init__(setup)
        self._decay, self._counts = decay, np.zeros((setup.count, len(setup.scenario.actions)))

    def observe(self, feedback: Feedback) -> None:
        self._counts *= self._decay
        self._counts[self._duels, feedback.other_actions] += 1

    def _wanted(self, stage_game: StageGame, draws: Floats) -> Flags:
        return _best_responses(stage_game, (self._counts + 1e-3) * stage_game.foe_legal)


class Insider(Adversary):
    """Is told the rival's chance of each move on this turn, and plays a best response to them."""

    def __init__(self, session: AnySession, setup: RivalSetup) -> None:
        super().__init__(setup)
        self._session = session

    def _wanted(self, stage_game: StageGame, draws: Floats) -> Flags:
        told = [list(each.chances.values()) for each in self._session.reasons(self._duels) if each]
        return _best_responses(stage_game, np.array(told))
