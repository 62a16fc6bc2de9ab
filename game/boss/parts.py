"""The parts of a boss model that can be built alone, when an ally needs one that it lacks."""

from game.boss.model import BossModel
from game.boss.scenario import BossScenario
from game.boss.training.build import build_adaptive_script, build_blind, build_plus
from game.core.agent import ModelPart
from game.storage.model_file import Arrays

Part = ModelPart[BossScenario, BossModel]


def _add(scenario: BossScenario, model: BossModel, arrays: Arrays) -> BossModel:
    return model.with_parts(scenario, arrays)


PLUS = Part("plus", "value network", lambda model: model.plus is not None, build_plus, _add)
BLIND = Part(
    "blind", "network for implant-blind", lambda model: model.blind is not None, build_blind, _add
)
ADAPTIVE_SCRIPT = Part(
    "script",
    "script for scripted-adaptive",
    lambda model: model.adaptive_script is not None,
    build_adaptive_script,
    _add,
)
