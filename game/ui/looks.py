"""What the window knows of each mode."""

from game.ui.board import look as board
from game.ui.boss import look as boss
from game.ui.duel import look as duel

LOOKS = {"boss": boss.LOOK, "duel": duel.LOOK, "board": board.LOOK}
