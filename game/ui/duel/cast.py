"""Who is who in a duel's pairs."""

from game.ui import palette

PLAYER, RIVAL = SIDES = (0, 1)
SHEETS = ("hero", "rival")
COLOURS = (palette.PLAYER, palette.NAMED["violet"])
