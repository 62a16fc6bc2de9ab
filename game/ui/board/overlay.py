"""The overlay of a board fight: the ally's story, and in a rival's presence both minds."""

from dataclasses import replace

from game.board.records.insight import Expected
from game.board.records.turns import BoardRecord, Frame, Stage
from game.board.rules.structs import ALLY, FIRST_FOE
from game.core.records.claims import Claim, joined, read
from game.ui.ally.diagram import draw_diagram
from game.ui.ally.story import ABOUT_TAP, DOWN, shown_frames, tap_bars
from game.ui.ally.voice import change_of
from game.ui.board import rival_panel, voice
from game.ui.board.cast import set_up_by
from game.ui.board.deductions import findings
from game.ui.board.forecast import expectation, expected_move, service, set_up_words
from game.ui.board.working import working
from game.ui.controls import widgets
from game.ui.drawing import palette
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import OVERLAY, Box, Column
from game.ui.fight.mind import labelled_bar
from game.ui.fight.story import (
    ALLY_ROLE,
    Hidden,
    Move,
    Seen,
    Story,
    draw_speaker,
    draw_spotlight,
    draw_story,
)

_SPRUNG = "It worked!"
_NO_GREETING = Claim()
_ABOUT_TAP = f"{ABOUT_TAP} I cannot see your relics, and I count almost afresh in each fight."


def draw_overlay(
    canvas: Canvas,
    record: BoardRecord,
    full: bool,
    hints: bool,
    greeting: Claim = _NO_GREETING,
    is_sprung: bool = False,
) -> None:
    """Without `hints`, nothing gives away the move that the ally expects.

    The `greeting` is for a rival on the board to say before the first turn.
    """
    frames = shown_frames(record)
    stage, frame, story = record.stage, frames[-1], story_of(record, hints)
    if is_sprung and isinstance(story.move, Move):
        story = replace(
            story,
            expect=Claim("Nothing more. You have sprung it!"),
            move=replace(story.move, why=_SPRUNG),
        )
    if full:
        draw_diagram(
            canvas,
            record,
            stage.friends[ALLY].name,
            frame.unit(ALLY) is None,
            working(record, hints),
        )
    elif frame.rival:
        column = Column(OVERLAY)
        rival_panel.draw_rival(
            canvas, column.take(rival_panel.HEIGHT), record, frame.rival, greeting
        )
        column.take(6)
        _draw_ally_briefly(canvas, column.rest, story)
    else:
        draw_story(canvas, story)


def story_of(record: BoardRecord, hints: bool = True) -> Story:
    frames = shown_frames(record)
    stage, frame, use = record.stage, frames[-1], frames[-1].reading.use
    expected = expected_move(frame) if hints else None
    words = (
        expectation(stage, frame, expected, record.watched)
        if expected
        else voice.expectation(stage, frame)
    )
    return Story(
        stage.friends[ALLY].name,
        "robot",
        ALLY_ROLE,
        saw=_seen(record, frames) if use in ("tap", "favourite") else None,
        expect=words if use else None,
        move=_move(stage, frame, expected),
        headings=("I saw", "I expect", "So I" if use else "I chose"),
    )


def _seen(record: BoardRecord, frames: list[Frame]) -> Seen:
    tap, names = frames[-1].reading.tap, (card.name for card in record.stage.abilities)
    always = 1 if record.stage.set_ups else 3  # The abilities that every player has come first.
    bars = tap_bars(record, (n for n in names if tap.get(n, 0) >= 0.01 or n in list(tap)[:always]))
    beliefs = [frame.reading.belief for frame in frames]
    history = beliefs if all(beliefs) else []
    caption, found = "Your class, as I read it turn by turn", findings(record.stage, frames[-1])
    if record.stage.set_ups and frames[-1].insight and not found:  # There a class says little.
        bars = bars if any(tap.values()) else []
        found = Claim("I know none of your relics yet.")
    return Seen("your recent moves", bars, _ABOUT_TAP, history, caption, findings=found)


def _move(stage: Stage, frame: Frame, expected: Expected | None) -> Move | Hidden:
    plan = frame.plan
    if frame.unit(ALLY) is None:
        return DOWN
    payoff = frame.insight.payoff if frame.insight and not plan.explored else None
    why = service(stage, frame, expected, payoff) if expected and payoff else _effect(stage, frame)
    rules = stage.set_ups[made[0]] if (made := voice.set_up_in(stage, frame)) else ""
    if plan.explored:
        return Move(plan.action, joined("An experiment!", why), None, "just now", rules)
    instead = plan.uninformed if change_of(frame) else plan.action
    return Move(plan.action, why, instead if frame.reading.use else None, "just now", rules)


def _effect(stage: Stage, frame: Frame) -> str:
    """What the ally's move did. It names no motive that the agent did not give."""
    if words := set_up_words(stage, frame):
        return words
    events, plan = frame.ally_events, frame.plan
    marked = sum(event.kind == "marked" for event in events)
    if marked and (style := set_up_by(stage, plan.action)):
        foes = "the marked foe" if marked == 1 else f"the {marked} marked foes"
        usual = voice.sure_of(frame) if frame.reading.use else None
        if usual in (None, style) or plan.explored:
            return f"This turn, your {style} abilities do ×{stage.combo} to {foes}."
        words = f"Here I chose {style} over your usual {usual}: it does ×{stage.combo} to {foes}."
        return Claim(words, read(frame, "belief", usual))
    if hits := [e.amount for e in events if e.kind == "hit" and e.unit >= FIRST_FOE]:
        return f"I hit {'foes' if hits[1:] else 'a foe'} for {sum(hits)}, and set nothing up."
    if any(event.kind == "used" for event in events):
        return next((card.about for card in stage.abilities if card.name == plan.action), "")
    return "I only moved." if events else "I stayed where I was."


def _draw_ally_briefly(canvas: Canvas, box: Box, story: Story) -> None:
    widgets.panel(canvas, box)
    column = Column(box.inset(9, 7))
    draw_speaker(canvas, column.take(38), story.speaker, story.face, story.role)
    if story.saw:
        _draw_tap_briefly(canvas, column.take(25)._replace(height=22), story.saw)
    if isinstance(story.expect, Claim):
        canvas.text(story.headings[1].upper(), column.take(18), 12, palette.AGENT)
        widgets.fitted_paragraph(canvas, story.expect, column.take(46), 14, palette.BRIGHT)
    if isinstance(story.move, Move):
        rest = canvas.text(story.headings[2].upper(), column.take(20), 12, palette.AGENT)
        canvas.text(story.move.action, rest, 15, palette.BRIGHT)
        widgets.fitted_paragraph(canvas, story.move.why, column.rest, 13, palette.TEXT)
        canvas.explain(column.rest, story.move.about)
    elif story.move:
        canvas.paragraph(story.move.words, column.rest, 13)


def _draw_tap_briefly(canvas: Canvas, row: Box, seen: Seen) -> None:
    """The three heaviest, side by side."""
    canvas.explain(row, seen.about)
    wide = row._replace(width=96)
    narrow = Box(wide.right + 4, row.y + 4, row.width - wide.width - 4, row.height - 8).grid(
        2, gap=3
    )
    ranked = sorted(seen.bars, key=lambda bar: (not bar.leads, -bar.share))
    for bar, cell in zip(ranked, (wide, *narrow), strict=False):
        colour, size = (bar.colour, 13) if bar.leads else (palette.FAINT, 9)
        if bar.leads:
            draw_spotlight(canvas, cell)
            cell = cell.inset(3, 3)
        labelled_bar(canvas, cell, bar.name, f"{bar.share:.0%}", bar.share, colour, size)
