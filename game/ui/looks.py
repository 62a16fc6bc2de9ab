"""Each mode's look, by its name in `game.modes`."""

from game.ui.boss.look import BOSS_LOOK
from game.ui.duel.look import DUEL_LOOK
from game.ui.look import Look

LOOKS: dict[str, Look] = {"boss": BOSS_LOOK, "duel": DUEL_LOOK}
