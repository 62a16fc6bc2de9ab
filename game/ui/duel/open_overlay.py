"""The open rival's `simple` overlay: each profile as a row of cards, with its match."""

from collections.abc import Sequence

from ai.cdms.patterns import STOCK_LENGTH
from game.duel.records.turns import DuelRecord, Reading, Stage
from game.ui.controls import widgets
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.drawing.geometry import OVERLAY, Box, Column, around
from game.ui.duel.exchange import cards_of
from game.ui.duel.open_story import story_of
from game.ui.fight.story import draw_expectation, draw_move, draw_speaker, headed

_ROWS, _PITCH, _STEP = 7, 24, 19
_EXPECT_HEIGHT, _MOVE_HEIGHT = 66, 122
_RECENT = "Your last cards, by class. The newest is on the right, and counts most."


def draw_open_overlay(canvas: Canvas, record: DuelRecord) -> None:
    stage, reading, story = record.stage, record.frame.reading, story_of(record)
    widgets.panel(canvas, OVERLAY)
    column = Column(OVERLAY.inset(9, 7))
    draw_speaker(canvas, column.take(38), story.speaker, story.face, story.agent)
    saw = column.take(column.rest.height - _EXPECT_HEIGHT - _MOVE_HEIGHT)
    rows = Column(headed(canvas, saw, "I saw"))
    _draw_recent(canvas, rows.take(28), stage, reading)
    captions = rows.take(18)
    canvas.text("After these, I expect", captions, 11, palette.MUTED)
    canvas.text(f"match, from {reading.threshold or 0:.0%}", captions, 11, palette.GOLD, RIGHT)
    shown = sorted(reading.matches, key=lambda n: (n != reading.profile, -reading.matches[n]))
    for name in (name for name in reading.patterns if name in shown[:_ROWS]):
        _draw_profile(canvas, rows.take(_PITCH).inset(0, 1), stage, reading, name)
    if rows.rest.height >= 2 * _PITCH:
        words = "When I am losing, I file a new profile here."
        canvas.paragraph(words, rows.rest.inset(0, 6), 11, palette.MUTED)
    draw_expectation(canvas, headed(canvas, column.take(_EXPECT_HEIGHT), "I expect"), story.expect)
    draw_move(canvas, headed(canvas, column.rest, "So I", "this turn"), story.move)


def _draw_recent(canvas: Canvas, row: Box, stage: Stage, reading: Reading) -> None:
    """Until three cards are played, what she saw on the boards fills the gaps."""
    known, gaps = reading.known, STOCK_LENGTH - len(reading.recent)
    canvas.explain(row, _RECENT + " A dim one is your favourite on the boards." * bool(known))
    for place, style in enumerate([None] * gaps + [*reading.recent][-STOCK_LENGTH:]):
        slot = Box(row.x + 30 * place, row.y, 28, row.height)
        canvas.fill(slot, palette.BACKGROUND, radius=4)
        if style or known:
            canvas.icon(_icon(stage, style or max(known, key=known.__getitem__)), slot.centre, 24)
        if not style:
            canvas.tint(slot.inset(1, 1), palette.BACKGROUND, 0.55)
    words = ", ".join(reading.recent) or ("as on the boards" if known else "no cards yet")
    canvas.text(words, Box(row.x + 96, row.y, row.width - 96, row.height), 12)


def _draw_profile(canvas: Canvas, row: Box, stage: Stage, reading: Reading, name: str) -> None:
    pattern, match, threshold = reading.patterns[name], reading.matches[name], reading.threshold
    is_current, is_filed, y = name == reading.profile, name in reading.similarities, row.centre[1]
    canvas.fill(row, palette.NAMED["wax"] if is_current else palette.BACKGROUND, radius=4)
    if is_current:
        canvas.outline(row, palette.GOLD, radius=4)
    x = row.x + 13 + _STEP * (STOCK_LENGTH - len(pattern.moves))
    if is_filed:
        canvas.text(name, around((row.x + 13, y), 22, row.height), 11, palette.WARM, CENTRE)
    for style in pattern.moves:
        canvas.icon(_icon(stage, style), (x, y))
        x += _STEP
    canvas.polygon([(x - 6, y - 4), (x, y), (x - 6, y + 4)], palette.MUTED)
    canvas.icon(_icon(stage, pattern.expects), (x + 13, y))
    track = Box(x + 27, y - 5, row.right - x - 67, 10)
    widgets.meter(canvas, track, match, palette.WARM if is_current else palette.PLAYER)
    line = track.x + track.width * (threshold or 0)
    canvas.line([(line, row.y + 1), (line, row.bottom - 1)], palette.GOLD, 2)
    tone = palette.BRIGHT if is_current else palette.MUTED
    canvas.text(f"{match:.0%}", Box(row.right - 39, row.y, 35, row.height), 12, tone, RIGHT)
    canvas.explain(row, _about(pattern.moves, pattern.expects, is_filed))


def _about(moves: Sequence[str], expects: str, is_filed: bool) -> str:
    kind = "Filed when it was losing, so first in line" if is_filed else "A stock profile"
    return (
        f"{kind}: after {', '.join(moves)} it expects {expects}, if the bar is past the gold line."
    )


def _icon(stage: Stage, style: str) -> str:
    return next(iter(cards_of(stage, style)), style)
