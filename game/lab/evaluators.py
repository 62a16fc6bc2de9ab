"""What `evaluate` asks of each mode."""

from game.lab.board import evaluator as board
from game.lab.boss import evaluator as boss
from game.lab.duel import evaluator as duel

EVALUATORS = {"boss": boss.EVALUATOR, "duel": duel.EVALUATOR, "board": board.EVALUATOR}
