"""A counter: a policy learned against a stand-in for one player, together with that stand-in."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ai.arrays import Floats, Ints
from ai.cdms.stand_in import StandIn
from ai.mdp.action_values import ActionValues
from game.duel.counters.cues import read_cues
from game.duel.env import Duels

# Raise this when the cues, the questions or `counter_states` change, to outdate stored counters.
COUNTER_VERSION = 1


class Advice(NamedTuple):
    action: int
    forecast: Floats  # The chance of each class of action from the player.


@dataclass(frozen=True)
class Counter:
    number: int  # Counted from 1, for each player.
    stand_in: StandIn
    values: ActionValues

    @property
    def name(self) -> str:
        return f"learned-{self.number}"

    def actions(self, duels: Duels) -> Ints:
        leaves = self.stand_in.leaves(read_cues(duels))
        return self.values.best(counter_states(duels, leaves), duels.sight.legal)

    def advise(self, duels: Duels, classes: Ints) -> list[Advice]:
        """For each duel. `classes` gives each action's."""
        leaves = self.stand_in.leaves(read_cues(duels))
        forecasts = self.stand_in.chances(leaves, duels.player_legal())
        forecasts = forecasts @ np.eye(classes.max() + 1)[classes]
        return list(map(Advice, self.actions(duels).tolist(), forecasts))


def counter_states(duels: Duels, leaves: Ints) -> Ints:
    """The usual state, led by the stand-in's leaf, which holds whatever else the player heeds."""
    return leaves * duels.state_count + duels.sight.states
