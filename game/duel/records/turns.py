"""Turn records: all that the screen, the text log and a replay know of a duel.

Pairs hold the player first and the rival second. No record holds the rival's pending move.
"""

from dataclasses import dataclass, field

from game.core.records.fight import FightRecord


@dataclass(frozen=True)
class ActionCard:
    name: str
    style: str
    energy: int  # Gained; negative for a cost.
    does: str
    beats: str  # Empty if it beats nothing.
    beaten_by: tuple[str, ...]  # The actions that stop it.
    # The one number that matters, such as "+28" or "x2", unless that is an attack's damage.
    number: str = ""
    verb: str = ""  # Such as "blocks", for what it does to the actions that it stops.
    purpose: str = ""  # What the rival plays it for, as words that follow "to".
    cancels: tuple[str, ...] = ()  # The actions that it stops, and that stop it too.


@dataclass(frozen=True)
class Stage:
    """What stays the same through a duel."""

    title: str
    names: tuple[str, str]
    health: int  # The greater, if the fighters' differ.
    most_energy: int
    distances: tuple[str, ...]
    actions: tuple[ActionCard, ...]
    styles: tuple[str, ...]
    fatigue_from: int
    fatigue: int
    alert_below: float
    first_alert_turn: int | None = None  # Version 0.1 did not record it.
    healths: tuple[int, int] | None = None  # Each fighter's at the start, if they differ.
    turn_limit: int | None = None
    weapon_bonus: int = 0

    def health_of(self, side: int) -> int:
        return self.healths[side] if self.healths else self.health


@dataclass(frozen=True)
class Fighter:
    health: int
    energy: int
    statuses: dict[str, int]  # Turns left.


@dataclass(frozen=True)
class Option:
    refusal: str | None  # Why the player cannot take this action, if so.
    damage: int  # What it would deal from here, unless stopped.
    healing: int | None = None  # What it would restore, if it heals.


@dataclass(frozen=True)
class Pattern:
    """A profile of the rival who matches the player's last few moves."""

    moves: tuple[str, ...]  # Classes, the oldest first.
    expects: str  # The class that she takes to come next.


@dataclass(frozen=True)
class Reading:
    """What the rival makes of the player."""

    features: dict[str, float]  # Each class's share of the player's actions, if it counts them.
    similarities: dict[str, float]  # Of those features to each stored profile.
    threshold: float | None  # None for a rival that keeps no profiles.
    profile: str | None
    weights: dict[str, float]
    system: str  # The one in use; or, where it has a `trust`, the one that made its latest move.
    performance: float
    belief: dict[str, float]  # Over hypotheses about the player. Only version 0.1 recorded one.
    # For each counter learned to this player: the chance that they are keeping to its style.
    counters: dict[str, float] = field(default_factory=dict)
    # For a rival that matches live: the similarities to the stock profiles, and then to the others.
    matches: dict[str, float] = field(default_factory=dict)
    # For a rival that draws its system: the chance that its latest move would exploit its forecast.
    # For the open rival: the share of the turns with a match on which she plays her answer.
    trust: float | None = None
    # The rest is the open rival's alone.
    patterns: dict[str, Pattern] = field(default_factory=dict)  # Of each of the `matches`.
    recent: tuple[str, ...] = ()  # The classes of the player's last few moves, the oldest first.
    known: dict[str, float] = field(default_factory=dict)  # Each class's share on the boards.
    answer: str | None = None  # Her best reply to the class that she expects on the coming turn.

    @property
    def expected(self) -> str | None:
        pattern = self.patterns.get(self.profile or "")
        return pattern.expects if pattern else None


@dataclass(frozen=True)
class Plan:
    """How a rival that forecasts goes about one move, short of drawing it."""

    system: str
    # What most raised the likeliest move of its forecast: a context such as "last 1: focus", or
    # "equilibrium", "profile", "answer", "habit" or "counter".
    basis: str
    trust: float  # The chance that it would exploit the forecast.
    chances: dict[str, float]  # Of its moves, under `system`.
    # Of its legal moves, if the forecast holds: the health gained over the equilibrium's mix.
    values: dict[str, float]
    count: float = 0.0  # Its fading count of that likeliest move in that context, over all duels.


@dataclass(frozen=True)
class Frame:
    """The duel between two turns."""

    turn: int  # The one about to be played.
    distance: int  # An index into `Stage.distances`.
    fighters: tuple[Fighter, Fighter]
    options: dict[str, Option]
    reading: Reading
    # For the coming turn, and only of a rival that shows its plan.
    forecast: dict[str, float] = field(default_factory=dict)
    plan: Plan | None = None
    weapon: str | None = None  # The class of the player's, if they have one.


@dataclass(frozen=True)
class Move:
    """What one fighter did in a turn, and what came of it."""

    action: str
    stopped: str | None  # The other action's verb, such as "blocks", if that stopped this one.
    dealt: int
    healed: int
    drained: int  # Health lost to statuses and fatigue.


@dataclass(frozen=True)
class Alert:
    """An alert, and what the Profile Manager made of it."""

    performance: float
    profile: str
    is_new: bool


@dataclass(frozen=True)
class Reasons:
    """What a rival gives as its reasons."""

    reading: Reading
    expected: str | None = None  # The class that it thinks likeliest, if it forecasts.
    alert: Alert | None = None  # On the last turn.
    profiles: dict[str, dict[str, float]] = field(default_factory=dict)  # Each one's weights.
    # For its latest move, by action.
    forecast: dict[str, float] = field(default_factory=dict)  # The player's chances.
    chances: dict[str, float] = field(default_factory=dict)  # Its own, if it draws its move.
    # For a move that is chosen and not yet played.
    plan: Plan | None = None
    blind_action: str | None = None  # What the same draw picks from the equilibrium's mix.
    drawn: str | None = None  # The system that made it, where the reading keeps that secret.


@dataclass(frozen=True)
class Turn:
    deeds: tuple[Move, Move]
    system: str  # The one that chose the rival's action.
    expected: str | None  # The class that the rival thought likeliest, if it forecasts.
    alert: Alert | None
    after: Frame
    forecast: dict[str, float] = field(default_factory=dict)  # The chances that it gave the player.
    plan: Plan | None = None
    blind_action: str | None = None  # What it would have done with no model of the player.

    @property
    def player_action(self) -> str:
        return self.deeds[0].action


DuelRecord = FightRecord[Stage, Frame, Turn]
