"""The move that the ally expects, in words, and how its own move serves that one."""

from collections.abc import Sequence
from functools import partial

from game.board.records.insight import Deed, Expected, Payoff, move_name
from game.board.records.turns import Frame, Stage, body_of
from game.board.rules.structs import ALLY, FIRST_DEFENDED, FIRST_FOE, PLAYER
from game.core.records.claims import Claim, Foreseen
from game.core.records.fight import Tile
from game.ui.board.voice import sure_of

_LIKELY = 0.5


def expected_move(frame: Frame) -> Expected | None:
    """The likeliest, if this ally shows a use of its model of the player."""
    is_shown = frame.insight and frame.reading.use and frame.unit(PLAYER)
    return next(iter(frame.insight.expected), None) if frame.insight and is_shown else None


def foreseen(frame: Frame, expected: Expected) -> Foreseen:
    return Foreseen(move_name(expected.move), expected.chance, frame.turn)


def expectation(stage: Stage, frame: Frame, expected: Expected) -> Claim:
    move, player = expected.move, frame.unit(PLAYER)
    steps = steps_between(player.tile, move.tile) if player else ""
    opening = "You will" if expected.chance >= _LIKELY else "Perhaps you will"
    words = f"{f'go {steps}' if steps else 'stay put'}, and {_use(stage, frame, move)}"
    return Claim(f"{opening} {words} ({expected.chance:.0%}).", foreseen(frame, expected))


def steps_between(start: Tile, end: Tile) -> str:
    """Such as "2 left and 1 up". It is empty for no move."""
    across, down = end[0] - start[0], end[1] - start[1]
    parts = (across, "right"), (-across, "left"), (down, "down"), (-down, "up")
    return " and ".join(f"{count} {way}" for count, way in parts if count > 0)


def service(stage: Stage, frame: Frame, expected: Expected, payoff: Payoff) -> Claim:
    """What the ally did, and what it has worked out that this adds to the expected move."""
    marks = {event.unit: event.name for event in frame.ally_events if event.kind == "marked"}
    say = partial(_marking, marks) if marks else _acting
    sentences = [say(stage, frame, expected.move, payoff)]
    if payoff.wins:
        sentences.append("With your move, we win.")
    elif payoff.spared > 0 and payoff.friend >= FIRST_DEFENDED:
        sentences.append(
            f"Then {name_of(stage, frame, payoff.friend)} is hit for {payoff.spared} less."
        )
    if not sure_of(frame):
        sentences.append("That holds only if I have guessed your class.")
    return Claim(" ".join(sentences), foreseen(frame, expected))


def _marking(marks: dict[int, str], stage: Stage, frame: Frame, move: Deed, payoff: Payoff) -> str:
    card = next((card for card in stage.abilities if card.name == move.ability), None)
    foe, times = name_of(stage, frame, payoff.foe), f"×{stage.combo}"
    is_combo = card and card.style and marks.get(payoff.foe) == card.style
    if not (card and is_combo and payoff.damage > payoff.alone):
        spare = f"I set up {min(marks.values())} in case you do something else."
        return f"{_enough(stage, frame, move, payoff) or 'That move gets no help'}. {spare}"
    if card.aim in ("friend", "self"):
        result = (
            f"it {'dies' if payoff.falls else f'takes {times}'} when it hits your {move.ability}"
        )
    elif card.aim == "around" or move.target == payoff.foe:
        result = f"your {move.ability} {'kills it' if payoff.falls else f'does {times}'}"
    else:
        result = f"it loses {payoff.damage} after your {move.ability}, not {payoff.alone}"
    return f"I marked {foe}, so that {result}."


def _acting(stage: Stage, frame: Frame, move: Deed, payoff: Payoff) -> str:
    events = frame.ally_events
    hit = next((e for e in events if e.kind == "hit" and e.unit >= FIRST_FOE), None)
    if hit and frame.unit(hit.unit):
        deed = f"I hit {name_of(stage, frame, hit.unit)} for {hit.amount}"
        if hit.unit == payoff.foe and payoff.falls and payoff.damage > payoff.alone:
            return f"{deed}, so that it falls after your {move.ability}."
    elif hit:
        deed = "I finished off a foe myself"
    elif used := next((event for event in events if event.kind == "used"), None):
        on = "" if used.amount == ALLY else f" on {name_of(stage, frame, used.amount)}"
        deed = f"I used {used.name}{on}"
    elif events:
        deed = (
            "I only stepped to safety"
            if payoff.friend == ALLY and payoff.spared > 0
            else "I only moved"
        )
    else:
        deed = "I stayed put"
    if enough := _enough(stage, frame, move, payoff):
        return f"{enough}, so {deed}."
    if move.ability == "wait":
        return f"A wait needs no help, so {deed}."
    return f"{deed}. I rated that above a set-up for your {move.ability}."


def _enough(stage: Stage, frame: Frame, move: Deed, payoff: Payoff) -> str:
    """Empty unless the expected move's target falls whatever the ally does."""
    target = name_of(stage, frame, move.target)
    return f"After your {move.ability}, {target} falls anyway" if payoff.needs_no_help else ""


def name_of(stage: Stage, frame: Frame, number: int) -> str:
    if number in (PLAYER, ALLY):
        return "you" if number == PLAYER else "me"
    unit = frame.unit(number)
    if unit is None:
        return "a foe"
    body = body_of(stage, number, unit.kind)
    if frame.rival and number == FIRST_FOE:
        return body.name
    others = (each for each in frame.units if each is not unit and each.number > ALLY)
    namesakes = [each.tile for each in others if each.kind == unit.kind]
    return " ".join(filter(None, ("the", _side(unit.tile, namesakes), body.name)))


def _side(tile: Tile, others: Sequence[Tile]) -> str:
    """The word that best tells this tile from the others, if there are any."""
    if not others:
        return ""
    sides = {"left": (0, 1), "right": (0, -1), "upper": (1, 1), "lower": (1, -1)}
    margins = {
        word: min(sign * (other[axis] - tile[axis]) for other in others)
        for word, (axis, sign) in sides.items()
    }
    best = max(margins, key=margins.__getitem__)
    return best if margins[best] > 0 else "middle"


def _use(stage: Stage, frame: Frame, move: Deed) -> str:
    aim = next((card.aim for card in stage.abilities if card.name == move.ability), "self")
    if aim in ("self", "around"):
        return move.ability
    target = "yourself" if move.target == PLAYER else name_of(stage, frame, move.target)
    return f"{move.ability} {target}"
