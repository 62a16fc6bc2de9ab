"""Turn records: plain values, with names in place of the rules' numbers.

Units keep the rules' numbers: the player, the ally, up to three defended things, then the foes.
A fallen foe's number passes to the next that arrives.
"""

from dataclasses import dataclass, field
from typing import Literal

from game.ally.reasons import Plan, Reading
from game.board.records.insight import Insight
from game.board.rival import Profiling
from game.core.records.fight import FightRecord, Tile

Tiles = tuple[Tile, ...]
EventKind = Literal[
    "walked",
    "forced",
    "used",
    "hit",
    "blocked",
    "healed",
    "shielded",
    "marked",
    "fell",
    "attacked",
    "arrived",
    "ignited",
    "turned",
    "frozen",
    "guessed",
    "snared",
    "exposed",
    "goaded",
    "sprung",
    "changed",
    "scored",
    "burst",
]


@dataclass(frozen=True)
class Event:
    kind: EventKind
    unit: int
    name: str = ""  # The ability, the cause of a hit, a class, a kind of foe, or right or wrong.
    amount: int = 0  # Of damage or health. For `used`, it is the unit that is its target.
    tiles: Tiles = ()  # A move's two ends, an area, or a place.


@dataclass(frozen=True)
class Body:
    """A kind of unit."""

    name: str
    look: str
    about: str = ""
    shielded: bool = False
    leader: bool = False
    veiled: bool = False
    bursts: bool = False
    phase: str = ""  # Such as "2 of 3", for a foe with several forms.


@dataclass(frozen=True)
class AbilityCard:
    name: str
    style: str | None
    about: str
    aim: str
    sets_up: str | None = None
    physical_set_up: str | None = None


@dataclass(frozen=True)
class RelicCard:
    name: str
    about: str
    is_weapon: bool
    grants: tuple[str, ...] = ()


@dataclass(frozen=True)
class Stage:
    """What stays the same through a fight."""

    title: str
    about: str
    look: str
    size: Tile
    pillars: Tiles
    pits: Tiles
    friends: tuple[Body, ...]  # By number.
    foes: dict[str, Body]  # By kind.
    abilities: tuple[AbilityCard, ...]
    relics: dict[str, RelicCard]
    styles: tuple[str, ...]
    turn_limit: int
    combo: int
    uses: int = 1  # Of abilities, in the player's turn.
    goal: str = "clear"
    exit: Tile | None = None
    shared: bool = False  # Whether the defended things have one health among them.
    objective: str = ""
    objective_count: int = 0
    # What each physical set-up of this fight does, in a sentence.
    set_ups: dict[str, str] = field(default_factory=dict)
    goal_words: str = ""
    fire_words: str = "Fire. It hurts whoever is here when you end your turn."


@dataclass(frozen=True)
class Unit:
    number: int
    tile: Tile
    health: int
    most_health: int
    kind: str = ""  # This field and those after it are for foes.
    facing: Tile = (0, 1)
    area: Tiles = ()  # Where it will strike at the end of the turn,
    damage: int = 0  # and how hard.
    mark: str | None = None
    exposed: bool = False
    goaded: bool = False


@dataclass(frozen=True)
class Held:
    """One of the player's abilities, as their relics make it."""

    power: int | None  # Its damage, thorns or healing.
    numbers: str
    resting: bool
    drains: bool = False  # Whether its next use costs health.


@dataclass(frozen=True)
class Frame:
    """The board when the player is to choose, which is after the ally has acted."""

    turn: int
    units: tuple[Unit, ...]  # Those that stand.
    fire: Tiles
    arrival: Tile | None
    waiting: int
    relics: tuple[str, ...]
    strong: str | None  # The player's strong class.
    held: dict[str, Held]
    reading: Reading
    plan: Plan
    ally_events: tuple[Event, ...]
    rival: Profiling | None = None
    insight: Insight | None = None  # Of an ally that searches.
    snares: Tiles = ()
    treasures: Tiles = ()
    progress: int = 0  # Towards the objective.

    def unit(self, number: int) -> Unit | None:
        return next((unit for unit in self.units if unit.number == number), None)


@dataclass(frozen=True)
class Turn:
    player_action: str  # The ability, or the last of two.
    events: tuple[Event, ...]  # From the player's move until the foes have aimed again.
    after: Frame
    movement: str = ""  # The player's, as a rival sees it.


BoardRecord = FightRecord[Stage, Frame, Turn]


def body_of(stage: Stage, number: int, kind: str) -> Body:
    return stage.foes[kind] if kind else stage.friends[number]
