"""The game's modes, by name. Importing this imports numba, so start-up code puts it off."""

from ai.compiling import cache_in
from game.boss import bots as boss_bots
from game.boss.allies import ALLIES
from game.boss.build import build_boss
from game.boss.match import BossMatch
from game.boss.model import BossModel, boss_fingerprint
from game.boss.scenario import BossScenario
from game.match.mode import Mode
from game.storage.folders import kernel_cache

cache_in(kernel_cache())

BOSS = Mode(
    name="boss",
    agents=ALLIES,
    scenario_schema=BossScenario,
    bot_schema=boss_bots.BossBotFile,
    vocabulary=boss_bots.vocabulary,
    compile_bot=boss_bots.compile_bot,
    fingerprint=boss_fingerprint,
    build=build_boss,
    unpack_model=BossModel.from_arrays,
    match=BossMatch,
)

MODES = {mode.name: mode for mode in (BOSS,)}
