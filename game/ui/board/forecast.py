"""The move that the ally expects, in words, and how its own move serves that one."""

from game.board.records.insight import Deed, Expected, Payoff, move_name
from game.board.records.turns import Frame, Stage, body_of
from game.board.rules.structs import ALLY, FIRST_FOE, PLAYER
from game.core.records.claims import Claim, Foreseen
from game.core.records.fight import Tile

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
    opening = "You will" if expected.chance >= _LIKELY else "You may"
    words = f"{f'go {steps}' if steps else 'stay put'}, and {_use(stage, frame, move)}"
    return Claim(f"{opening} {words} ({expected.chance:.0%}).", foreseen(frame, expected))


def steps_between(start: Tile, end: Tile) -> str:
    """Such as "2 left and 1 up". It is empty for no move."""
    across, down = end[0] - start[0], end[1] - start[1]
    parts = (across, "right"), (-across, "left"), (down, "down"), (-down, "up")
    return " and ".join(f"{count} {way}" for count, way in parts if count > 0)


def service(stage: Stage, frame: Frame, expected: Expected, payoff: Payoff) -> Claim:
    """What the ally did, and what it has worked out that this adds to the expected move."""
    move, events = expected.move, frame.ally_events
    foe, friend = (name_of(stage, frame, unit) for unit in (payoff.foe, payoff.friend))
    style = next((card.style for card in stage.abilities if card.name == move.ability), None)
    marks = {event.unit: event.name for event in events if event.kind == "marked"}
    hits = [event for event in events if event.kind == "hit" and event.unit >= FIRST_FOE]
    saving = (
        f"{_capital(friend)} {'lose' if payoff.friend == PLAYER else 'loses'} {payoff.spared} less."
    )
    saving = "" if payoff.spared <= 0 else saving.replace("Myself loses", "I lose")
    if marks and marks.get(payoff.foe) == style and payoff.damage > payoff.alone:
        result = "kills it" if payoff.falls else f"does ×{stage.combo}"
        words = f"I marked {foe}, so that your {move.ability} {result}."
        words += "" if payoff.falls else f" It loses {payoff.damage}, not {payoff.alone}."
    elif marks:
        mark = next(iter(marks.values()))
        other = "on another" if mark == style else f"with {mark}"
        words = f"That move needs no mark. I set up {mark} in case you strike {other} instead."
    elif hits and payoff.falls and payoff.damage > payoff.alone and frame.unit(payoff.foe):
        words = f"I hit {foe} for {hits[0].amount}, so that it falls after your {move.ability}."
    elif hits:
        hit = name_of(stage, frame, hits[0].unit)
        deed = f"hit {hit} for {hits[0].amount}" if frame.unit(hits[0].unit) else "finished a foe"
        words = f"No mark would add as much to your {move.ability}, so I {deed} myself."
    elif any(event.kind == "used" for event in events):
        words = f"Of my moves, this goes best with your {move.ability}."
    else:
        deed = "only moved" if events else "stayed put"
        words = f"Nothing of mine adds to your {move.ability}, so I {deed}."
    return Claim(" ".join(filter(None, (words, saving))), foreseen(frame, expected))


def name_of(stage: Stage, frame: Frame, number: int) -> str:
    if number in (PLAYER, ALLY):
        return "you" if number == PLAYER else "myself"
    unit = frame.unit(number)
    if unit is None:
        return "a foe"
    body = body_of(stage, number, unit.kind)
    return body.name if frame.rival and number == FIRST_FOE else f"the {body.name}"


def _use(stage: Stage, frame: Frame, move: Deed) -> str:
    aim = next((card.aim for card in stage.abilities if card.name == move.ability), "self")
    if aim in ("self", "around"):
        return move.ability
    own = {PLAYER: "yourself", ALLY: "me"}
    return f"{move.ability} {own.get(move.target) or name_of(stage, frame, move.target)}"


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]
