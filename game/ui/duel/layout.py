"""Where the parts of a duel's screen lie."""

from game.ui.geometry import Box

COURT = Box(8, 32, 682, 244)
GUESS = Box(8, 280, 300, 88)
LOG = Box(312, 280, 378, 88)
PROMPT = Box(8, 372, 682, 32)
CARDS = Box(8, 408, 682, 112)
