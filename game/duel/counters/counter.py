"""A counter: a policy learned against a stand-in for one player, together with that stand-in."""

from dataclasses import dataclass
from typing import NamedTuple

from ai.arrays import Floats, Ints
from ai.cdms.stand_in import StandIn
from ai.mdp.action_values import ActionValues
from game.duel.env import DuelObservation
from game.duel.scenario import DuelScenario

# Raise this when the cues, the questions or `counter_states` change, to outdate stored counters.
COUNTER_VERSION = 1


class Advice(NamedTuple):
    action: int
    forecast: Floats  # The chance of each of the player's actions.


@dataclass(frozen=True)
class Counter:
    number: int  # Counted from 1, for each player.
    stand_in: StandIn
    values: ActionValues

    @property
    def name(self) -> str:
        return f"learned-{self.number}"

    def advise(self, scenario: DuelScenario, observation: DuelObservation) -> list[Advice]:
        """For each duel, the counter's action and its stand-in's forecast of the player."""
        leaves = self.stand_in.leaves(observation.cues(observation.seat.other))
        forecasts = self.stand_in.chances(leaves, observation.foe_legal)
        return list(map(Advice, self.actions(scenario, observation).tolist(), forecasts))

    def actions(self, scenario: DuelScenario, observation: DuelObservation) -> Ints:
        leaves = self.stand_in.leaves(observation.cues(observation.seat.other))
        return self.values.best(counter_states(scenario, observation, leaves), observation.legal)


def counter_states(scenario: DuelScenario, observation: DuelObservation, leaves: Ints) -> Ints:
    """A counter's states: the usual state, with the stand-in's leaf as a leading digit.

    The leaf sums up whatever else the player's choice depends on.
    """
    return leaves * scenario.state_count + observation.states
