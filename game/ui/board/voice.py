"""What the ally and the rival say on a board."""

from game.board.records.turns import BoardRecord, Frame, Stage
from game.board.rules.structs import ALLY
from game.core.records.claims import Claim, Read, Remembered, joined, played, read, strongest
from game.ui.ally.voice import NOTHING_SEEN, SURE, expecting, instead, read_as, told
from game.ui.fight.view import Remark

MOVES = {"still": "stand still", "closer": "close in", "away": "back away", "around": "circle"}
_HABITS = {"melee": "fight up close", "ranged": "shoot from afar", "healer": "fight as a healer"}
_RECENT = 4  # Turns.


def habit(style: str) -> str:
    """What follows "You" for a player of this style."""
    return _HABITS.get(style, f"use {style} moves")


def sure_of(frame: Frame) -> str | None:
    belief = strongest(frame, "belief")
    return belief.name if belief and belief.value >= SURE else None


def remarks(record: BoardRecord) -> list[Remark]:
    """For each time that it becomes sure of another class."""
    stage, first, found = record.stage, strongest(record.frames[0], "belief"), []
    held = first.name if first else None
    for turn, frame in enumerate(record.frames if record.frame.reading.use == "tap" else ()):
        if not (style := sure_of(frame)) or style == held:
            continue
        uses = played(record, _abilities(stage, style), range(turn + 1 - _RECENT, turn + 1))
        evidence = f", as on {uses.count} recent turns" if uses.among[1:] else ""
        line = f"{'You have changed! ' if held else 'I see. '}You {habit(style)}{evidence}."
        can_set_up = frame.unit(ALLY) and any(card.sets_up == style for card in stage.abilities)
        promise = f"I will set up {style} for you." if can_set_up else ""
        found.append(Remark(turn, joined(Claim(line, read(frame, "belief", style), uses), promise)))
        held = style
    return found


def opening(record: BoardRecord) -> Claim:
    frame = record.frame
    if frame.reading.use != "tap":
        return Claim()
    if facts := _leaning(record.stage, frame):
        return Claim(f"I have seen you {habit(facts[0].name)}. Do you still?", *facts)
    return Claim("I cannot see your relics. Fight your way, and I will learn what to set up.")


def expectation(stage: Stage, frame: Frame) -> Claim:
    if frame.reading.use == "told":
        return told(frame, habit)
    if facts := _leaning(stage, frame):
        return expecting(facts, bool(sure_of(frame)), habit)
    return Claim("No class stands out.") if any(frame.reading.tap.values()) else NOTHING_SEEN


def gist(record: BoardRecord) -> Claim:
    frame = record.frame
    if not frame.reading.use:
        return Claim("Shows no use of your style.")
    reading = "Not sure."
    if style := sure_of(frame):
        reading = read_as([read(frame, "belief", style)], frame.reading.use)
    return joined(reading, "" if record.over else instead(frame, "Chose {}."))


def rivals_guess(record: BoardRecord, turn: int) -> Claim:
    """With what it rests on: moves in this fight, or else a class from the duels."""
    frame = record.frames[turn - 1]
    if not (frame.rival and (movement := frame.rival.movement)):
        return Claim("I cannot tell yet.")
    seen = played(record, [movement], range(turn - _RECENT, turn), field="movement")
    words = MOVES.get(movement, movement)
    if seen.turns:
        return Claim(f"You will {words}, as on {seen.count} recent turns.", seen)
    if counts := frame.rival.from_duels:
        style = max(counts, key=counts.__getitem__)
        known = Remembered(style, "duels", counts[style])
        return Claim(
            f"You made {known.move} moves in our duels, so I guess you will {words}.", known
        )
    return Claim(f"My guess is: {words}.")


def _abilities(stage: Stage, style: str) -> list[str]:
    return [card.name for card in stage.abilities if card.style == style]


def _leaning(stage: Stage, frame: Frame) -> list[Read]:
    """Its belief in the likeliest class, and the TAP's weight of each ability of it in use."""
    if not (belief := strongest(frame, "belief")):
        return []
    uses = (read(frame, "tap", name) for name in _abilities(stage, belief.name))
    return [belief, *(use for use in uses if use.value)]
