"""The board fight, as the window knows it."""

from collections.abc import Sequence

from game.ui.ally.look import ally_look
from game.ui.board import verdict
from game.ui.board.cast import tiles_of
from game.ui.board.instruments import INSTRUMENTS
from game.ui.board.lessons import LESSONS
from game.ui.board.view import BoardView
from game.ui.drawing import palette, sprites
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.dungeon import Dungeon
from game.ui.drawing.geometry import Box
from game.ui.fight.look import Blurb

_DIFFICULTIES = {
    "easy": Blurb("easy", "The foes have less health."),
    "normal": Blurb("normal", "Use the set-ups that your ally makes for you."),
    "hard": Blurb("hard", "The foes have more health. You will need every set-up."),
}
_BOTS = {
    "planner": Blurb("planner", "Tries every move, and plays its relics as well as it can."),
    "melee": Blurb("melee", "Takes a melee weapon, and keeps to it."),
    "ranged": Blurb("ranged", "Takes a ranged weapon, and keeps to it."),
    "healer": Blurb("healer", "Takes a healer's weapon, and keeps to it."),
    "greedy": Blurb("greedy", "Takes the most damage now, with no thought of the strikes."),
    "careless": Blurb("careless", "Misses half its dodges, and ignores set-ups."),
}
_HELP = {
    "The board": {
        "Your goal": "It is at the top: hold out, escort, or defeat. You lose if you fall, or if "
        "what you defend does.",
        "A turn": "Your ally has acted. Move, and use two different abilities (in some "
        "expeditions, one). One may come before the move. Then the foes strike the striped tiles.",
        "Move the foes": "An attack moves with its foe, and hurts other foes more than it does "
        "you. A collision hurts, fire hurts more, and a pit kills.",
        "No surprises": "Under each figure is exactly what this turn does to it. Point at a foe "
        "to see the order of strikes: 1st, 2nd and so on.",
    },
    "Being understood": {
        "Set-ups": "Your ally snares a tile, or exposes or goads a foe, for one move of yours. "
        "Make the kill, and the foes beside it are stunned, and what you defend is mended.",
        "Combos": "In some expeditions it marks foes for one class instead. That class then does "
        "several times the damage.",
        "It has to learn": "It cannot see your relics. It works them out from what your moves do. "
        "Open the full overlay to see the move that it expects.",
        "The rival": "In the finale, she marks the tiles where she expects your move to end. "
        "Show her a habit, then end elsewhere, and her hex rebounds.",
    },
    "Controls": {
        "Move": "Click a blue tile, or use the arrows. Try each tile and watch the numbers.",
        "Act": "Press a card's key to preview it, and again, or Enter, to use it. Tab goes "
        "through the targets. Or click a card, and then its target.",
        "Undo, and end": "Each step can be undone until you end the turn. A turn of one ability "
        "ends when you use it.",
        "What is that?": "Rest the pointer on anything, or press I (unless you have rebound it).",
    },
}


def draw_scene(look: str, foes: Sequence[str], canvas: Canvas, box: Box, clock: float) -> None:
    """The heroes face these foes, which are named by their sheets."""
    dungeon = Dungeon(canvas, box, (7, 2 if box.width > 2.2 * box.height else 3), tiles_of(look))
    places = ((1.6, 0.9), (0.5, 0.5), (4, 0.8), (5, 0.2), (5.8, 0.9))
    with canvas.clipped(box):
        dungeon.draw(clock)
        for sheet, (x, y) in zip(("hero", "robot", *foes), places, strict=False):
            place = x, y + (dungeon.size[1] - 2) * 0.7
            dungeon.shadow(place, 0.9)
            dungeon.stand(sprites.looping(sheet, "idle", clock * 2.5 + x), place, mirrored=x > 3)
    canvas.outline(box, palette.EDGE)


LOOK = ally_look(
    title="Board fight",
    pitch="Every foe shows its aim. Move, strike and defend, beside an ally who expects your move.",
    bots=_BOTS,
    help=_HELP,
    posters=lambda look, *where: draw_scene(look, ("brute", "archer", "imp"), *where),
    view=BoardView,
    instruments=INSTRUMENTS,
    difficulties=_DIFFICULTIES,
    foe=lambda record: record.stage.title,
    moments=verdict.moments,
    lessons=LESSONS,
)
