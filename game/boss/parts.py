"""The parts of a boss model that can be built alone, when an ally needs one that it lacks."""

from functools import partial

from game.boss.model import BossModel
from game.boss.scenario import BossScenario
from game.boss.training.build import build_adaptive_script, build_blind, build_plus
from game.core.agent import ModelPart, has_part
from game.storage.model_file import Arrays

Part = ModelPart[BossScenario, BossModel]


def _add(scenario: BossScenario, model: BossModel, arrays: Arrays) -> BossModel:
    return model.with_parts(scenario, arrays)


PLUS = Part("plus", "value network", partial(has_part, "plus"), build_plus, _add)
BLIND = Part("blind", "network for implant-blind", partial(has_part, "blind"), build_blind, _add)
ADAPTIVE_SCRIPT = Part(
    "script",
    "script for scripted-adaptive",
    partial(has_part, "adaptive_script"),
    build_adaptive_script,
    _add,
)
