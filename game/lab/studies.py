"""The study of each paper, by its mode. The board's is part of the expedition's."""

from game.lab.boss import plan as boss
from game.lab.duel import plan as duel

PLANS = {"boss": boss.PLAN, "duel": duel.PLAN}
