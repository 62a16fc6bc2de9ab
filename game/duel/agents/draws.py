"""The uniform draws with which a rival mixes its moves."""

import numpy as np

from ai.arrays import Floats, Ints
from ai.chance import derive_seed, uniforms
from game.duel.agents.systems import RivalSetup
from game.duel.env import DuelObservation


class Draws:
    """A stream for each duel. Its seed is a hash of the duel's, so it gives nothing away."""

    def __init__(self, purpose: str, setup: RivalSetup) -> None:
        self._labels = purpose, setup.seat.name
        self._seeds = np.zeros(setup.count, dtype=np.int64)

    def begin(self, seeds: Ints, duels: Ints) -> None:
        self._seeds[duels] = [derive_seed(*self._labels, seed) for seed in seeds.tolist()]

    def of_turn(self, observation: DuelObservation, duels: Ints, count: int) -> Floats:
        """[count, duel]: uniform numbers for the coming turn."""
        numbers = count * observation.turns[duels] + np.arange(count)[:, None]
        return uniforms(self._seeds[duels], numbers)
