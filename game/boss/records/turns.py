"""Turn records: all that the screen, the text log and a replay know of a fight.

They are plain values, with names in place of the rules' numbers. Units are numbered as in
`Stage.units`: the player, the ally, the boss, then its helpers.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import AfterValidator, Discriminator

from game.ally.reasons import Plan, Reading
from game.core.records.fight import FightRecord, Tile

# A replay holds the same few sets of tiles a million times, and reads each into one object.
_SHARED = AfterValidator(lru_cache(maxsize=4096)(lambda tiles: tiles))


@dataclass(frozen=True)
class Used:
    actor: int
    target: int
    ability: str
    kind: Literal["used"] = "used"


@dataclass(frozen=True)
class Moved:
    unit: int
    start: Tile
    end: Tile
    kind: Literal["moved"] = "moved"


@dataclass(frozen=True)
class Hit:
    actor: int
    target: int
    amount: int
    doubled: bool
    status: str | None = None  # If it was no blow: the status that drains, or the hazard's attack.
    blocked: int = 0  # By a shield. The amount is what got through, and may be 0.
    kind: Literal["hit"] = "hit"


@dataclass(frozen=True)
class Healed:
    actor: int
    target: int
    amount: int
    kind: Literal["healed"] = "healed"


@dataclass(frozen=True)
class Marked:
    actor: int
    target: int
    status: str
    kind: Literal["marked"] = "marked"


@dataclass(frozen=True)
class Combo:
    """A set-up was finished. Its damage follows as a `Hit`."""

    actor: int
    target: int
    name: str
    status: str
    kind: Literal["combo"] = "combo"


@dataclass(frozen=True)
class Fell:
    unit: int
    kind: Literal["fell"] = "fell"


@dataclass(frozen=True)
class Rose:
    unit: int
    tile: Tile
    health: int
    kind: Literal["rose"] = "rose"


@dataclass(frozen=True)
class Attacked:
    """A foe's plain attack. Its damage follows as a `Hit`."""

    actor: int
    target: int
    kind: Literal["attacked"] = "attacked"


@dataclass(frozen=True)
class Warned:
    attack: str
    kind: Literal["warned"] = "warned"


@dataclass(frozen=True)
class Struck:
    """The announced attack landed on the tiles of the frame before."""

    attack: str
    kind: Literal["struck"] = "struck"


@dataclass(frozen=True)
class Enraged:
    phase: str
    kind: Literal["enraged"] = "enraged"


@dataclass(frozen=True)
class Shoved:
    unit: int
    start: Tile
    end: Tile
    way: Literal["pushed", "pulled"]
    kind: Literal["shoved"] = "shoved"


@dataclass(frozen=True)
class Shielded:
    actor: int
    target: int
    amount: int  # The whole of its shield now.
    kind: Literal["shielded"] = "shielded"


@dataclass(frozen=True)
class Spread:
    """The attack that has just struck left a hazard on its tiles."""

    attack: str
    turns: int
    kind: Literal["spread"] = "spread"


@dataclass(frozen=True)
class Summoned:
    unit: int
    tile: Tile
    health: int
    kind: Literal["summoned"] = "summoned"


Event = (
    Used
    | Moved
    | Hit
    | Healed
    | Marked
    | Combo
    | Fell
    | Rose
    | Attacked
    | Warned
    | Struck
    | Enraged
    | Shoved
    | Shielded
    | Spread
    | Summoned
)


@dataclass(frozen=True)
class AbilityCard:
    name: str
    style: str | None
    about: str
    numbers: str  # Its range, damage and cooldown, in words.
    aim: str = "foe"
    sets_up: str | None = None  # The class that finishes its mark.


@dataclass(frozen=True)
class StatusCard:
    name: str
    combo: str  # What finishes it, in words; empty if it is no set-up.
    numbers: str


@dataclass(frozen=True)
class Body:
    name: str
    health: int
    summoned: bool = False  # With no health it is off the map.


@dataclass(frozen=True)
class Stage:
    """What stays the same through a fight."""

    title: str
    size: Tile
    pillars: tuple[Tile, ...]
    units: tuple[Body, ...]
    abilities: tuple[AbilityCard, ...]
    styles: tuple[str, ...]
    turn_limit: int
    fury_from: int
    statuses: tuple[StatusCard, ...] = ()
    look: str = "vault"


@dataclass(frozen=True)
class Unit:
    tile: Tile
    health: int
    target: int
    statuses: tuple[str, ...]
    cooldowns: dict[str, int]  # Turns left, for the abilities that are not ready.
    shield: int = 0


@dataclass(frozen=True)
class Threat:
    attack: str
    damage: int
    tiles: tuple[Tile, ...]
    effects: str = ""  # What else it does, in words.


@dataclass(frozen=True)
class Hazard:
    attack: str  # The one that left it.
    damage: int
    tiles: tuple[Tile, ...]
    turns: int  # Left, the coming one included.


@dataclass(frozen=True)
class Clock:
    """What the boss will do by its fixed rules. Each count includes the coming turn."""

    attack: str  # The next big one, or the one that it has announced.
    lands_in: int
    turns_on_prey: int


@dataclass(frozen=True)
class AllyPreview:
    """What the ally's announced move would do after one of the player's, before any luck."""

    damage: tuple[tuple[int, int], ...] = ()
    healing: tuple[tuple[int, int], ...] = ()
    destination: Tile | None = None
    combo: str | None = None
    bonus: int = 0  # The combo's part of the damage.
    new_target: int | None = None
    shoves: tuple[Shoved, ...] = ()
    shields: tuple[tuple[int, int], ...] = ()
    blocked: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True)
class Option:
    """What would come of one of the player's actions."""

    refusal: str | None  # Why it cannot be taken, if so.
    reach: Annotated[tuple[Tile, ...], _SHARED] = ()  # The tiles within its range.
    damage: tuple[tuple[int, int], ...] = ()  # Each unit hit and how hard, before any luck.
    healing: tuple[tuple[int, int], ...] = ()
    destination: Tile | None = None
    combo: str | None = None  # The finisher that it would be.
    then: AllyPreview | None = None  # For a wait, and for an ability that changes what follows.
    shoves: tuple[Shoved, ...] = ()
    shields: tuple[tuple[int, int], ...] = ()  # Each unit shielded, and its shield then.
    blocked: tuple[tuple[int, int], ...] = ()  # Each unit whose shield takes damage, and how much.


@dataclass(frozen=True)
class Frame:
    """The fight between two turns."""

    turn: int  # The one about to be played.
    phase: str
    units: tuple[Unit, ...]
    threat: Threat | None
    options: dict[str, Option]  # By ability, direction and "wait".
    reading: Reading
    plan: Plan
    clock: Clock | None = None  # None in a replay of version 0.1.
    hazard: Hazard | None = None


@dataclass(frozen=True)
class Turn:
    player_action: str
    events: tuple[Annotated[Event, Discriminator("kind")], ...]
    after: Frame


BossRecord = FightRecord[Stage, Frame, Turn]
