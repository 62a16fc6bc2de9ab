"""Who is who among a fight's units, which the records only number."""

from dataclasses import replace

from game.boss.turns import Stage
from game.ui import palette
from game.ui.palette import Colour

PLAYER, ALLY, BOSS, HELPER = range(4)

_LONGEST_NAME = 16
_COLOURS = (palette.PLAYER, palette.AGENT, palette.DANGER, palette.NAMED["lime"])


def colour_of(unit: int) -> Colour:
    return _COLOURS[min(unit, HELPER)]


def briefly(stage: Stage) -> Stage:
    """With names that leave room for the rest of a sentence, and no comma to break it."""
    names = (body.name.split(", ")[0] for body in stage.units)
    cut = (n if len(n) <= _LONGEST_NAME else f"{n[: _LONGEST_NAME - 3].rstrip()}…" for n in names)
    bodies = (replace(body, name=name) for body, name in zip(stage.units, cut, strict=True))
    return replace(stage, units=tuple(bodies))


def style_colour(stage: Stage, style: str | None) -> Colour:
    return palette.series(stage.styles.index(style)) if style in stage.styles else palette.MUTED
