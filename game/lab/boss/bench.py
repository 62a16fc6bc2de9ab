"""The bench of the boss fight, and the allies that its study compares."""

from game.boss.model import BossModel
from game.boss.scenario import BossScenario
from game.lab.bench import Bench

BossBench = Bench[BossScenario, BossModel]

PLUS, BLIND, ADAPTIVE = "implant-plus", "implant-blind", "scripted-adaptive"
COMPARED = ("implant", "implant-tap", PLUS)
