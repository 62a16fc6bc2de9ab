"""Players who mix styles or change them, made from environments that each have only one.

An environment cannot be told to change its style. So a game's TAP is fed, for a stretch of turns,
with the actions of another game's player.

- A player who **mixes** is one whose TAP has only a share s of their own actions. That share is
  drawn with a density of 2s, so the chance that a style is the game's own equals its share.
- A player who **changes** is preceded by an impostor, with a share of 0. The ally arranges the game
  to suit the impostor, and must then follow the real player from there. The impostor's turns are
  not learned from, since their rewards are another style's.
"""

import numpy as np

from ..arrays import Flags, Ints
from .network import TapHistory

_MEAN_STRETCH = 25  # In turns.
_IMPOSTORS, _MIXERS = 0.12, 0.1  # Shares of the stretches.
_CARRIED = 0.4  # The share of games that start with the TAP of the game before.
_STRANGERS = 0.003  # The chance on each turn of a blank TAP, for games that never end.


class TrainingPlayers:
    def __init__(self, player_actions: int, games: int, seed: int) -> None:
        self.history = TapHistory(player_actions, players=games)
        self._random = np.random.default_rng(seed)
        self._own_shares, self._others = np.ones(games), np.arange(games)

    @property
    def is_impostor(self) -> Flags:
        return self._own_shares == 0

    def record(self, player_actions: Ints) -> None:
        is_own = self._random.random(len(player_actions)) < self._own_shares
        self.history.record(np.where(is_own, player_actions, player_actions[self._others]))

    def move_on(self, is_over: Flags) -> Flags:
        """Blank some TAPs and start some new stretches, after a turn.

        Returns the games in which a return must be cut here, since the next turn will not follow
        from this one as the ally sees it.
        """
        count = len(is_over)
        blank, renew, kind, share = self._random.random((4, count))
        is_blanked = blank < np.where(is_over, 1 - _CARRIED, _STRANGERS)
        self.history.shares[is_blanked] = 0
        is_new = renew < 1 / _MEAN_STRETCH
        shares = np.where(kind < _IMPOSTORS + _MIXERS, np.sqrt(share) * (kind >= _IMPOSTORS), 1.0)
        self._own_shares[is_new] = shares[is_new]
        self._others[is_new] = self._random.integers(count, size=is_new.sum())
        return is_blanked | self.is_impostor
