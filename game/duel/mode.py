"""The duel as a mode."""

from functools import partial
from operator import attrgetter
from typing import Any

from game.core.mode import Mode
from game.core.players.bots import weighted_player
from game.core.players.mixed_bot import Shares, evenly, with_noise
from game.duel.agents.baiting import BAITER
from game.duel.agents.memory import read_memory
from game.duel.agents.own import OwnRival
from game.duel.agents.table import RIVAL_BY_DIFFICULTY, RIVALS, script_rivals
from game.duel.bot_file import DuelBotFile
from game.duel.counters.coach import DuelCoach
from game.duel.env import DuelEnv
from game.duel.habits import forecasts, habits, observations
from game.duel.model import DuelModel, fingerprints
from game.duel.records.checks import read_record
from game.duel.records.narration import narrate
from game.duel.records.recorder import DuelRecorder
from game.duel.records.turns import DuelRecord, Reasons
from game.duel.rules.bots import Bot
from game.duel.scenario import DuelScenario
from game.duel.training.build import build_duel


def mixed_bot(scenario: DuelScenario, mix: Shares, noise: float) -> dict[str, Any]:
    classes = {name: action.style for name, action in scenario.actions.items()}
    return {"weights": with_noise(evenly(classes, mix), list(classes), noise)}


DUEL = Mode[DuelScenario, DuelModel, DuelEnv, Reasons](
    name="duel",
    typed_as="duel",
    agent_role="rival",
    scenario_schema=DuelScenario,
    env=DuelEnv,
    at_difficulty=DuelScenario.at_difficulty,
    carrying=DuelScenario.carrying,
    as_shown=DuelScenario.as_shown,
    bot_schema=DuelBotFile,
    bot_player=partial(weighted_player, Bot),
    mixed_bot=mixed_bot,
    vocabulary=attrgetter("vocabulary"),
    players=[BAITER],
    agents=RIVALS,
    scenario_agents=script_rivals,
    agent_by_difficulty=RIVAL_BY_DIFFICULTY,
    usual_agent=attrgetter("usual_rival"),
    own_agent=OwnRival,
    read_memory=read_memory,
    observations=observations,
    habits=habits,
    forecasts=forecasts,
    fingerprints=fingerprints,
    build=build_duel,
    unpack_model=DuelModel.from_arrays,
    coach=DuelCoach,
    recorder=DuelRecorder,
    record_type=DuelRecord,
    read_record=read_record,
    narrate=narrate,
)
