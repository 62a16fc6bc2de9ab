"""One value network in place of both of IMPLANT's policies.

The network values each action from the state and the TAP. Given a blank TAP it is the MDP's
policy, and given the player's it is the POMDP's, with the TAP for a belief state.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from ..arrays import Flags, Floats, Ints
from ..values.network import Options, ValueNetwork
from .advisers import Advice
from .belief import BeliefFilter, PlayerModel
from .integrator import optimal_set
from .tap import DECAY, NO_ACTION, TAP

States = TypeVar("States")

SLOWER = 6  # A lasting TAP remembers this many times as many actions.
_SLOWEST = 0.95  # With a slower decay a history would stay all but blank.


@dataclass
class NetworkValues(Generic[States]):
    """An `ImplantAgent`'s world, and its adviser too if it adapts."""

    network: ValueNetwork
    options: Callable[[States, Floats], Options]  # Its inputs, from the states and belief states.
    blank: Floats  # [game, input]: the belief state of a blank TAP.
    scale: float  # The network's outputs are multiplied by this.
    tolerance: float

    def look_up(self, states: States) -> Floats:
        return self.values(states, self.blank)

    def advise(self, belief_state: Floats, states: States, legal: Flags) -> Advice:
        values = self.values(states, belief_state)
        return Advice(optimal_set(values, legal, self.tolerance), values)

    def values(self, states: States, belief_state: Floats) -> Floats:
        """[game, action]: the values beside a player with this belief state."""
        return self.scale * self.network.values(self.options(states, belief_state))


def lasting_decay(decay: float) -> float:
    """The decay of a TAP that remembers SLOWER times as many actions."""
    return float(decay ** (1 / SLOWER))


class TapHistory:
    """The TAP at three rates of forgetting, for a batch of players.

    The last action shows what the player is doing now, a few show a change of style, and it takes
    dozens to be sure of a habit.
    """

    RATES = 3

    def __init__(self, actions: int, decay: float = DECAY, players: int = 1) -> None:
        decay = min(decay, _SLOWEST)
        self._decays = np.array([0.0, decay, lasting_decay(decay)])[:, None]
        self.shares = np.zeros((players, self.RATES, actions))

    def record(self, actions: Ints) -> None:
        """Each row of shares sums to 0 at first, and to 1 once the record is full."""
        acted = np.flatnonzero(actions != NO_ACTION)
        self.shares[acted] *= self._decays
        self.shares[acted, :, actions[acted]] += 1 - self._decays[:, 0]

    @property
    def inputs(self) -> Floats:
        return self.shares.reshape(len(self.shares), -1)


@dataclass
class HistoryReader(BeliefFilter):
    """Its belief comes from the `player` model, but the POMDP's policy gets the TAP's history."""

    player: PlayerModel
    history: TapHistory

    def hypotheses(self, tap: TAP) -> Floats:
        return self.player.hypotheses(tap)

    def record(self, tap: TAP, actions: Ints, contexts: Ints) -> None:
        self.player.record(tap, actions, contexts)
        self.history.record(actions)

    def belief_state(self, tap: TAP) -> Floats:
        return self.history.inputs
