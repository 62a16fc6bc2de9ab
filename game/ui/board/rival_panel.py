"""The rival's part of the `simple` overlay, when she stands on the board."""

from collections.abc import Sequence

from game.board.records.turns import BoardRecord, Frame, body_of
from game.board.rival import Profiling
from game.board.rules.guess import RIVAL
from game.board.rules.structs import ALLY
from game.core.records.claims import Claim
from game.ui.ally.story import shown_frames
from game.ui.board.cast import sheet_of
from game.ui.board.rival_voice import MOVES, advice, rivals_guess, rivals_line
from game.ui.controls import widgets
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.geometry import Box, Column
from game.ui.fight.story import (
    BAR_PITCH,
    LEAD_PITCH,
    RIVAL_ROLE,
    Bar,
    draw_bars,
    draw_speaker,
    headed,
)

HEIGHT = 288
_ROWS = 3
_MATCHES = "How well each habit fits your recent moves. Past the gold line, I act on the big one."


def draw_rival(
    canvas: Canvas, box: Box, record: BoardRecord, rival: Profiling, greeting: Claim
) -> None:
    widgets.panel(canvas, box)
    stage, column, unit = record.stage, Column(box.inset(9, 7)), record.frames[0].unit(RIVAL)
    body = body_of(stage, RIVAL, unit.kind) if unit else stage.friends[ALLY]
    frames = shown_frames(record)
    draw_speaker(canvas, column.take(38), body.name, sheet_of(body), RIVAL_ROLE)
    _draw_line(canvas, column.take(60), rivals_line(record, greeting))
    saw = column.take(25 + LEAD_PITCH + (_ROWS - 1) * BAR_PITCH + 2)
    saw = headed(canvas, saw, "I saw", "how well each habit fits", palette.INSIGHT)
    canvas.explain(saw, _MATCHES)
    draw_bars(canvas, Column(saw), match_bars(frames, rival), rival.threshold)
    expect = Column(headed(canvas, column.rest, "I expect", colour=palette.INSIGHT))
    guess = rivals_guess(record, len(frames))
    widgets.fitted_paragraph(canvas, guess, expect.take(40), 15, palette.BRIGHT)
    what, rule = advice(rival)
    canvas.text(what, expect.rest, 13, palette.GOLD)
    canvas.explain(expect.rest, rule)


def match_bars(frames: Sequence[Frame], rival: Profiling) -> list[Bar]:
    """The best match for each movement. The one that she acts on leads, or else the nearest."""
    best: dict[str, float] = {}
    for name, match in rival.matches.items():
        movement = _movement_of(name, frames)
        best[movement] = max(match, best.get(movement, 0))
    if rival.movement:  # A filed profile comes first, whatever guess she has learned for it.
        filed = (match for name, match in rival.matches.items() if not _is_stock(name))
        passed = [match for match in filed if match >= rival.threshold]
        best[rival.movement] = max(passed or rival.matches.values())
    ranked = sorted(best, key=lambda movement: (movement != rival.movement, -best[movement]))
    return [
        Bar(MOVES[each], best[each], palette.INSIGHT, leads=each == ranked[0] and best[each] > 0)
        for each in ranked
    ]


def _is_stock(profile: str) -> bool:
    """Those are named for a movement and a class."""
    return profile.partition(" ")[0] in MOVES


def _movement_of(profile: str, frames: Sequence[Frame]) -> str:
    """A filed profile goes by that of the stock one which was nearest when it matched best."""
    if not _is_stock(profile):
        tables = (frame.rival.matches for frame in frames if frame.rival)
        then = max(tables, key=lambda matches: matches.get(profile, -1))
        profile = max(filter(_is_stock, then), key=then.__getitem__)
    return profile.partition(" ")[0]


def _draw_line(canvas: Canvas, box: Box, line: str) -> None:
    """A bubble under her portrait."""
    bubble = box._replace(height=box.height - 5)
    x = box.x + 16
    canvas.polygon([(x - 6, box.y + 1), (x + 6, box.y + 1), (x, box.y - 6)], palette.BRIGHT)
    canvas.fill(bubble, palette.BRIGHT, radius=8)
    room = bubble.inset(7, 4)
    size = widgets.fitted_size(canvas, line, room, 15)
    spare = max(0, room.height - widgets.paragraph_height(canvas, line, room, size))
    canvas.paragraph(line, room._replace(y=room.y + spare / 2), size, palette.INK, CENTRE)
