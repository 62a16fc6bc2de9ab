"""What the ally and the rival say on a board."""

from game.board.records.insight import Clue
from game.board.records.turns import BoardRecord, Frame, Stage
from game.core.records.claims import Claim, Read, Remembered, joined, played, read, strongest
from game.ui.ally.voice import NOTHING_SEEN, SURE, expecting, instead, read_as, told
from game.ui.board.deductions import (
    blind_spot_line,
    blind_spots,
    class_evidence,
    clues_in,
    relic_line,
)
from game.ui.fight.view import Remark

MOVES = {"still": "stand still", "closer": "close in", "away": "back away", "around": "circle"}
_HABITS = {"melee": "fight up close", "ranged": "shoot from afar", "healer": "fight as a healer"}
_CHANGED = "You have changed!"
_RECENT = 4  # Turns.


def habit(style: str) -> str:
    """What follows "You" for a player of this style."""
    return _HABITS.get(style, f"use {style} moves")


def sure_of(frame: Frame) -> str | None:
    belief = strongest(frame, "belief")
    return belief.name if belief and belief.value >= SURE else None


def remarks(record: BoardRecord) -> list[Remark]:
    """One on each turn at most. A new class comes first, and relics wait for a quiet turn."""
    first, found, unsaid = strongest(record.frames[0], "belief"), [], list[Clue]()
    held, missed = first.name if first else None, set(blind_spots(record.frames[0]))
    at_first = insight.relics if (insight := record.frames[0].insight) else {}
    known = {name for name, chance in at_first.items() if chance >= 0.5}
    for turn, frame in enumerate(record.frames if record.frame.reading.use == "tap" else ()):
        deduced = frame.insight.deduced if frame.insight else []
        unsaid = [
            clue for clue in (*unsaid, *clues_in(frame)) if clue.relic in set(deduced) - known
        ]
        if (style := sure_of(frame)) and style != held:
            line = _class_line(record, frame, style, has_changed=bool(held))
            weapons = (clue for clue in unsaid if record.stage.relics[clue.relic].is_weapon)
            if record.stage.set_ups and (clue := next(weapons, None)):  # It says more than a class.
                line = joined(_CHANGED * bool(held), relic_line(record, frame, clue))
                known.add(clue.relic)
            found.append(Remark(turn, line))
            held = style
        elif kind := next((each for each in blind_spots(frame) if each not in missed), None):
            found.append(Remark(turn, blind_spot_line(frame, kind)))
            missed.add(kind)
        elif unsaid:
            found.append(Remark(turn, relic_line(record, frame, unsaid[0])))
            known.add(unsaid[0].relic)
    return found


def _class_line(record: BoardRecord, frame: Frame, style: str, has_changed: bool) -> Claim:
    evidence = class_evidence(record, frame)
    words = (
        f"{style.capitalize()} is your strong class."
        if evidence
        else f"Your moves point to {style}."
    )
    return joined(
        _CHANGED * has_changed,
        evidence,
        Claim(words, read(frame, "belief", style)),
    )


def opening(record: BoardRecord) -> Claim:
    frame = record.frame
    if frame.reading.use != "tap":
        return Claim()
    if (facts := _leaning(record.stage, frame))[1:]:
        if record.stage.set_ups:  # A weapon seldom changes there, so it would ask in every fight.
            return Claim()
        return Claim(f"I have seen you {habit(facts[0].name)}. Do you still?", *facts)
    return Claim("I cannot see your relics. Fight your way, and I will work them out.")


def expectation(stage: Stage, frame: Frame) -> Claim:
    """Of the class alone."""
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
