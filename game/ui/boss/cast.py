"""Who is who among a fight's units, which the records only number."""

from dataclasses import replace

from game.boss.records.turns import Frame, Sequel, Stage
from game.ui import palette
from game.ui.lettering import short_name
from game.ui.palette import Colour

PLAYER, ALLY, BOSS, HELPER = range(4)
SHIELD_COLOUR = palette.NAMED["ice"]

_COLOURS = (palette.PLAYER, palette.AGENT, palette.DANGER, palette.NAMED["lime"])


def colour_of(unit: int) -> Colour:
    return _COLOURS[min(unit, HELPER)]


def briefly(stage: Stage) -> Stage:
    bodies = (replace(body, name=short_name(body.name)) for body in stage.units)
    return replace(stage, units=tuple(bodies))


def style_colour(stage: Stage, style: str | None) -> Colour:
    return palette.series(stage.styles.index(style)) if style in stage.styles else palette.MUTED


def sequel(frame: Frame, action: str | None = None) -> Sequel:
    """What the ally's move will do after this action. A replay of version 0.1 does not say."""
    return frame.options[action or "wait"].then or frame.options["wait"].then or Sequel()
