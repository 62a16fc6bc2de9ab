"""The strip at the foot of the court: the last turn's two moves, and what came of them."""

from game.core.records.claims import Claim, Played
from game.duel.records.narration import deed_lines
from game.duel.records.turns import Move, Stage, Turn
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.geometry import Box, Column
from game.ui.duel.account import guess_of
from game.ui.duel.cast import COLOURS, SIDES
from game.ui.duel.exchange import Judgement, guessed_right, judge

HEIGHT = 76

_FILLS = {Judgement.READ: palette.NAMED["red-dark"], Judgement.FOOLED: palette.NAMED["green-dark"]}
_ABOUT = (
    "“She read you”: she expected your kind of move, answered it, and won the exchange. "
    "“You fooled her”: she answered another kind, and you won."
)


def guess_and_move(stage: Stage, turn: Turn) -> Claim:
    guess = guess_of(stage, turn)
    made = Played((turn.player_action,), (guess.turn,), (guess.turn,))
    expected = guess.moves[0] if turn.forecast else f"a {turn.expected} move"
    is_alike = turn.forecast and guess.moves != made.moves and guessed_right(stage, turn)
    alike = ": the same kind of move" if is_alike else ""
    return Claim(f"She expected {expected}, and you chose {made.moves[0]}{alike}.", guess, made)


def outcome(stage: Stage, turn: Turn) -> str:
    """What stopped what, and who was hurt or healed."""
    (yours, its), facts = turn.deeds, []
    if yours.stopped and its.stopped:
        return f"Your {yours.action} and her {its.action} cancel. Nobody is hit."
    if yours.stopped:
        facts.append(f"Her {its.action} {yours.stopped} your {yours.action}{_and_hits(its)}.")
    if its.stopped:
        facts.append(f"Your {yours.action} {its.stopped} her {its.action}{_and_hits(yours)}.")
    amounts = (
        (its.dealt, "You take"),
        (yours.dealt, "She takes"),
        (yours.healed, "You heal"),
        (its.healed, "She heals"),
    )
    facts += [f"{words} {amount}." for amount, words in amounts if amount]
    return " ".join(facts) or "Nobody is hit."


def _and_hits(deed: Move) -> str:
    return ", and hits" if deed.dealt else ""


def draw_clash(canvas: Canvas, box: Box, stage: Stage, turn: Turn, is_settled: bool) -> None:
    """The judgement is drawn only when the turn `is_settled`, which is once the moves have met."""
    canvas.fill(box, palette.INK, radius=7)
    canvas.outline(box, palette.EDGE, radius=7)
    inner, width = box.inset(6, 6), min(84, box.width / 7)
    for side, x, line in zip(
        SIDES, (inner.x, inner.right - width), deed_lines(stage, turn), strict=True
    ):
        card, action = Box(x, inner.y, width, inner.height), turn.deeds[side].action
        canvas.fill(card, palette.PANEL, radius=5)
        canvas.outline(card, COLOURS[side], radius=5)
        canvas.explain(card, f"Last turn. {line}.")
        column = Column(card.inset(2, 2))
        canvas.text(stage.names[side], column.take(14), 11, COLOURS[side], CENTRE)
        picture = column.take(28)
        canvas.icon(action, picture.centre, 24)
        canvas.text(action, column.rest, 14, palette.BRIGHT, CENTRE)
        if is_settled and turn.deeds[side].stopped:
            cx, cy = picture.centre
            for lean in (-12, 12):
                canvas.line([(cx - 12, cy - lean), (cx + 12, cy + lean)], palette.DANGER, 3)
    if not is_settled:
        return
    column, judgement = Column(inner.inset(width + 8, 0)), judge(stage, turn)
    flag = column.take(26)
    canvas.fill(flag, _FILLS.get(judgement, palette.RAISED), radius=5)
    canvas.text(judgement.value, flag.inset(4, 0), 16, palette.BRIGHT, CENTRE)
    column.take(3)
    if turn.forecast or turn.expected:
        canvas.explain(flag, _ABOUT)
        canvas.text(guess_and_move(stage, turn), column.take(17), 13, palette.AGENT, CENTRE)
    words = outcome(stage, turn)
    if canvas.measure(words, 11) <= column.rest.width:
        canvas.text(words, column.rest, 13, palette.TEXT, CENTRE)
    else:  # In a narrow pane.
        canvas.paragraph(words, column.rest.inset(0, -3), 9, palette.TEXT, CENTRE)
