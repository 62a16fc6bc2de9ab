"""The records that each mode's replays hold. This needs neither pygame nor the rules."""

from game.boss.records import checks as boss_coherence
from game.boss.records import narration as boss_narration
from game.boss.records import turns as boss
from game.core.replay import Shapes
from game.duel.records import checks as duel_coherence
from game.duel.records import narration as duel_narration
from game.duel.records import turns as duel

SHAPES = {
    "boss": Shapes(boss.Stage, boss.Frame, boss.Turn, boss_narration.narrate, boss_coherence.check),
    "duel": Shapes(duel.Stage, duel.Frame, duel.Turn, duel_narration.narrate, duel_coherence.check),
}
