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
    "Read her mind, lay a false trail, then switch."
)

DIFFICULTIES = {
    "easy": Blurb("easy", "She shows you her plan, and falls for any false trail."),
    "normal": Blurb(
        "normal", "She expects a habit to last, until she trails. Bait her, then switch."
    ),
    "hard": Blurb("hard", "No stronger, only smarter: she reads you, and is hard to read."),
}

BOTS = {
    "melee": Blurb("melee", "Trusts its blade."),
    "ranged": Blurb("ranged", "Trusts its bow."),
    "healer": Blurb("healer", "Guards, and patches itself up."),
    "trickster": Blurb("trickster", "Watches the rival, and plays what beats her."),
    "melee:ranged@12": Blurb("melee, then ranged", "Changes style on turn 12. See who notices."),
}

HELP = {
    "The duel": {
        "Your goal": "Bring the rival's health to nothing first. You both have the same actions, "
        "choose in secret, and act at the same moment.",
        "What beats what": "Point at a card to see which cards it stops, and which stop it. "
        "A stopped action still costs energy, and does nothing.",
        "Distance and energy": "Blades hurt more up close, and shots from afar. The strongest "
        "actions cost energy; moving and energizing give it back. Late in a duel, fatigue "
        "drains you both.",
        "How to win": "Any one habit gets countered. Show her a habit, wait until she "
        "answers that, then play what beats the answer.",
    },
    "Your rival's mind": {
        "I saw": "How well your moves match each style that she knows. She goes by the big bar, "
        "and is never shown the action that you are about to take.",
        "I expected": "Her forecast of your exact move. Except on easy, you see this only after "
        "you have chosen.",
        "So I": "Her answer, and why. Until her forecasts have paid, she draws from a safe mix "
        "that cannot be read.",
        "The full view": "The AI button also opens the research paper's diagram, with all the "
        "numbers. Point at any part to have it explained.",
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
    "normal": Blurb("normal", "She has more health, and you have a weapon. Bait her to win."),
    "hard": Blurb("hard", "The same rival, with more health, and you have less."),
}

OPEN_BOTS = {
    "melee": BOTS["melee"],
    "ranged": BOTS["ranged"],
    "healer": Blurb("healer", "Trusts its ward."),
    "trickster": BOTS["trickster"],
    "baiter": Blurb("baiter", "Builds a match, and then plays what beats her answer."),
}

OPEN_HELP = {
    "The duel": {
        "Your goal": "Bring the rival's health to nothing, or have more after the last turn. You "
        "both choose in secret, and act at the same moment.",
        "What beats what": "Point at a card to see what it beats, and what it loses to. In the "
        "short duel only the winning card deals damage, and two of one class cancel.",
        "Energy and your weapon": "Weak attacks gain energy and strong ones spend it, even when "
        "they are stopped. Gold numbers are cards that your weapon makes stronger.",
        "How to win": "Play one class three times, so that she expects a fourth. Then play what "
        "beats her answer.",
    },
    "Your rival's mind": {
        "I saw": "Your last three cards, and how well they match each pattern that she knows. She "
        "acts on the big bar once it passes the gold line.",
        "I expect": "The class that comes next in that pattern. She has no other forecast.",
        "So I play": "Her answer, played on most turns, and under it the cards that beat it. With "
        "no match she shuffles, and cannot be read.",
        "She takes notes": "When she is losing she notes your last two cards, and what followed. "
        "So a trick works once, and then you can bait her with her own note.",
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
