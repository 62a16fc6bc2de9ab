"""The duel, as the window knows it."""

from game.ui.duel import words
from game.ui.duel.court import draw_poster
from game.ui.duel.view import DuelView
from game.ui.look import Look

DUEL_LOOK = Look(
    title="Duel",
    pitch=words.PITCH,
    agent_role="Rival",
    agents=words.RIVALS,
    bots=words.BOTS,
    help=words.HELP,
    poster=draw_poster,
    view=DuelView,
)
