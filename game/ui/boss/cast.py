"""The numbers that the records give to a fight's units, and how each unit is shown."""

from dataclasses import replace

from game.boss.records.turns import AllyPreview, Frame, Stage
from game.ui.drawing import palette
from game.ui.drawing.lettering import short_name
from game.ui.drawing.palette import Colour

PLAYER, ALLY, BOSS, HELPER = range(4)
SHIELD_COLOUR = palette.NAMED["ice"]

_COLOURS = (palette.PLAYER, palette.AGENT, palette.DANGER, palette.NAMED["lime"])


def colour_of(unit: int) -> Colour:
    return _COLOURS[min(unit, HELPER)]


def with_short_names(stage: Stage) -> Stage:
    bodies = (replace(body, name=short_name(body.name)) for body in stage.units)
    return replace(stage, units=tuple(bodies))


def ally_preview(frame: Frame, action: str | None = None) -> AllyPreview:
    """What the ally's move will do after this action."""
    return frame.options[action or "wait"].then or frame.options["wait"].then or AllyPreview()
