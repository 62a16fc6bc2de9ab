"""The Tactical Agent Personality: a weight between 0 and 1 for each action of a player (eq. 3).

Older actions count for less, so the record follows a change of style. Each action is filed under
the context in which it was taken, since the same action says more in some than in others.
"""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, for_each
from ..checks import checked_real, checked_whole

NO_ACTION = -1
DECAY = 0.8


class TAP:
    """The records of a batch of players; by default, of one."""

    def __init__(
        self, actions: int, decay: float = DECAY, contexts: int = 1, players: int = 1
    ) -> None:
        for name, count in ("actions", actions), ("contexts", contexts), ("players", players):
            checked_whole(name, count, least=1)
        if not 0 < checked_real("decay", decay) <= 1:
            raise ValueError(f"decay must be above 0 and at most 1, not {decay}")
        self.decay = decay
        self.counts: Floats = np.zeros((players, contexts, actions))
        # How well each record has predicted the player's next action; see `ai.implant.belief`.
        self.consistency: Floats = np.zeros(players)

    def record(self, actions: ArrayLike, contexts: ArrayLike = 0) -> None:
        """Note one action of each player. NO_ACTION leaves that player's record as it is."""
        players, context_count, action_count = self.counts.shape
        taken, under = for_each(actions, players), for_each(contexts, players)
        if np.count_nonzero((taken < NO_ACTION) | (taken >= action_count)):
            raise ValueError(f"actions must be below {action_count}")
        if np.count_nonzero((under < 0) | (under >= context_count)):
            raise ValueError(f"contexts must be below {context_count}")
        acted = taken != NO_ACTION
        self.counts *= np.where(acted, self.decay, 1.0)[:, None, None]
        self.counts[acted, under[acted], taken[acted]] += 1

    @property
    def weights(self) -> Floats:
        """[player, action]. A player's weights sum to 1, or are all 0 before any action."""
        totals = self.counts.sum(axis=1)
        return totals / np.maximum(totals.sum(axis=1, keepdims=True), np.finfo(float).tiny)
