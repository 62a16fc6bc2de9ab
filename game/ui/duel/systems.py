"""What the screen says of each of the rival's decision systems."""

from typing import NamedTuple

from game.duel.model import EQUILIBRIUM, GENERALIST, REPLY
from game.duel.records.turns import Stage
from game.ui.duel.profiles import a_style

_ANSWER = "My answer to the move that I expect."


class Description(NamedTuple):
    technical: str  # For the `full` overlay.
    spoken: str  # As the rival says it in the `simple` overlay.


def describe_system(stage: Stage, name: str) -> Description:
    if name == REPLY:
        return Description("An answer to the forecast move.", _ANSWER)
    if name == EQUILIBRIUM:
        return Description(
            "A safe mix that you cannot read.", "I shuffled, so that you cannot read me."
        )
    if name == GENERALIST:
        return Description(
            "A policy learned against all kinds of fighter.", "This works on most people."
        )
    if name.startswith("learned-"):
        return Description(
            "A policy learned from your own duels.",
            "A little something that I learned from your own duels.",
        )
    kind, _, style = name.partition("-")
    if kind == "answer" and style in stage.styles:
        return Description(f"The best reply to {style}.", _ANSWER)
    if kind == "anti" and style in stage.styles:
        opponent = a_style(stage, style)
        return Description(
            f"A policy learned against {opponent}.", f"I practised this against {opponent}."
        )
    return Description(f"A fixed script, {name}.", "An old routine of mine.")
