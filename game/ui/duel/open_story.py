"""What the open rival says: the profile that she matches, and what she therefore expects."""

from dataclasses import replace

from game.core.records.claims import Claim, ProfileInUse, joined, met, played, read, strongest
from game.duel.records.turns import DuelRecord, Frame
from game.ui.duel import voice
from game.ui.duel.cast import RIVAL, SHEETS, with_short_names
from game.ui.duel.exchange import cards_of
from game.ui.fight.story import RIVAL_ROLE, Hidden, Move, Story
from game.ui.fight.variety import varied
from game.ui.fight.view import Remark

_MIXING = "I shuffle my cards, so that you cannot read me."
_OTHERWISE = (
    "My best reply to what I expect. Now and then I shuffle instead, and may play anything."
)
_MATCHED = (
    "I know this one. Next comes {}.",
    "Let me guess: {}?",
    "Ah, a pattern. Now for {}, I think.",
    "Do not tell me. You will go {}.",
)
_NOTED = ("Noted.", "I shall remember.", "I am writing that down.")


def story_of(record: DuelRecord) -> Story:
    """It has no `saw`, since `open_overlay` draws that part from the frame itself."""
    stage, reading = record.stage, record.frame.reading
    move: Move | Hidden = Hidden("The duel is over." if record.over else _MIXING)
    if reading.answer and not record.over:
        move = Move(reading.answer, note=f"{reading.trust:.0%} of the time", about=_OTHERWISE)
    who = with_short_names(stage).names[RIVAL], SHEETS[RIVAL], RIVAL_ROLE
    return Story(*who, None, expectation(record.frame), move)


def expectation(frame: Frame) -> Claim:
    reading, filed = frame.reading, ProfileInUse(frame.reading.profile, frame.turn)
    if not reading.profile:
        return Claim("Nothing yet. Play one class three times, and I will expect a fourth.", filed)
    match = read(frame, "matches", reading.profile)
    if reading.profile in reading.similarities:
        moves = ", ".join(reading.patterns[reading.profile].moves)
        words = f"Earlier you played {moves}, and then {reading.expected}."
        return Claim(words, filed, match)
    return Claim(f"You keep to {reading.profile}: a {match.value:.0%} match.", filed, match)


def opening(record: DuelRecord) -> Claim:
    frame, greeting = record.frames[0], Claim()
    if past := met(record):
        greeting = Claim(f"{record.player}, again." if record.player else "", past)
    files = [read(frame, "similarities", name) for name in frame.reading.similarities]
    kept = Claim("I have not forgotten your last trick.", *files) if files else ""
    if most := strongest(frame, "known"):
        seen = f"I have been watching. Your style was {most.value:.0%} {most.name}."
        return joined(Claim(seen, most), kept)
    if frame.reading.known:
        shares = (read(frame, "known", name) for name in frame.reading.known)
        return joined(
            Claim("I have been watching, and you favour no class. How coy.", *shares), kept
        )
    return joined(greeting, kept or "Do show me how you fight. I adore a habit.")


def remarks(record: DuelRecord) -> list[Remark]:
    """A remark for each profile that she files, and for each time that she finds a match."""
    found = []
    for number, (before, turn) in enumerate(zip(record.frames, record.turns, strict=False), 1):
        if record.over and number == len(record.turns):
            break
        reading = turn.after.reading
        if turn.alert:
            line = _on_alert(record, number, turn.alert.profile)
            found.append(Remark(number, joined(_reaction_on(record, number), line)))
        elif reading.profile not in (None, before.reading.profile):
            filed = ProfileInUse(reading.profile, turn.after.turn)
            line = Claim(varied(_MATCHED, record, len(found)).format(reading.expected), filed)
            found.append(Remark(number, joined(_reaction_on(record, number), line)))
    return found


def reaction(record: DuelRecord) -> Claim:
    return voice.reaction(record)


def _reaction_on(record: DuelRecord, number: int) -> Claim:
    return reaction(replace(record.until(number), over=False))


def _on_alert(record: DuelRecord, number: int, profile: str) -> Claim:
    pattern = record.frames[number].reading.patterns[profile]
    classes = (*pattern.moves, pattern.expects)
    facts = (
        played(record, cards_of(record.stage, style), [turn])
        for turn, style in enumerate(classes, number - len(pattern.moves))
    )
    words = f"You played {', '.join(pattern.moves)}, then {pattern.expects}."
    return joined(Claim(words, *facts), varied(_NOTED, record, number))


def gist(record: DuelRecord) -> Claim:
    expected = expectation(record.frame)
    style = record.frame.reading.expected
    words = f"{expected} I expect {style}." if style else "Nothing matches, so I shuffle."
    return Claim(f"“{words}”", *expected.facts)
