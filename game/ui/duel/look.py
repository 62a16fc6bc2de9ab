"""The duel, as the window knows it."""

from game.ui.duel import verdict, words
from game.ui.duel.court import draw_poster
from game.ui.duel.instruments import INSTRUMENTS
from game.ui.duel.lessons import LESSONS
from game.ui.duel.view import DuelView
from game.ui.fight.look import Look

LOOK = Look(
    title="Duel",
    pitch=words.PITCH,
    bots=words.BOTS,
    help=words.HELP,
    posters=draw_poster,
    view=DuelView,
    difficulties=words.DIFFICULTIES,
    score_line="Your rival has won {wins} of {played}.",
    portrait="rival",
    foretells="your exact move",
    foe=verdict.foe,
    outcome=verdict.outcome,
    moments=verdict.moments,
    lessons=LESSONS,
    teacher="cdms-steady",
    instruments=INSTRUMENTS,
)
