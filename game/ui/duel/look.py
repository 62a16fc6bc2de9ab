"""The duel, as the window knows it."""

from game.ui.duel import verdict
from game.ui.duel.court import draw_poster
from game.ui.duel.instruments import INSTRUMENTS
from game.ui.duel.lessons import LESSONS
from game.ui.duel.view import DuelView
from game.ui.fight.look import Blurb, Look

PITCH = (
    "Face a rival who is exactly as strong as you, and who studies your habits. "
    "Read its mind, lay a false trail, then switch."
)

DIFFICULTIES = {
    "easy": Blurb("easy", "It shows you its plan, and falls for any false trail."),
    "normal": Blurb("normal", "It expects a habit to last, until it trails. Bait it, then switch."),
    "hard": Blurb("hard", "No stronger, only smarter: it reads you, and is hard to read."),
}

BOTS = {
    "melee": Blurb("melee", "Trusts its blade."),
    "ranged": Blurb("ranged", "Trusts its bow."),
    "healer": Blurb("healer", "Guards, and patches itself up."),
    "trickster": Blurb("trickster", "Watches the rival, and plays what beats it."),
    "melee:ranged@12": Blurb("melee, then ranged", "Changes style on turn 12. See who notices."),
}

HELP = {
    "The duel": {
        "Your goal": "Bring the rival's health to nothing first. You both have the same actions, "
        "choose in secret, and act at the same moment.",
        "What beats what": "Point at a card: it stops the green ones, and the red ones stop "
        "it. A stopped action still costs its energy, and does nothing.",
        "Distance and energy": "Blades hurt more up close, and shots from afar. The strongest "
        "actions cost energy; moving and energizing give it back. Late in a duel, fatigue "
        "drains you both.",
        "How to win": "Any one habit gets countered. Show it a habit, wait until it "
        "answers that, then play what beats the answer.",
    },
    "Your rival's mind": {
        "I saw": "How well your moves match each style that it knows. It is never shown the "
        "action that you are about to take.",
        "I expected": "Its forecast of your exact move. Except on easy, you see this only after "
        "you have chosen.",
        "So I": "Its answer, and why. Until its forecasts have paid, it draws from a safe mix that "
        "cannot be read.",
        "The full view": "The paper's Monitor, Profile Manager, Current Profile and decision "
        "system, with their numbers. Point at any part to have it explained.",
    },
    "Controls": {
        "Act": "Press a card's key, or click it. An action that is refused says why, and costs "
        "no turn.",
        "Look before you act": "Point at a card, or step through the cards with the keys shown "
        "under the duel, to see what stops it.",
        "See more or less": "The AI button, at the top, sets the overlay to full, simple or off.",
        "Watch": "The buttons under the court pause, step and set the speed. You can change "
        "the bot, or take over from it.",
    },
}


LOOK = Look(
    title="Duel",
    pitch=PITCH,
    bots=BOTS,
    help=HELP,
    posters=draw_poster,
    view=DuelView,
    difficulties=DIFFICULTIES,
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
