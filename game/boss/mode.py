"""The boss fight as a mode."""

from functools import partial

from game.ally.reasons import Reasons
from game.ally.table import ally
from game.boss.agents.adaptive_script import AdaptiveScript
from game.boss.agents.baselines import RandomAlly, ScriptedAlly
from game.boss.agents.implant import BossAlly, implant
from game.boss.agents.own import OwnAlly
from game.boss.agents.partner import read_memory
from game.boss.agents.players import PLAYERS, mixed_bot
from game.boss.bot_file import BossBotFile, vocabulary
from game.boss.env import BossEnv
from game.boss.habits import forecasts, habits, observations
from game.boss.model import BossModel, fingerprints
from game.boss.records.checks import read_record
from game.boss.records.narration import narrate
from game.boss.records.recorder import BossRecorder
from game.boss.records.turns import BossRecord
from game.boss.rules.bots import Bot
from game.boss.scenario import BossScenario
from game.boss.training.build import build_adaptive_script, build_blind, build_boss, build_plus
from game.core.agent import ModelPart, has_part
from game.core.mode import Mode
from game.core.players.bots import weighted_player
from game.storage.model_file import Arrays

# The parts of a model that can be built alone, when an ally needs one that it lacks.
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


ALLIES = (  # The first is the default.
    ally("implant-plus", BossAlly, PLUS),
    ally("implant-tap", partial(implant, name="implant-tap")),
    ally("implant", partial(implant, name="implant")),
    ally("implant-blind", partial(BossAlly, use=""), BLIND),
    ally("oracle", partial(BossAlly, use="told"), PLUS),
    ally("scripted-adaptive", AdaptiveScript.tuned, ADAPTIVE_SCRIPT),
    ally("scripted", ScriptedAlly.tuned),
    ally("random", RandomAlly),
)

BOSS = Mode[BossScenario, BossModel, BossEnv, Reasons](
    name="boss",
    typed_as="boss",
    agent_role="ally",
    scenario_schema=BossScenario,
    env=BossEnv,
    at_difficulty=BossScenario.at_difficulty,
    bot_schema=BossBotFile,
    bot_player=partial(weighted_player, Bot),
    mixed_bot=mixed_bot,
    vocabulary=vocabulary,
    players=PLAYERS,
    agents=ALLIES,
    own_agent=OwnAlly,
    read_memory=read_memory,
    observations=observations,
    habits=habits,
    forecasts=forecasts,
    fingerprints=fingerprints,
    build=build_boss,
    unpack_model=BossModel.from_arrays,
    recorder=BossRecorder,
    record_type=BossRecord,
    read_record=read_record,
    narrate=narrate,
)
