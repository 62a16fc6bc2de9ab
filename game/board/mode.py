"""The board fight as a mode. To users it is a boss fight whose file says `rules: board`."""

from game.board.agents.habits import forecasts, habits
from game.board.agents.own import OwnHero
from game.board.agents.table import ALLIES, check_memory
from game.board.bot_file import BoardBotFile, bot_player, vocabulary
from game.board.env import BoardEnv
from game.board.model import BoardModel, fingerprints
from game.board.records.checks import check
from game.board.records.narration import narrate
from game.board.records.recorder import BoardRecorder
from game.board.records.turns import BoardRecord
from game.board.scenario import BoardScenario
from game.board.training import build_board
from game.boss.records.turns import Reasons
from game.core.mode import Mode

BOARD = Mode[BoardScenario, BoardModel, BoardEnv, Reasons](
    name="board",
    variant_of="boss",
    agent_role="ally",
    scenario_schema=BoardScenario,
    usual_scenario="scenarios/gate.yaml",
    env=BoardEnv,
    at_difficulty=BoardScenario.at_difficulty,
    carrying=BoardScenario.carrying,
    bot_schema=BoardBotFile,
    bot_player=bot_player,
    vocabulary=vocabulary,
    agents=ALLIES,
    own_agent=OwnHero,
    check_memory=check_memory,
    habits=habits,
    forecasts=forecasts,
    fingerprints=fingerprints,
    build=build_board,
    unpack_model=BoardModel.from_arrays,
    recorder=BoardRecorder,
    record_type=BoardRecord,
    check_record=check,
    narrate=narrate,
)
