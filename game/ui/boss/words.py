"""What the menu and the help say about the boss fight."""

from game.ui.look import Blurb

PITCH = (
    "Bring down the golem beside a robot ally. The robot works out how you like to fight, "
    "and sets up the combos that suit you."
)

DIFFICULTIES = {
    "easy": Blurb("easy", "The foes are weaker. Your ally is as sharp as ever."),
    "normal": Blurb("normal", "Dodge the big attacks, and finish your ally's combos."),
    "hard": Blurb("hard", "The foes are tougher and hit harder. Every turn counts."),
}

BOTS = {
    "melee": Blurb("melee", "Gets close, and stays there."),
    "ranged": Blurb("ranged", "Keeps its distance, and throws fire."),
    "healer": Blurb("healer", "Looks after the team."),
    "melee:ranged@15": Blurb("melee, then ranged", "Changes style on turn 15. See who notices."),
}

HELP = {
    "The fight": {
        "Your goal": "Bring the boss down before you fall or the turns run out. Each turn you "
        "act, then your ally, then the foes. Nothing moves until you do.",
        "Hatched tiles": "The boss's big attack lands there after your next action. Step off, "
        "evade, or hide behind a pillar. Its next one is counted down under its health.",
        "Combos": "Some abilities leave a mark, and the other hero can finish it for great "
        "damage. An ability that would finish one now turns purple and shows !!.",
        "Helpers": "They attack you, and some mend the boss. Change your target to be rid of them. "
        "Once the fury begins, every foe hits harder each turn.",
    },
    "Your ally's mind": {
        "Your recent moves (TAP)": "Its record of what you do. New moves count for more than "
        "old ones. Beside each: what it thinks that move is worth, and how it has paid off.",
        "Your style (belief)": "How sure it is of each style: a summary of that record. The chart "
        "shows how this has moved.",
        "Two opinions (MDP and POMDP)": "One lists the moves that are good for the fight; the "
        "other, those that are good with you. It picks among the moves on both lists. If "
        "there are none, it picks from either.",
        "Without knowing you": "This shows when reading you changed its mind.",
    },
    "Controls": {
        "Walk": "Use the arrows or the four letters shown under the fight. Or click the floor "
        "to take a step that way.",
        "Act": "Press an ability's key, or click it. An action that is "
        "refused says why, and costs no turn.",
        "Look before you act": "Point at an ability, or reach it with Tab, to see its range, "
        "its target and its damage. Enter uses it.",
        "See more or less": "The AI button, at the top, sets the overlay to full, simple or off.",
        "Watch": "The buttons under the arena pause, step and set the speed.",
    },
}
