"""The table of allies. The first is the default."""

from functools import partial

from game.boss.agents.baselines import RandomAlly, ScriptedAlly
from game.boss.agents.implant import Oracle, implant
from game.boss.model import BossModel
from game.boss.records.turns import Reasons
from game.boss.scenario import BossScenario
from game.core.agent import AgentSpec

AllySpec = AgentSpec[BossScenario, BossModel, Reasons]

ALLIES = (
    AllySpec(
        "implant-plus",
        partial(implant, name="implant-plus"),
        "improved",
        "Reads your style, and picks the best move for it each turn.",
        shares_memory=True,
    ),
    AllySpec(
        "implant-tap",
        partial(implant, name="implant-tap"),
        "as published",
        "Reads your style, and favours the moves that suit it.",
    ),
    AllySpec(
        "implant",
        partial(implant, name="implant"),
        "published baseline",
        "Knows the fight, but takes no notice of your style.",
    ),
    AllySpec("oracle", Oracle, "told the style", "Is told a bot's style, so need not read it."),
    AllySpec(
        "scripted",
        ScriptedAlly.tuned,
        "baseline",
        "Follows a fixed list of rules, whatever you do.",
    ),
    AllySpec("random", RandomAlly, "baseline", "Picks any move that it can make."),
)
