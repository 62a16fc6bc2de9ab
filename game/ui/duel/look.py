"""The duel, as the window knows it."""

from game.duel.scenario import OPEN_RIVAL
from game.ui.duel import verdict
from game.ui.duel.court import draw_poster
from game.ui.duel.instruments import INSTRUMENTS
from game.ui.duel.lessons import LESSONS
from game.ui.duel.open_lessons import OPEN_LESSONS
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

OPEN_DIFFICULTIES = {
    "easy": Blurb("easy", "The same rival, with less health."),
    "normal": Blurb("normal", "It has more health, and you have a weapon. Bait it to win."),
    "hard": Blurb("hard", "The same rival, with more health, and you have less."),
}

OPEN_BOTS = {
    "melee": BOTS["melee"],
    "ranged": BOTS["ranged"],
    "healer": Blurb("healer", "Trusts its ward."),
    "trickster": BOTS["trickster"],
    "baiter": Blurb("baiter", "Builds a match, and then plays what beats its answer."),
}

OPEN_HELP = {
    "The duel": {
        "Your goal": "Bring the rival's health to nothing, or have more after the last turn. You "
        "both choose in secret, and act at the same moment.",
        "What beats what": "Point at a card: it beats the green ones, and loses to the red. In the "
        "short duel only the winning card deals damage, and two of one class cancel.",
        "Energy and your weapon": "Weak attacks gain energy and strong ones spend it, even when "
        "they are stopped. Gold numbers are cards that your weapon makes stronger.",
        "How to win": "Play one class three times, so that the rival expects it. Then play what "
        "beats its answer.",
    },
    "Your rival's mind": {
        "I saw": "Your last three cards, and how well they match each of its profiles. It acts on "
        "a profile once its bar passes the gold line.",
        "I expect": "The class that the profile says comes next. It has no other forecast.",
        "So I": "Its answer, played on most turns. With no match it draws from a safe "
        "mix that cannot be read.",
        "New profiles": "When it is losing it files your last two cards, and what followed. So a "
        "trick works once, and the new profile can be baited in its turn.",
    },
    "Controls": HELP["Controls"],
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
    foretells="your next move",
    foe=verdict.foe,
    outcome=verdict.outcome,
    moments=verdict.moments,
    lessons=LESSONS,
    teacher="cdms-steady",
    instruments=INSTRUMENTS,
    by_agent={
        OPEN_RIVAL: {
            "bots": OPEN_BOTS,
            "help": OPEN_HELP,
            "difficulties": OPEN_DIFFICULTIES,
            "lessons": OPEN_LESSONS,
        }
    },
)
