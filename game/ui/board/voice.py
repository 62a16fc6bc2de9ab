"""What the ally says on a board."""

from itertools import takewhile

from game.board.records.insight import Clue
from game.board.records.turns import BoardRecord, Event, Frame, Stage
from game.board.rules.structs import ALLY
from game.core.agent import required
from game.core.records.claims import Claim, Read, Total, joined, read, strongest
from game.ui.ally.voice import NOTHING_SEEN, SURE, expecting, instead, read_as, told
from game.ui.board.deductions import (
    believed,
    blind_spot_line,
    blind_spots,
    class_evidence,
    clues_in,
    relic_line,
    remembered_blind_spot,
)
from game.ui.fight.variety import varied
from game.ui.fight.view import Remark

_HABITS = {"melee": "fight up close", "ranged": "shoot from afar", "healer": "fight as a healer"}
_CHANGED = "You have changed!"
_READY = (
    "Ready! I have oiled everything.",
    "I set them up, and the finish is yours!",
    "I have counted the foes. There are several.",
    "All bolts tight. Most bolts tight. Ready!",
)
_SPRUNG = (
    "You sprang it! I am beeping with pride.",
    "Click! You finished that set-up.",
    "You did it! We are an excellent machine.",
    "Sprung! I will tell everyone what you did.",
)
_WASTED = (
    "You left that set-up. No matter, I have more!",
    "You did not spring that one. I am not offended. I checked.",
    "One set-up, unused. I am sure you had reasons!",
)
_HAS_SEEN = 0.9  # A chance of noticing that a stranger is not given.
_LONG_SHOT = 0.2  # A chance of being sprung.
_STREAK = 3  # Set-ups in a row, from which it counts them aloud.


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
            return Claim(varied(_READY, record))
        return Claim(f"I have seen you {habit(facts[0].name)}. Do you still?", *facts)
    if remembered := remembered_blind_spot(frame):
        return joined("Hello again!", remembered, "But I cannot see your relics.")
    if frame.insight and frame.insight.notices.get("set_ups", 0) > _HAS_SEEN:
        known = believed(frame, "notices", "set_ups")
        words = "Hello again! I remember that you notice my set-ups."
        return joined(Claim(words, known), "But I cannot see your relics.")
    return Claim("I cannot see your relics. Fight your way, and I will work them out!")


def set_up_in(stage: Stage, frame: Frame) -> tuple[str, Event] | None:
    """The kind of physical set-up that the ally has just made, and its use of that ability."""
    for event in (each for each in frame.ally_events if each.kind == "used"):
        key = next((c.physical_set_up for c in stage.abilities if c.name == event.name), None)
        if key in stage.set_ups:
            return key, event
    return None


def reaction(record: BoardRecord) -> Claim:
    """To what became of its last set-up."""
    sprung = {
        number: int(any(event.kind == "sprung" for event in turn.events))
        for number, turn in enumerate(record.turns, 1)
        if set_up_in(record.stage, record.frames[number - 1])
    }
    last = len(record.turns)
    if last not in sprung or record.over or not record.frame.unit(ALLY):
        return Claim()
    streak = dict.fromkeys(takewhile(sprung.get, range(last, 0, -1)), 1)
    if len(streak) >= _STREAK and len(streak) % 2:
        words = f"You have sprung {len(streak)} in a row! I am keeping count."
        return Claim(words, Total("sprung", streak))
    kind, use = required(set_up_in(record.stage, record.frames[last - 1]))
    fell = {event.unit for event in record.turns[-1].events if event.kind == "fell"}
    if kind == "expose" and use.amount in fell and not sprung[last]:
        words = "It fell, but not to a blow that I finished. No set-up."
        return Claim(words, Total("sprung", {last: 0}))
    finish = insight.finish if (insight := record.frames[last - 1].insight) else None
    if finish and finish.chance < _LONG_SHOT and not sprung[last]:
        words = "That set-up was a long shot. My fault, not yours."
        return Claim(words, Total("sprung", {last: 0}))
    alike = list(sprung.values()).count(sprung[last])
    words = varied(_SPRUNG if sprung[last] else _WASTED, record, alike)
    return Claim(words, Total("sprung", {last: sprung[last]}))


def expectation(stage: Stage, frame: Frame) -> Claim:
    """What the ally expects, going by the player's class alone."""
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


def _abilities(stage: Stage, style: str) -> list[str]:
    return [card.name for card in stage.abilities if card.style == style]


def _leaning(stage: Stage, frame: Frame) -> list[Read]:
    """Its belief in the likeliest class, and the TAP's weight of each ability of it in use."""
    if not (belief := strongest(frame, "belief")):
        return []
    uses = (read(frame, "tap", name) for name in _abilities(stage, belief.name))
    return [belief, *(use for use in uses if use.value)]
