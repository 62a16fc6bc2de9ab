"""The overlay of a board fight: the ally's story, and in a rival's presence both minds."""

from game.board.records.insight import Expected
from game.board.records.turns import BoardRecord, Frame, Stage, body_of
from game.board.rival import Profiling
from game.board.rules.guess import RIVAL
from game.board.rules.structs import ALLY, FIRST_FOE
from game.core.records.claims import Claim, joined, read
from game.ui.ally.diagram import draw_diagram
from game.ui.ally.story import DOWN, shown_frames, tap_bars
from game.ui.ally.voice import change_of
from game.ui.board import voice
from game.ui.board.cast import set_up_by, sheet_of
from game.ui.board.deductions import findings
from game.ui.board.forecast import expectation, expected_move, service, set_up_words
from game.ui.board.voice import MOVES
from game.ui.board.working import working
from game.ui.controls import widgets
from game.ui.drawing import palette
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import OVERLAY, Box, Column
from game.ui.fight.mind import agent_label, labelled_bar
from game.ui.fight.story import Hidden, Move, Seen, Story, draw_speaker, draw_story

_MOST_MATCHES = 4
_TAP = (
    "Its record of your abilities, which the paper calls the TAP. It cannot see your relics. New "
    "moves count for more, and between fights the whole record shrinks to one move's weight."
)


def draw_overlay(canvas: Canvas, record: BoardRecord, full: bool, hints: bool) -> None:
    """Without `hints`, nothing gives away the move that the ally expects."""
    frames = shown_frames(record)
    stage, frame = record.stage, frames[-1]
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
        _draw_rival(canvas, column.take(268), record, len(frames), frame.rival)
        column.take(6)
        _draw_ally_briefly(canvas, column.rest, story_of(record, hints))
    else:
        draw_story(canvas, story_of(record, hints))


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
        agent_label(record),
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
    return Seen("your recent moves", bars[:5], _TAP, history, caption, findings=found)


def _move(stage: Stage, frame: Frame, expected: Expected | None) -> Move | Hidden:
    plan = frame.plan
    if frame.unit(ALLY) is None:
        return DOWN
    payoff = frame.insight.payoff if frame.insight and not plan.explored else None
    why = service(stage, frame, expected, payoff) if expected and payoff else _effect(stage, frame)
    if plan.explored:
        return Move(plan.action, joined("A random try among my best.", why), None, "just now")
    instead = plan.uninformed if change_of(frame) else plan.action
    return Move(plan.action, why, instead if frame.reading.use else None, "just now")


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


def _draw_rival(canvas: Canvas, box: Box, record: BoardRecord, turn: int, rival: Profiling) -> None:
    widgets.panel(canvas, box)
    stage, column, unit = record.stage, Column(box.inset(9, 7)), record.frames[0].unit(RIVAL)
    body = body_of(stage, RIVAL, unit.kind) if unit else stage.friends[ALLY]
    draw_speaker(canvas, column.take(38), body.name, sheet_of(body), "CDMS")
    canvas.text("I MATCH YOU TO", column.take(20), 14, palette.INSIGHT)
    bars = column.take(20 * _MOST_MATCHES)
    ranked = sorted(rival.matches.items(), key=lambda pair: -pair[1])
    for (name, match), row in zip(ranked, bars.grid(1, _MOST_MATCHES, gap=3), strict=False):
        movement, _, style = name.partition(" ")
        words = f"{MOVES[movement]}, {style}" if movement in MOVES else f"my file on you, {name}"
        colour = palette.INSIGHT if match >= rival.threshold else palette.FAINT
        labelled_bar(canvas, row, words, f"{match:.2f}", match, colour)
    line = bars.x + bars.width * rival.threshold
    canvas.line([(line, bars.y - 2), (line, bars.bottom + 2)], palette.GOLD, 1.5)
    about = "How like each profile your recent moves are. Past the gold line, the rival guesses."
    canvas.explain(bars, about)
    canvas.text("I EXPECT", column.take(26), 14, palette.INSIGHT)
    if rival.movement:
        advice = (
            f"End your move on a violet tile and you are hexed, and a {rival.style} attack is "
            "parried. Anywhere else, the hex rebounds."
        )
    elif rival.habit:
        advice = (
            f"Bait the rival: {MOVES[rival.habit]} again, until it is sure. "
            "Then move another way, and the hex rebounds."
        )
    else:
        advice = "Move the same way a few times, until the rival is sure. Then break the habit."
    guess, room = voice.rivals_guess(record, turn), column.rest._replace(height=50)
    column.take(widgets.fitted_paragraph(canvas, guess, room, 15, palette.BRIGHT) + 4)
    canvas.paragraph(advice, column.rest, 12, palette.MUTED)


def _draw_ally_briefly(canvas: Canvas, box: Box, story: Story) -> None:
    widgets.panel(canvas, box)
    column = Column(box.inset(9, 7))
    draw_speaker(canvas, column.take(38), story.speaker, story.face, story.agent)
    if story.saw:
        row = column.take(20)._replace(height=16)
        canvas.explain(row, story.saw.about)
        longest = sorted(story.saw.bars, key=lambda bar: -bar.share)[:3]
        for bar, cell in zip(longest, row.grid(3, gap=3), strict=False):
            labelled_bar(canvas, cell, bar.name, f"{bar.share:.0%}", bar.share, bar.colour)
    if isinstance(story.expect, Claim):
        canvas.text(story.headings[1].upper(), column.take(18), 12, palette.AGENT)
        widgets.fitted_paragraph(canvas, story.expect, column.take(38), 14, palette.BRIGHT)
    if isinstance(story.move, Move):
        rest = canvas.text(story.headings[2].upper(), column.take(20), 12, palette.AGENT)
        canvas.text(story.move.action, rest, 15, palette.BRIGHT)
        widgets.fitted_paragraph(canvas, story.move.why, column.rest, 13, palette.TEXT)
    elif story.move:
        canvas.paragraph(story.move.words, column.rest, 13)
