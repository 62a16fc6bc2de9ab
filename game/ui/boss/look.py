"""The boss fight, as the window knows it."""

from game.ui import palette, sprites, widgets
from game.ui.boss import words
from game.ui.boss.dungeon import Dungeon
from game.ui.boss.lessons import LESSONS
from game.ui.boss.view import BossView
from game.ui.canvas import Canvas
from game.ui.geometry import Box
from game.ui.look import Look

_POSTER_CAST = {"robot": (0.6, 1.6), "hero": (2, 2), "golem": (4, 1.8), "wisp": (5.6, 1)}


def _poster(canvas: Canvas, box: Box, clock: float) -> None:
    dungeon = Dungeon(canvas, box, (7, 3))
    with canvas.clipped(box):
        dungeon.draw(clock)
        for name, tile in _POSTER_CAST.items():
            image = sprites.looping(name, "idle", clock * 2.5 + tile[0])
            dungeon.stand(image, tile, mirrored=tile[0] > 3)
        widgets.tag(
            canvas, "Up close? I'll freeze it!", dungeon.centre((0.9, 0.8)), palette.AGENT, box
        )
    canvas.outline(box, palette.EDGE)


BOSS_LOOK = Look(
    title="Boss fight",
    pitch=words.PITCH,
    agent_role="Ally",
    agents=words.ALLIES,
    bots=words.BOTS,
    help=words.HELP,
    poster=_poster,
    view=BossView,
    difficulties=words.DIFFICULTIES,
    score_line="You and your ally have won {wins} of {played}.",
    lessons=LESSONS,
    teacher="implant-plus",
)
