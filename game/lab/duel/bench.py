"""The bench of the duel, and the rival that its study examines."""

from game.duel.model import DuelModel
from game.duel.scenario import DuelScenario
from game.lab.bench import Bench

DuelBench = Bench[DuelScenario, DuelModel]

PLUS = "cdms-plus"
