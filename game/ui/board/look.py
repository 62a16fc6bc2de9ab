"""The board fight, as the window knows it."""

from collections.abc import Sequence

from game.ui.ally.look import ally_look
from game.ui.board import verdict
from game.ui.board.cast import tiles_of
from game.ui.board.view import BoardView
from game.ui.drawing import palette, sprites
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.dungeon import Dungeon
from game.ui.drawing.geometry import Box
from game.ui.fight.look import Blurb

_DIFFICULTIES = {
    "easy": Blurb("easy", "The foes have less health."),
    "normal": Blurb("normal", "Use the set-ups that your ally makes for you."),
    "hard": Blurb("hard", "The foes have more health. You will need every combo."),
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
        "Your goal": "Beat every foe, or their leader. You lose if you fall, if anything with a "
        "gold bar falls, or if the turns run out.",
        "A turn": "Your ally has already acted. You move, and use one ability. Then fires burn, "
        "and the foes strike the red tiles, walk, and aim again.",
        "Move the foes": "An attack moves with its foe, and hurts other foes more than it does "
        "you. A foe that is pushed into something takes damage, and a pit kills it.",
        "No surprises": "The numbers on the board are exactly what will happen if you do what "
        "is previewed.",
    },
    "Being understood": {
        "Your strong class": "Your weapon makes one class strong: melee, ranged or healer. The "
        "gold numbers on your cards show which.",
        "Combos": "Your ally marks the foes near it for one class, for one turn. That class then "
        "does several times the damage.",
        "It has to learn": "It cannot see your relics. It works them out from what your moves do, "
        "and plans for the move that it expects: the faint hero. The settings can hide that.",
        "The rival": "In the finale the rival watches how you move. Violet tiles are its guess: "
        "end elsewhere, and its hex rebounds. If it has your class right too, it parries.",
    },
    "Controls": {
        "Move": "Click a blue tile, or use the arrows. Nothing is spent until you act, so try "
        "each tile and watch the numbers.",
        "Act": "Press a card's key to preview it, and again, or Enter, to use it. Tab goes "
        "through the targets. Or click a card, and then its target.",
        "The quick way": "With no card picked, point at a foe to see your best attack on it, and "
        "click to make it.",
        "What is that?": "Rest the pointer on anything, or press the explain key.",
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
    difficulties=_DIFFICULTIES,
    foe=lambda record: record.stage.title,
    moments=verdict.moments,
    lessons=(),
)
