"""The table of allies on a board. The first is the default."""

from game.board.agents.baselines import AdaptiveScript, RandomAlly, ScriptedAlly
from game.board.agents.reading import PlayerMemory
from game.board.agents.valued import BlindAlly, Oracle, PlusAlly
from game.board.model import BoardModel
from game.board.scenario import BoardScenario
from game.boss.agents.integration import IntegratorMemory
from game.boss.mode import BOSS
from game.boss.records.turns import Reasons
from game.core.agent import AgentSpec, Memory

_MAKERS = {
    "implant-plus": PlusAlly,
    "implant-blind": BlindAlly,
    "oracle": Oracle,
    "scripted-adaptive": AdaptiveScript,
    "scripted": ScriptedAlly,
    "random": RandomAlly,
}

# Each is described as its namesake is. The paper's tabular allies cannot play on a board.
ALLIES = tuple(
    AgentSpec[BoardScenario, BoardModel, Reasons](
        spec.name, _MAKERS[spec.name], spec.label, spec.about, spec.shares_memory
    )
    for spec in BOSS.agents
    if spec.name in _MAKERS
)


def check_memory(memory: Memory) -> None:
    PlayerMemory.model_validate(memory.player)
    IntegratorMemory.model_validate(memory.own)
