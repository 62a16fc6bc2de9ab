"""The boss fight, as the window knows it."""

from game.ui.ally.look import ally_look
from game.ui.boss import verdict, words
from game.ui.boss.lessons import LESSONS
from game.ui.boss.scenery import scenery
from game.ui.boss.view import BossView
from game.ui.controls import widgets
from game.ui.drawing import palette, sprites
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.dungeon import Dungeon
from game.ui.drawing.geometry import Box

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


LOOK = ally_look(
    title="Boss fight",
    pitch=words.PITCH,
    bots=words.BOTS,
    help=words.HELP,
    posters=draw_poster,
    view=BossView,
    difficulties=words.DIFFICULTIES,
    foe=verdict.foe,
    moments=verdict.moments,
    lessons=LESSONS,
)
