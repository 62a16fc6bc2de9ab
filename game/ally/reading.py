"""What every built-in ally does: it keeps a model of its partner, if only for the overlay."""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np

from ai.arrays import Ints
from ai.chance import branch
from game.ally.partner import Partner
from game.ally.reasons import Plan, Reasons, Use
from game.core.agent import Agent, Memory
from game.core.env import Feedback, Obs, Seat


class ReadingAlly(Agent[Obs, Reasons]):
    use: Use = ""

    def __init__(self, partner: Partner[Obs], seat: Seat = Seat.AGENT) -> None:
        self.partner, self._seat = partner, seat
        self._seeds = np.zeros(len(partner.tap.counts), dtype=np.int64)

    def begin(self, seeds: Ints, fights: Ints) -> None:
        self._seeds[fights] = own_seeds(seeds, self._seat)
        self.partner.meet(fights)

    def act(self, observation: Obs) -> Ints:
        self.partner.look(observation)
        return self._choose(observation)

    def observe(self, feedback: Feedback) -> None:
        self.partner.observe(feedback)

    def reasons(self, fights: Ints) -> Sequence[Reasons]:
        return list(map(Reasons, self.partner.readings(fights, self.use), self._plans(fights)))

    def memory(self) -> Memory:
        return Memory(self.partner.memory())

    def recall(self, memory: Memory, fights: Ints) -> None:
        self.partner.recall(memory.player, fights)

    @abstractmethod
    def _choose(self, observation: Obs) -> Ints: ...

    def _plans(self, fights: Ints) -> Sequence[Plan | None]:
        """The working behind its last action, if it has any."""
        return [None] * len(fights)


def own_seeds(seeds: Ints, seat: Seat) -> Ints:
    """The seeds for one seat, so that the two heroes' agents do not share their random draws."""
    return branch(seeds, "ally" if seat is Seat.AGENT else "hero")
