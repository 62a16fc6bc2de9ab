"""Who is who in a duel's pairs, and where the parts of its screen lie."""

from game.ui import palette
from game.ui.geometry import Box

PLAYER, RIVAL = SIDES = (0, 1)
SHEETS = ("hero", "rival")
COLOURS = (palette.PLAYER, palette.NAMED["violet"])

COURT = Box(8, 32, 682, 244)
GUESS = Box(8, 280, 300, 88)
LOG = Box(312, 280, 378, 88)
PROMPT = Box(8, 372, 682, 32)
CARDS = Box(8, 408, 682, 112)
