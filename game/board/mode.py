"""The board fight as a mode. To users it is a boss fight whose file says `rules: board`."""

from functools import partial

from game.ally.reasons import Reasons
from game.ally.table import ally
from game.board.agents.baselines import AdaptiveScript, RandomAlly, ScriptedAlly
from game.board.agents.beliefs import (
    LastActionPartner,
    OraclesPartner,
    SearchPartner,
    TrustingPartner,
)
from game.board.agents.implant import BoardAlly
from game.board.agents.own import OwnHero
from game.board.agents.partner import read_memory
from game.board.bot_file import BoardBotFile, bot_player, mixed_bot, vocabulary
from game.board.env import BoardEnv
from game.board.habits import forecasts, habits, observations
from game.board.model import BoardModel, fingerprints
from game.board.records.checks import read_record
from game.board.records.narration import narrate
from game.board.records.recorder import BoardRecorder
from game.board.records.turns import BoardRecord
from game.board.scenario import BoardScenario
from game.board.training import build_board
from game.core.mode import Mode

ALLIES = (  # The first is the default. The paper's tabular allies cannot play on a board.
    ally("implant-plus", BoardAlly),
    ally("implant-blind", partial(BoardAlly, kind=SearchPartner)),
    ally("implant-last", partial(BoardAlly, kind=LastActionPartner)),
    ally("implant-trusting", partial(BoardAlly, kind=TrustingPartner)),
    ally("oracle", partial(BoardAlly, kind=OraclesPartner)),
    ally("scripted-adaptive", AdaptiveScript),
    ally("scripted", ScriptedAlly),
    ally("random", RandomAlly),
)

BOARD = Mode[BoardScenario, BoardModel, BoardEnv, Reasons](
    name="board",
    typed_as="boss",
    agent_role="ally",
    scenario_schema=BoardScenario,
    usual_scenario="scenarios/gate.yaml",
    env=BoardEnv,
    at_difficulty=BoardScenario.at_difficulty,
    carrying=BoardScenario.carrying,
    as_shown=BoardScenario.as_shown,
    worth_compiling=10,
    bot_schema=BoardBotFile,
    bot_player=bot_player,
    mixed_bot=mixed_bot,
    vocabulary=vocabulary,
    agents=ALLIES,
    own_agent=OwnHero,
    read_memory=read_memory,
    observations=observations,
    habits=habits,
    forecasts=forecasts,
    fingerprints=fingerprints,
    build=build_board,
    unpack_model=BoardModel.from_arrays,
    recorder=BoardRecorder,
    record_type=BoardRecord,
    read_record=read_record,
    narrate=narrate,
)
