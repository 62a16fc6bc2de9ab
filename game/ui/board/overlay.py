"""The overlay of a board fight: the ally's story, and in a rival's presence both minds."""

from game.board.records.turns import BoardRecord, Frame, Stage, body_of
from game.board.rival import Profiling
from game.board.rules.guess import RIVAL
from game.board.rules.structs import ALLY, FIRST_FOE
from game.core.records.claims import Claim, joined, read
from game.ui.ally.diagram import draw_diagram
from game.ui.ally.story import DOWN, shown_frames, style_colour, tap_bars
from game.ui.board import voice
from game.ui.board.cast import set_up_by, sheet_of, style_icon
from game.ui.board.voice import MOVES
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


def draw_overlay(canvas: Canvas, record: BoardRecord, full: bool) -> None:
    frames = shown_frames(record)
    stage, frame = record.stage, frames[-1]
    if full:
        draw_diagram(canvas, record, stage.friends[ALLY].name, frame.unit(ALLY) is None)
    elif frame.rival:
        column = Column(OVERLAY)
        _draw_rival(canvas, column.take(268), record, len(frames), frame.rival)
        column.take(6)
        _draw_ally_briefly(canvas, column.rest, record, frame)
    else:
        draw_story(canvas, story_of(record))


def story_of(record: BoardRecord) -> Story:
    frames = shown_frames(record)
    stage, frame, use = record.stage, frames[-1], frames[-1].reading.use
    return Story(
        stage.friends[ALLY].name,
        "robot",
        agent_label(record),
        saw=_seen(record, frames) if use in ("tap", "favourite") else None,
        expect=voice.expectation(stage, frame) if use else None,
        move=_move(stage, frame),
        headings=("I saw", "I expect", "So I" if use else "I chose"),
    )


def _seen(record: BoardRecord, frames: list[Frame]) -> Seen:
    tap, names = frames[-1].reading.tap, (card.name for card in record.stage.abilities)
    bars = tap_bars(record, (n for n in names if tap.get(n, 0) >= 0.01 or n in list(tap)[:3]))
    beliefs = [frame.reading.belief for frame in frames]
    history = beliefs if all(beliefs) else []
    return Seen(
        "your recent moves", bars[:5], _TAP, history, "Your class, as I read it turn by turn"
    )


def _move(stage: Stage, frame: Frame) -> Move | Hidden:
    plan = frame.plan
    if frame.unit(ALLY) is None:
        return DOWN
    why = _effect(stage, frame)
    if plan.explored:
        return Move(plan.action, joined("A random try among my best.", why), None, "just now")
    return Move(plan.action, why, plan.uninformed if frame.reading.use else None, "just now")


def _effect(stage: Stage, frame: Frame) -> str:
    """What the ally's move did. It names no motive that the agent did not give."""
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
    else:
        advice = "Move the same way a few times, until the rival is sure. Then break the habit."
    guess, room = voice.rivals_guess(record, turn), column.rest._replace(height=50)
    column.take(widgets.fitted_paragraph(canvas, guess, room, 15, palette.BRIGHT) + 4)
    canvas.paragraph(advice, column.rest, 12, palette.MUTED)


def _draw_ally_briefly(canvas: Canvas, box: Box, record: BoardRecord, frame: Frame) -> None:
    widgets.panel(canvas, box)
    stage, column = record.stage, Column(box.inset(9, 7))
    draw_speaker(canvas, column.take(38), stage.friends[ALLY].name, "robot", agent_label(record))
    for style, share in frame.reading.belief.items() if frame.reading.use else ():
        row = column.take(19).inset(0, 1.5)
        canvas.icon(style_icon(stage, style), (row.x + 8, row.centre[1]), 12)
        bar = Box(row.x + 20, row.y, row.width - 20, row.height)
        labelled_bar(canvas, bar, style, f"{share:.0%}", share, style_colour(stage, style))
    move = _move(stage, frame)
    if isinstance(move, Hidden):
        canvas.paragraph(move.words, column.rest, 13)
        return
    canvas.text(
        f"{'So I' if frame.reading.use else 'I'} chose {move.action}",
        column.take(26),
        15,
        palette.BRIGHT,
    )
    column.take(canvas.paragraph(move.why, column.rest, 12) + 4)
    if move.instead not in (None, move.action):
        canvas.text(f"Without knowing you: {move.instead}", column.take(16), 12, palette.INSIGHT)
