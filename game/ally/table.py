"""What the menu says of each ally. An ally of one name plays in the same way in any fight."""

from collections.abc import Callable
from typing import Any

from game.ally.reasons import Reasons
from game.core.agent import Agent, AgentSetup, AgentSpec, ModelPart, ModelT, ScenarioT

_DESCRIPTIONS = {
    "implant-plus": (
        "improved",
        "Learns how you fight, and picks the best move for that each turn.",
    ),
    "implant-tap": ("the paper's", "Reads your style, and favours the moves that suit it."),
    "implant": ("published baseline", "Knows the fight, but takes no notice of your style."),
    "implant-blind": ("strong baseline", "Learned as implant-plus did, but keeps no model of you."),
    "implant-last": ("strong baseline", "Goes by nothing but the class of your last action."),
    "implant-trusting": (
        "strong baseline",
        "Deduces your relics, but supposes that you overlook nothing.",
    ),
    "oracle": ("is told", "Is told what the others have to work out about the player."),
    "scripted-adaptive": (
        "strong baseline",
        "Follows a list of rules, and sets up the class that you use most.",
    ),
    "scripted": ("baseline", "Follows a fixed list of rules, whatever you do."),
    "random": ("baseline", "Picks any move that it can make."),
}


def ally(
    name: str,
    make: Callable[[AgentSetup[ScenarioT, ModelT]], Agent[Any, Reasons]],
    *needs: ModelPart[ScenarioT, ModelT],
) -> AgentSpec[ScenarioT, ModelT, Reasons]:
    """A line in a mode's table of allies."""
    label, about = _DESCRIPTIONS[name]
    return AgentSpec(name, make, label, about, shares_memory=name == "implant-plus", needs=needs)
