"""The boss fight as a mode."""

from functools import partial

from game.boss.agents.habits import forecasts, habits
from game.boss.agents.memory import check_memory
from game.boss.agents.own import OwnAlly
from game.boss.agents.players import PLAYERS
from game.boss.agents.table import ALLIES
from game.boss.bot_file import BossBotFile, vocabulary
from game.boss.env import BossEnv
from game.boss.fingerprints import fingerprints
from game.boss.model import BossModel
from game.boss.records.checks import check
from game.boss.records.narration import narrate
from game.boss.records.recorder import BossRecorder
from game.boss.records.turns import BossRecord, Reasons
from game.boss.rules.bots import Bot
from game.boss.scenario import BossScenario
from game.boss.training.build import build_boss
from game.core.bots import weighted_player
from game.core.mode import Mode

BOSS = Mode[BossScenario, BossModel, BossEnv, Reasons](
    name="boss",
    agent_role="ally",
    scenario_schema=BossScenario,
    env=BossEnv,
    at_difficulty=BossScenario.at_difficulty,
    bot_schema=BossBotFile,
    bot_player=partial(weighted_player, Bot),
    vocabulary=vocabulary,
    players=PLAYERS,
    agents=ALLIES,
    own_agent=OwnAlly,
    check_memory=check_memory,
    habits=habits,
    forecasts=forecasts,
    fingerprints=fingerprints,
    build=build_boss,
    unpack_model=BossModel.from_arrays,
    recorder=BossRecorder,
    record_type=BossRecord,
    check_record=check,
    narrate=narrate,
)
