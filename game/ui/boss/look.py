"""The boss fight, as the window knows it."""

from game.ui.ally.look import ally_look
from game.ui.boss import verdict
from game.ui.boss.lessons import LESSONS
from game.ui.boss.scenery import scenery
from game.ui.boss.view import BossView
from game.ui.controls import widgets
from game.ui.drawing import palette, sprites
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.dungeon import Dungeon
from game.ui.drawing.geometry import Box
from game.ui.fight.look import Blurb

_POSTER_TILES = ((2, 2), (0.6, 1.6), (4, 1.8), (5.6, 1))  # By unit.


def draw_poster(look: str, canvas: Canvas, box: Box, clock: float) -> None:
    art = scenery(look)
    dungeon = Dungeon(canvas, box, (7, 3), art.tiles)
    with canvas.clipped(box):
        dungeon.draw(clock)
        for unit, tile in enumerate(_POSTER_TILES):
            image = sprites.looping(art.sheet_of(unit), "idle", clock * 2.5 + tile[0])
            dungeon.stand(image, tile, mirrored=tile[0] > 3)
        line, head = "Up close? I'll freeze it!", dungeon.centre((0.6, 1.1))
        widgets.bubble(canvas, line, widgets.bubble_for(canvas, line, head, box.inset(4, 4)), head)
    canvas.outline(box, palette.EDGE)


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
    "planner": Blurb("planner", "Thinks a few turns ahead."),
    "careless": Blurb("careless", "Misses half its dodges, and ignores set-ups."),
    "melee:ranged@15": Blurb("melee, then ranged", "Changes style on turn 15. See who notices."),
}

HELP = {
    "The fight": {
        "Your goal": "Bring the boss down before you fall or the turns run out. Each turn you "
        "act, then your ally, then the foes. Nothing moves until you do.",
        "Hatched tiles": "The boss's big attack lands there after your next action. Step off, "
        "evade, or hide behind a pillar. Its next one is counted down at the top.",
        "Combos": "Some abilities leave a mark, and the other hero can finish it for great "
        "damage. A purple card finishes one now. A teal card sets one up for your ally.",
        "Helpers": "They attack you, and some mend the boss. Change your target to be rid of them. "
        "Once the fury begins, every foe hits harder each turn.",
    },
    "Your ally's mind": {
        "I saw": "Its record of your abilities. The big bar is your favourite of late, and an "
        "arrow marks your last. The chart shows how sure it has been of each style.",
        "I expect": "What it makes of that record, and how sure it is.",
        "So I": "Its next move, which comes after yours. When reading you changed its mind, it "
        "also says what it would do without knowing you.",
        "The full view": "The AI button also opens the research paper's diagram, with all of its "
        "numbers. Point at any part to have it explained.",
    },
    "Controls": {
        "Walk": "Use the arrows or the four letters shown at the bottom. Or click the floor "
        "to take a step that way.",
        "Act": "Press an ability's key, or click it. An action that is "
        "refused says why, and costs no turn.",
        "Look before you act": "Point at an ability, or reach it with Tab, to see its range, "
        "its target and its damage. Enter uses it.",
        "See more or less": "The AI button, at the top, sets the overlay to simple, full or off. "
        "Rest the pointer on anything, or press the explain key, to learn what it means.",
        "Watch": "The buttons under the arena pause, step and set the speed.",
    },
}


LOOK = ally_look(
    title="Boss fight",
    pitch=PITCH,
    bots=BOTS,
    help=HELP,
    posters=draw_poster,
    view=BossView,
    difficulties=DIFFICULTIES,
    foe=verdict.foe,
    moments=verdict.moments,
    lessons=LESSONS,
)
