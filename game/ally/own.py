"""A class of the user's own as a hero. A TAP is kept for it, as for every built-in ally."""

from ai.arrays import Ints
from game.ally.partner import Partner
from game.ally.reasons import Reasons
from game.core.agent import Memory
from game.core.env import Obs
from game.core.players.own_agent import OwnAgent


class OwnWithTap(OwnAgent[Obs, Reasons]):
    _partner: Partner[Obs]

    def reasons(self, fights: Ints) -> list[Reasons]:
        return list(map(Reasons, self._partner.readings(fights, "")))

    def memory(self) -> Memory:
        return Memory(self._partner.memory(), super().memory().own)

    def recall(self, memory: Memory, fights: Ints) -> None:
        self._partner.recall(memory.player, fights)
        super().recall(memory, fights)
