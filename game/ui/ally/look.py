"""What the menus say of any fight beside the ally."""

from functools import partial

from game.ui.ally.instruments import INSTRUMENTS
from game.ui.ally.verdict import outcome
from game.ui.fight.look import Look

ally_look = partial(
    Look,
    score_line="You and your ally have won {wins} of {played}.",
    portrait="robot",
    foretells="the class of your next ability",
    outcome=outcome,
    teacher="implant-plus",
    instruments=INSTRUMENTS,
)
