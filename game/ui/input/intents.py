"""What the user means. Keys and clicks both become these before any scene sees them."""

from dataclasses import dataclass
from enum import Enum, auto


class Command(Enum):
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    CONFIRM = auto()
    BACK = auto()
    MENU = auto()  # A fight's button. The key for BACK may first put a card down.
    HELP = auto()
    FULL_SCREEN = auto()
    WAIT = auto()  # Pass a turn; or, when watching, pause.
    PREVIOUS = auto()
    NEXT = auto()
    SLOWER = auto()
    FASTER = auto()
    OVERLAY = auto()
    EXPLAIN = auto()  # Go through the parts of the screen, saying what each means.
    CHANGE_BOT = auto()
    TAKE_OVER = auto()
    SKIP = auto()
    EXPORT = auto()
    PAGE_UP = auto()
    PAGE_DOWN = auto()
    FIRST = auto()
    LAST = auto()
    REMOVE = auto()
    UNDO = auto()
    HINT = auto()


@dataclass(frozen=True)
class Slot:
    """Use the ability in this place on the action bar."""

    index: int


@dataclass(frozen=True)
class Cell:
    """A tile of a board."""

    column: int
    row: int


@dataclass(frozen=True)
class Pick:
    """Press a row of a menu. A row of choices turns by `step`."""

    index: int
    step: int = 1


@dataclass(frozen=True)
class MoveSlider:
    """Move the slider in this row to one of its stops."""

    index: int
    stop: int


@dataclass(frozen=True)
class Remove:
    """Ask to delete what a row of a menu stands for."""

    index: int


@dataclass(frozen=True)
class Seek:
    """Go to a turn of a replay, a row of a long list, or a point of a chart."""

    index: int


@dataclass(frozen=True)
class Key:
    """A key as itself, for a scene that sets the bindings aside."""

    name: str


@dataclass(frozen=True)
class Typed:
    text: str


@dataclass(frozen=True)
class Composing:
    """What an input method has so far. It becomes `Typed` when the user accepts it."""

    text: str


Intent = Command | Slot | Cell | Pick | MoveSlider | Remove | Seek | Key | Typed | Composing
