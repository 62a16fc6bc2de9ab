"""The move that the ally expects, in words, and how its own move serves that one."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from game.board.moves import Move, Step, end_of, move_name, uses_of
from game.board.records.choices import WAITING
from game.board.records.insight import Expected, Finish, Payoff
from game.board.records.turns import Frame, Stage, body_of
from game.board.rules.structs import ALLY, FIRST_DEFENDED, FIRST_FOE, PLAYER
from game.core.agent import required
from game.core.records.claims import AllyForecast, Claim, SetUpForecast
from game.core.records.fight import Tile
from game.ui.board.voice import set_up_in, sure_of

_SLIM, _LIKELY = 0.01, 0.5
_INSTRUCTIONS = {
    "snare": "Move a foe onto my snare!",
    "expose": "Nearly kill {foe} in one blow, and I add the rest!",
    "goad": "Make {foe} kill another foe!",
}


def expected_move(frame: Frame) -> Expected | None:
    """The likeliest, if this ally shows a use of its model of the player."""
    is_shown = frame.insight and frame.reading.use and frame.unit(PLAYER)
    return next(iter(frame.insight.expected), None) if frame.insight and is_shown else None


class Hint(NamedTuple):
    """One step that the ally expects, as the board draws it."""

    tile: Tile
    ability: str
    target: Tile | None


def hint(stage: Stage, frame: Frame) -> Hint | None:
    """Of a turn with two abilities, it gives away only the one that springs the set-up."""
    if not ((expected := expected_move(frame)) and frame.unit(PLAYER)):
        return None
    move, finish = expected.move, frame.insight.finish if frame.insight else None
    if stage.uses > 1:
        move = finish.move if finish and len(uses_of(finish.move)) == 1 else ()
    if not move or (stage.uses > 1 and not move[-1].ability):
        return None
    if last_use(move).ability not in (WAITING, *frame.held) and stage.uses > 1:
        return None
    return hint_of(frame, move)


def hint_of(frame: Frame, move: Move) -> Hint:
    """The move's last use of an ability, with the tile that it is made from."""
    use, player = last_use(move), required(frame.unit(PLAYER))
    target = frame.unit(use.target) if isinstance(use.target, int) else None
    aimed = target.tile if target and target is not player else None
    aimed = use.target if isinstance(use.target, tuple) else aimed
    tile = end_of(move[: move.index(use)] if use in move else move) or player.tile
    return Hint(tile, use.ability or WAITING, aimed)


def last_use(move: Move) -> Step:
    return (Step(PLAYER, WAITING), *uses_of(move))[-1]


def foreseen(frame: Frame, expected: Expected) -> AllyForecast:
    return AllyForecast(move_name(expected.move), expected.chance, frame.turn)


def expectation(stage: Stage, frame: Frame, expected: Expected, tells_how: bool) -> Claim:
    """Unless it `tells_how`, the way to spring a set-up is left for the player to find."""
    if (
        frame.insight
        and (finish := frame.insight.finish)
        and finish.move
        and finish.chance >= _SLIM
    ):
        return _finishing(stage, frame, finish, tells_how)
    move, player = expected.move, frame.unit(PLAYER)
    if stage.uses > 1:
        use = next(iter(uses_of(move)), Step(PLAYER, WAITING))
        doubt = "" if _knows_of(stage, frame, use.ability or WAITING) else ", if you can"
        words = f"Perhaps you will {_use(stage, frame, use)}{doubt}."
        return Claim(words, foreseen(frame, expected))
    steps = steps_between(player.tile, end_of(move) or player.tile) if player else ""
    words = f"{f'go {steps}' if steps else 'stay put'}, and {_use(stage, frame, last_use(move))}"
    opening = _opening(expected.chance)
    return Claim(f"{opening} {words} ({expected.chance:.0%}).", foreseen(frame, expected))


def _finishing(stage: Stage, frame: Frame, finish: Finish, tells_how: bool) -> Claim:
    """It names the ability, and leaves the place and the rest of the turn to the player."""
    last = finish.move[-1]
    if not last.ability:
        made = "This one only needs you to step aside."
    elif _knows_of(stage, frame, last.ability):
        made = f"I made this for your {last.ability}."
    else:
        made = "I do not know what you carry, so this one is a guess."
    odds = f"Chance that you spring it: {finish.chance:.0%}."
    how = ""
    if tells_how and last.ability and _knows_of(stage, frame, last.ability):
        how = f"One way: {_use(stage, frame, last)}"
        how += ", after another ability." if uses_of(finish.move[:-1]) else "."
    words = " ".join(filter(None, (made, odds, how)))
    return Claim(words, SetUpForecast(move_name(finish.move), finish.chance, frame.turn))


def _knows_of(stage: Stage, frame: Frame, ability: str) -> bool:
    """Whether the player has it, and the ally has grounds to think so."""
    sources = {name for name, relic in stage.relics.items() if ability in relic.grants}
    deduced = frame.insight.deduced if frame.insight else []
    has_grounds = not sources or frame.reading.tap.get(ability) or sources.intersection(deduced)
    return ability in (WAITING, *frame.held) and bool(has_grounds)


def _opening(chance: float) -> str:
    return "You will" if chance >= _LIKELY else "Perhaps you will"


def steps_between(start: Tile, end: Tile) -> str:
    """Such as "2 left and 1 up". It is empty for no move."""
    across, down = end[0] - start[0], end[1] - start[1]
    parts = (across, "right"), (-across, "left"), (down, "down"), (-down, "up")
    return " and ".join(f"{count} {way}" for count, way in parts if count > 0)


def service(stage: Stage, frame: Frame, expected: Expected, payoff: Payoff) -> Claim:
    """What the ally did, and what it has worked out that this adds to the expected move."""
    if words := set_up_words(stage, frame):
        return Claim(words)
    marks = {event.unit: event.name for event in frame.ally_events if event.kind == "marked"}
    say = partial(_marking, marks) if marks else _acting
    sentences = [say(stage, frame, last_use(expected.move), payoff)]
    if payoff.wins:
        sentences.append("With your move, we win.")
    elif payoff.spared > 0 and payoff.friend >= FIRST_DEFENDED:
        whom = name_of(stage, frame, payoff.friend)
        whom = "what we defend" if stage.shared else whom
        sentences.append(f"Then {whom} is hit for {payoff.spared} less.")
    elif stage.set_ups:
        return Claim(f"{sentences[0]} No set-up looked better.")
    if not sure_of(frame):
        sentences.append("I hope!" if stage.set_ups else "If I have guessed your class, that is.")
    return Claim(" ".join(sentences), foreseen(frame, expected))


def set_up_words(stage: Stage, frame: Frame) -> str:
    """What the ally's physical set-up asks of the player, if it has made one."""
    if not (made := set_up_in(stage, frame)):
        return ""
    kind, use = made
    unit = frame.unit(use.amount)
    if kind == "expose" and unit and unit.kind and stage.foes[unit.kind].leader:
        return f"I exposed {name_of(stage, frame, use.amount)}, so the first blow does more!"
    return _INSTRUCTIONS[kind].format(foe=name_of(stage, frame, use.amount))


def _marking(marks: dict[int, str], stage: Stage, frame: Frame, move: Step, payoff: Payoff) -> str:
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


def _acting(stage: Stage, frame: Frame, move: Step, payoff: Payoff) -> str:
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
            "I only dodged an attack"
            if payoff.friend == ALLY and payoff.spared > 0
            else "I only moved"
        )
    else:
        deed = "I stayed put"
    if stage.set_ups:
        return f"{deed}."
    if enough := _enough(stage, frame, move, payoff):
        return f"{enough}, so {deed}."
    if move.ability == "wait":
        return f"A wait needs no help, so {deed}."
    return f"{deed}. I rated that above a set-up for your {move.ability}."


def _enough(stage: Stage, frame: Frame, move: Step, payoff: Payoff) -> str:
    """Empty unless the expected move's target falls whatever the ally does."""
    target = name_of(stage, frame, move.target)
    return f"After your {move.ability}, {target} falls anyway" if payoff.needs_no_help else ""


def name_of(stage: Stage, frame: Frame, number: int | Tile) -> str:
    if isinstance(number, tuple):
        return "a tile"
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


def _use(stage: Stage, frame: Frame, move: Step) -> str:
    aim = next((card.aim for card in stage.abilities if card.name == move.ability), "self")
    if aim in ("self", "around"):
        return move.ability or WAITING
    target = "yourself" if move.target == PLAYER else name_of(stage, frame, move.target)
    return f"{move.ability} {target}"
