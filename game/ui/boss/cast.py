"""Who is who among a fight's units, which the records only number."""

from game.ui import palette
from game.ui.palette import Colour

PLAYER, ALLY, BOSS, HELPER = range(4)

_SHEETS = ("hero", "robot", "golem", "wisp")
_COLOURS = (palette.PLAYER, palette.AGENT, palette.DANGER, palette.NAMED["lime"])


def sheet_of(unit: int) -> str:
    return _SHEETS[min(unit, HELPER)]


def colour_of(unit: int) -> Colour:
    return _COLOURS[min(unit, HELPER)]
