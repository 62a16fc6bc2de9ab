"""What the menu and the help say about the duel."""

from game.ui.look import Blurb

PITCH = (
    "Face a rival who is exactly as strong as you, and who studies your habits. "
    "Read its mind, lay a false trail, then switch."
)

DIFFICULTIES = {
    "easy": Blurb("easy", "It reads you, but is careless, and falls for any false trail."),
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
        "What beats what": "A card gives its energy, its class and, last, the class that it "
        "stops. A stopped action still costs its energy, and does nothing.",
        "Distance and energy": "Blades hurt more up close, and shots from afar. The strongest "
        "actions cost energy; moving and energizing give it back. Late in a duel, fatigue "
        "drains you both.",
        "How to win": "Any one habit gets countered. Show it a habit, wait until its plan "
        "answers that, then play what beats the answer.",
    },
    "Your rival's mind": {
        "Your moves (features)": "The share of each class among your actions. It is never shown "
        "the action that you are about to take.",
        "Files on you (profiles)": "It compares your moves with each file. If none passes the "
        "threshold, it starts a new one.",
        "Its plan (weights)": "It has several ways to fight, and uses the one with the highest "
        "weight. The improved rivals follow it only if their forecast of you agrees, and "
        "play safe until that forecast has earned trust.",
        "Alerts (performance)": "When it has lost enough more than you to pass the line, it "
        "updates your file and thinks again. It also does so when a duel ends.",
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


def about_system(name: str) -> str:
    if name == "reply":
        return "The best answer to the move that it expects."
    if name == "equilibrium":
        return "It plays safe, with a mix that cannot be read."
    if name.startswith("learned-"):
        return "Learned from your own duels, to beat you."
    if name.startswith("anti-"):
        return f"Learned to beat {name.removeprefix('anti-')} fighters."
    return "Learned to do well against anyone." if name == "generalist" else "A fixed script."
