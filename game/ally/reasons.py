"""What an ally gives as its reasons. They are part of a fight's record."""

from dataclasses import dataclass, field
from typing import Any, Literal

from game.core.records.fight import PlayedTurn

Use = Literal["", "tap", "favourite", "told"]
# What gave an ally its two sets: a solved MDP and POMDP, one value network, or a search over the
# player's replies. Empty if unknown.
Source = Literal["", "tables", "network", "search"]


@dataclass(frozen=True)
class Reading:
    """What the ally makes of the player. It is empty for one that gives no reasons."""

    tap: dict[str, float] = field(default_factory=dict)
    belief: dict[str, float] = field(default_factory=dict)
    styleless: float = 0.0  # The part of the belief that is spread evenly, for want of a style.
    # What its choices rest on: its TAP as a whole, the class that is used most, or a style that it
    # was told. Empty if it shows no use of any.
    use: Use = ""


@dataclass(frozen=True)
class Plan:
    """The ally's choice for the coming turn, and its working."""

    action: str
    must_walk: bool = False  # It is out of range, so it will step closer instead.
    mdp_actions: tuple[str, ...] = ()
    pomdp_actions: tuple[str, ...] = ()
    candidates: tuple[str, ...] = ()
    met: bool = False  # Whether the MDP's set and the POMDP's had an action in common.
    explored: bool = False
    uninformed: str = ""  # Its choice without the player model.
    values: dict[str, float] = field(default_factory=dict)
    online_weights: dict[str, float] = field(default_factory=dict)
    out_of_range: tuple[str, ...] = ()  # The abilities for which it would have to step closer.
    source: Source = ""

    @classmethod
    def unexplained(cls, action: str) -> "Plan":
        return cls(action, candidates=(action,), uninformed=action)


@dataclass(frozen=True)
class Reasons:
    """What an ally believes, and its choice. One that does not weigh its actions has no plan."""

    reading: Reading
    plan: Plan | None = None


NO_REASONS = Reasons(Reading())


def knew_better(reading: Reading, plan: Plan) -> bool:
    """Whether what it knows of the player changed the ally's choice. Exploring does not count."""
    is_informed = reading.use == "told" or bool(reading.use and any(reading.tap.values()))
    return is_informed and not plan.explored and plan.uninformed != plan.action


def traced(played: PlayedTurn[Reasons], plan: Plan, healths: dict[str, int]) -> dict[str, Any]:
    """What `--trace` gives of a turn beside any ally."""
    before, after = ((each or NO_REASONS).reading for each in (played.before, played.after))
    return {
        "mdp_actions": plan.mdp_actions,
        "pomdp_actions": plan.pomdp_actions,
        "candidates": plan.candidates,
        "tap": after.tap,
        "belief": after.belief,
        "reward": played.reward,
        "healths": healths,
        "values": plan.values,
        "blind_action": plan.uninformed,
        "reads": bool(after.use),
        "changed": knew_better(before, plan),
    }
