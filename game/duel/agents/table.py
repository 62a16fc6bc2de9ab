"""The table of rivals. The first is the default."""

from functools import partial

from game.core.agent import AgentSpec
from game.duel.agents.baselines import only, oracle
from game.duel.agents.published import PublishedRival
from game.duel.agents.tracking import TrackingRival
from game.duel.model import GENERALIST, DuelModel
from game.duel.records.turns import Reasons
from game.duel.scenario import DuelScenario

RivalSpec = AgentSpec[DuelScenario, DuelModel, Reasons]

RIVALS = (
    RivalSpec(
        "cdms-plus",
        TrackingRival,
        "improved",
        "Reads you every turn, and spots repeated sequences.",
        shares_memory=True,
        uses_counters=True,
    ),
    RivalSpec(
        "cdms-steady",
        partial(TrackingRival, steady=True),
        "slow to turn",
        "Reads you every turn, but is slow to change its mind.",
        shares_memory=True,
        uses_counters=True,
    ),
    RivalSpec(
        "cdms-easy",
        PublishedRival,
        "easy",
        "Plays as the published rival does, but knows you from every difficulty.",
        shares_memory=True,
    ),
    RivalSpec(
        "cdms",
        PublishedRival,
        "as published",
        "Changes script when it is losing, and remembers what worked.",
    ),
    RivalSpec(
        GENERALIST,
        partial(only, GENERALIST),
        "baseline",
        "Plays one learned policy against everyone.",
    ),
    RivalSpec("oracle", oracle, "told the style", "Is told a bot's style, so need not read it."),
)
RIVAL_BY_DIFFICULTY = {"easy": "cdms-easy", "normal": "cdms-steady", "hard": "cdms-plus"}


def script_rivals(scenario: DuelScenario) -> list[RivalSpec]:
    about = "Follows one fixed script, whatever you do."
    return [
        RivalSpec(name, partial(only, name), "baseline", about) for name in scenario.script_files
    ]
