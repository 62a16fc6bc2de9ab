"""The open rival's `simple` overlay: each profile as a row of cards, and what follows from one."""

from collections.abc import Sequence

from ai.cdms.patterns import STOCK_LENGTH
from game.duel.records.turns import DuelRecord, Reading, Stage
from game.ui.controls import widgets
from game.ui.drawing import palette
from game.ui.drawing.canvas import RIGHT, Canvas
from game.ui.drawing.geometry import OVERLAY, Box, Column
from game.ui.duel.exchange import card_of, cards_of, likeliest
from game.ui.duel.open_story import story_of
from game.ui.fight.story import (
    LEAD_PITCH,
    Move,
    draw_hidden,
    draw_plate,
    draw_speaker,
    draw_spotlight,
    headed,
)
from game.ui.input.intents import Slot

_ROWS, _PITCH, _STEP = 7, 19, 19
_PLATE, _EXPECT_HEIGHT, _CARD_HEIGHT = 32, 92, 60
_MOST_BEATERS = 2
_RECENT = "Your last cards, by class. The newest is on the right, and counts most."


def draw_open_overlay(canvas: Canvas, record: DuelRecord) -> None:
    stage, reading, story = record.stage, record.frame.reading, story_of(record)
    widgets.panel(canvas, OVERLAY)
    column = Column(OVERLAY.inset(9, 7))
    draw_speaker(canvas, column.take(38), story.speaker, story.face, story.role)
    saw = column.take(column.rest.height - _EXPECT_HEIGHT - 2 * _CARD_HEIGHT)
    _draw_seen(canvas, Column(headed(canvas, saw, "I saw", "your last cards")), stage, reading)
    expect = Column(headed(canvas, column.take(_EXPECT_HEIGHT), "I expect"))
    if style := reading.expected:
        draw_plate(canvas, expect.take(_PLATE), _icon(stage, style), style, palette.INSIGHT)
        expect.take(2)
    size = 12 if style else 15
    widgets.fitted_paragraph(canvas, str(story.expect), expect.rest, size, palette.TEXT)
    if isinstance(story.move, Move):
        _draw_answer(canvas, column, record, story.move)
    elif story.move:
        draw_hidden(canvas, headed(canvas, column.take(_CARD_HEIGHT + 24), "So I"), story.move)


def _draw_answer(canvas: Canvas, column: Column, record: DuelRecord, move: Move) -> None:
    """Draw the card that she will play, and under it the cards that beat it."""
    plate = headed(canvas, column.take(_CARD_HEIGHT), "So I play", move.note)
    draw_plate(canvas, plate._replace(height=_PLATE), move.action, move.action, palette.AGENT)
    canvas.explain(plate, move.about)
    row = headed(canvas, column.rest, "You beat that with", colour=palette.GOLD)
    options = record.frame.options
    beaters = sorted(
        card_of(record.stage, move.action).beaten_by, key=lambda n: bool(options[n].refusal)
    )
    if not (beaters := beaters[:_MOST_BEATERS]):
        canvas.text(f"Nothing stops {move.action}.", row, 15, palette.MUTED)
        return
    for name, cell in zip(
        beaters, row._replace(height=_PLATE).grid(len(beaters), gap=4), strict=True
    ):
        refusal = options[name].refusal
        draw_plate(canvas, cell, name, name, palette.EDGE if refusal else palette.GOLD)
        canvas.offer(cell, Slot([card.name for card in record.stage.actions].index(name)))
        but = ", but you cannot play it now" if refusal else ""
        canvas.explain(cell, f"{name.capitalize()} beats {move.action}{but}.")
        if refusal:
            canvas.tint(cell, palette.PANEL, 0.6)


def _draw_seen(canvas: Canvas, rows: Column, stage: Stage, reading: Reading) -> None:
    _draw_recent(canvas, rows.take(28), stage, reading)
    captions = rows.take(20)
    canvas.text("Patterns that I know", captions, 11, palette.MUTED)
    canvas.text(f"I act from {reading.threshold or 0:.0%}", captions, 11, palette.GOLD, RIGHT)
    lead = reading.profile or likeliest(reading.matches)
    shown = sorted(reading.matches, key=lambda n: (n != lead, -reading.matches[n]))
    for name in (name for name in reading.patterns if name in shown[:_ROWS]):
        leads = name == lead and reading.matches[name] > 0
        row = rows.take(LEAD_PITCH).inset(0, 1.5) if leads else rows.take(_PITCH)
        _draw_profile(canvas, row, stage, reading, name, leads)
    if rows.rest.height >= 2 * _PITCH:
        words = "When I am losing, I note your trick here."
        canvas.paragraph(words, rows.rest.inset(0, 6), 11, palette.MUTED)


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


def _draw_profile(
    canvas: Canvas, row: Box, stage: Stage, reading: Reading, name: str, leads: bool
) -> None:
    pattern, match, threshold = reading.patterns[name], reading.matches[name], reading.threshold
    is_filed, y = name in reading.similarities, row.centre[1]
    if leads:
        draw_spotlight(canvas, row)
    x = row.x + 15 + _STEP * (STOCK_LENGTH - len(pattern.moves))
    for style in pattern.moves:
        canvas.icon(_icon(stage, style), (x, y))
        x += _STEP
    canvas.polygon([(x - 6, y - 4), (x, y), (x - 6, y + 4)], palette.MUTED)
    canvas.icon(_icon(stage, pattern.expects), (x + 13, y))
    size, tone, thickness = (15, palette.BRIGHT, 14) if leads else (11, palette.MUTED, 5)
    track = Box(x + 27, y - thickness / 2, row.right - x - 76, thickness)
    widgets.meter(canvas, track, match, palette.WARM if name == reading.profile else palette.PLAYER)
    if not leads:
        canvas.tint(row, palette.PANEL, 0.4)
    line = track.x + track.width * (threshold or 0)
    canvas.line([(line, track.y - 3), (line, track.bottom + 3)], palette.GOLD, 1.5)
    canvas.text(f"{match:.0%}", Box(row.right - 43, row.y, 39, row.height), size, tone, RIGHT)
    canvas.explain(row, _about(pattern.moves, pattern.expects, is_filed))


def _about(moves: Sequence[str], expects: str, is_filed: bool) -> str:
    kind = "A trick of yours, which I look for first" if is_filed else "A common habit"
    return f"{kind}: after {', '.join(moves)} I expect {expects}, once the bar is past the line."


def _icon(stage: Stage, style: str) -> str:
    return next(iter(cards_of(stage, style)), style)
