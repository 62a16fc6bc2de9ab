"""The table of allies. The first is the default."""

from functools import partial

from game.boss.agents.adaptive_script import AdaptiveScript
from game.boss.agents.baselines import RandomAlly, ScriptedAlly
from game.boss.agents.implant import implant
from game.boss.agents.valued import BlindAlly, Oracle, PlusAlly
from game.boss.model import BossModel
from game.boss.parts import ADAPTIVE_SCRIPT, BLIND, PLUS
from game.boss.records.turns import Reasons
from game.boss.scenario import BossScenario
from game.core.agent import AgentSpec

AllySpec = AgentSpec[BossScenario, BossModel, Reasons]

ALLIES = (
    AllySpec(
        "implant-plus",
        PlusAlly,
        "improved",
        "Learns how you fight, and picks the best move for that each turn.",
        shares_memory=True,
        needs=(PLUS,),
    ),
    AllySpec(
        "implant-tap",
        partial(implant, name="implant-tap"),
        "the paper's",
        "Reads your style, and favours the moves that suit it.",
    ),
    AllySpec(
        "implant",
        partial(implant, name="implant"),
        "published baseline",
        "Knows the fight, but takes no notice of your style.",
    ),
    AllySpec(
        "implant-blind",
        BlindAlly,
        "strong baseline",
        "Learned as implant-plus did, but keeps no model of you.",
        needs=(BLIND,),
    ),
    AllySpec(
        "oracle",
        Oracle,
        "told the style",
        "Is told a bot's style, so need not read it.",
        needs=(PLUS,),
    ),
    AllySpec(
        "scripted-adaptive",
        AdaptiveScript.tuned,
        "strong baseline",
        "Follows a list of rules, and sets up the class that you use most.",
        needs=(ADAPTIVE_SCRIPT,),
    ),
    AllySpec(
        "scripted",
        ScriptedAlly.tuned,
        "baseline",
        "Follows a fixed list of rules, whatever you do.",
    ),
    AllySpec("random", RandomAlly, "baseline", "Picks any move that it can make."),
)
