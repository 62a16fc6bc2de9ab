"""The records that each mode's replays hold. This needs neither pygame nor the rules."""

from game.boss import coherence as boss_coherence
from game.boss import narration as boss_narration
from game.boss import turns as boss
from game.duel import coherence as duel_coherence
from game.duel import narration as duel_narration
from game.duel import turns as duel
from game.match.replay import Shapes

SHAPES = {
    "boss": Shapes(boss.Stage, boss.Frame, boss.Turn, boss_narration.narrate, boss_coherence.check),
    "duel": Shapes(duel.Stage, duel.Frame, duel.Turn, duel_narration.narrate, duel_coherence.check),
}
