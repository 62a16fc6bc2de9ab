"""The two sides of a duel, in the order in which the records list them."""

from dataclasses import replace

from game.duel.records.turns import Stage
from game.ui.drawing import palette
from game.ui.drawing.lettering import short_name

PLAYER, RIVAL = SIDES = (0, 1)
SHEETS = ("hero", "rival")
COLOURS = (palette.PLAYER, palette.NAMED["violet"])


def with_short_names(stage: Stage) -> Stage:
    return replace(stage, names=(stage.names[PLAYER], short_name(stage.names[RIVAL])))
