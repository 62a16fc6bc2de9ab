"""Whether a stored memory is one that the allies can take up."""

from game.boss.agents.integration import IntegratorMemory
from game.boss.agents.reading import PlayerMemory
from game.core.agent import Memory


def check_memory(memory: Memory) -> None:
    PlayerMemory.model_validate(memory.player)
    IntegratorMemory.model_validate(memory.own)
