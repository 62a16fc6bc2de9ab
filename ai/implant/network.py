"""One value network in place of both of IMPLANT's policies.

The network values each action from the state and the TAP. Given a blank TAP it is the MDP's
policy, and given the player's it is the POMDP's, with the TAP for a belief state.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from ai.arrays import Flags, Floats
from ai.implant.advisers import Advice
from ai.implant.integrator import optimal_set
from ai.values.network import Options, ValueNetwork

States = TypeVar("States")


@dataclass
class NetworkValues(Generic[States]):
    """An `ImplantAgent`'s world, and its adviser too if it adapts."""

    network: ValueNetwork
    options: Callable[[States, Floats], Options]  # Its inputs, from the states and belief states.
    blank: Floats  # [game, input]: the belief state of a blank TAP.
    scale: float  # Of the network's outputs to the values.
    tolerance: float

    def look_up(self, states: States) -> Floats:
        return self.values(states, self.blank)

    def advise(self, belief_state: Floats, states: States, legal: Flags) -> Advice:
        values = self.values(states, belief_state)
        return Advice(optimal_set(values, legal, self.tolerance), values)

    def values(self, states: States, belief_state: Floats) -> Floats:
        """[game, action]"""
        return self.scale * self.network.values(self.options(states, belief_state))
