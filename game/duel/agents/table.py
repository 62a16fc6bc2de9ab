"""The table of rivals. The first is the default."""

from functools import partial

from game.core.agent import AgentSpec
from game.duel.agents.baselines import EquilibriumRival, FixedRival, Oracle
from game.duel.agents.improved import ImprovedRival
from game.duel.agents.levels import EASY, NORMAL
from game.duel.agents.open_rival import OpenRival
from game.duel.agents.published import PublishedRival
from game.duel.model import EQUILIBRIUM, GENERALIST, DuelModel
from game.duel.records.turns import Reasons
from game.duel.scenario import OPEN_RIVAL, DuelScenario
from game.duel.training.upgrade import SOLUTION

RivalSpec = AgentSpec[DuelScenario, DuelModel, Reasons]

RIVALS = (
    RivalSpec(
        "cdms-plus",
        ImprovedRival,
        "improved",
        "Forecasts your every move, and is hard to read in return.",
        shares_memory=True,
        uses_counters=True,
        needs=[SOLUTION],
    ),
    RivalSpec(
        "cdms-steady",
        partial(ImprovedRival, level=NORMAL),
        "slow to turn",
        "Reads you every turn, but goes on expecting a habit that you have dropped.",
        shares_memory=True,
        uses_counters=True,
        needs=[SOLUTION],
    ),
    RivalSpec(
        "cdms-easy",
        partial(ImprovedRival, level=EASY),
        "easy",
        "Reads you every turn, but shows its plan, and is easy to bait.",
        shares_memory=True,
        needs=[SOLUTION],
        shows_plan=True,
    ),
    RivalSpec(
        "cdms",
        PublishedRival,
        "the paper's",
        "Changes script when it is losing, and remembers what worked.",
    ),
    RivalSpec(
        GENERALIST,
        partial(FixedRival, GENERALIST),
        "baseline",
        "Plays one learned policy against everyone.",
        needs=[SOLUTION],
    ),
    RivalSpec(
        EQUILIBRIUM,
        EquilibriumRival,
        "baseline",
        "Mixes its moves so that it cannot be read, and never reads you.",
        needs=[SOLUTION],
    ),
    RivalSpec("oracle", Oracle, "told the style", "Is told a bot's style, so need not read it."),
    RivalSpec(
        OPEN_RIVAL,
        OpenRival,
        "shows its match",
        "Acts only on the profile that it shows, and files a new one when it is losing.",
        shares_memory=True,
        needs=[SOLUTION],
        shows_plan=True,
    ),
)
RIVAL_BY_DIFFICULTY = {"easy": "cdms-easy", "normal": "cdms-steady", "hard": "cdms-plus"}


def script_rivals(scenario: DuelScenario) -> list[RivalSpec]:
    about = "Follows one fixed script, whatever you do."
    return [
        RivalSpec(name, partial(FixedRival, name), "baseline", about)
        for name in scenario.script_files
    ]
