"""The game's modes, by name. Importing this imports numba, so start-up code puts it off."""

from pathlib import Path

from ai.compiling import cache_in
from game.boss.agents.allies import ALLIES
from game.boss.agents.own import OwnAlly
from game.boss.match import BossMatch
from game.boss.model import BossModel, boss_fingerprint
from game.boss.rules import bots as boss_bots
from game.boss.scenario import BossScenario
from game.boss.training.build import build_boss
from game.core.mode import Mode
from game.duel.agents.own import OwnRival
from game.duel.agents.rivals import RIVALS
from game.duel.counters.coach import Coach
from game.duel.match import DuelMatch
from game.duel.model import DuelModel, duel_fingerprint
from game.duel.rules import bots as duel_bots
from game.duel.scenario import DuelBotFile, DuelScenario
from game.duel.training.build import build_duel
from game.storage.errors import unknown
from game.storage.kernel_cache import kernel_cache
from game.storage.yaml_text import normal_name, read_document

cache_in(kernel_cache())

BOSS = Mode(
    name="boss",
    agents=ALLIES,
    scenario_schema=BossScenario,
    bot_schema=boss_bots.BossBotFile,
    vocabulary=boss_bots.vocabulary,
    bot_layout=boss_bots.BOT,
    fingerprint=boss_fingerprint,
    build=build_boss,
    unpack_model=BossModel.from_arrays,
    match=BossMatch,
    own_agent=OwnAlly,
    at_difficulty=BossScenario.at_difficulty,
)

DUEL = Mode(
    name="duel",
    agents=RIVALS,
    scenario_schema=DuelScenario,
    bot_schema=DuelBotFile,
    vocabulary=lambda scenario: scenario.vocabulary,
    bot_layout=duel_bots.BOT,
    fingerprint=duel_fingerprint,
    build=build_duel,
    unpack_model=DuelModel.from_arrays,
    match=DuelMatch,
    own_agent=OwnRival,
    agent_by_difficulty={"easy": "cdms", "normal": "cdms-steady", "hard": "cdms-plus"},
    coach=Coach,
)

MODES = {mode.name: mode for mode in (BOSS, DUEL)}


def mode_of(path: Path) -> Mode:
    """The mode that a scenario or bot file names."""
    document = read_document(path)
    name = normal_name(str(document.tree.get("mode", "")))
    if name not in MODES:
        raise document.error(("mode",), unknown("mode", name, MODES))
    return MODES[name]
