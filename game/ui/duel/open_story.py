"""What the open rival says: the profile that she matches, and what she therefore expects."""

from game.core.records.claims import Claim, Filed, joined, met, played, read, strongest
from game.duel.records.turns import DuelRecord, Frame, Stage
from game.ui.duel.cast import RIVAL, SHEETS, briefly
from game.ui.duel.exchange import card_of, cards_of, listed
from game.ui.fight.mind import agent_label
from game.ui.fight.story import Hidden, Move, Story
from game.ui.fight.view import Remark

_MIXING = "With no match I draw from a safe mix, which you cannot read."


def story_of(record: DuelRecord) -> Story:
    """What she saw is drawn from the frame itself."""
    stage, reading = record.stage, record.frame.reading
    move: Move | Hidden = Hidden("The duel is over." if record.over else _MIXING)
    if reading.answer and not record.over:
        move = Move(reading.answer, _about_answer(stage, record.frame, reading.answer))
    who = briefly(stage).names[RIVAL], SHEETS[RIVAL], agent_label(record)
    return Story(*who, None, expectation(record.frame), move)


def expectation(frame: Frame) -> Claim:
    reading, filed = frame.reading, Filed(frame.reading.profile, frame.turn)
    if not reading.profile:
        return Claim("Nothing. No profile is past the line.", filed)
    match = read(frame, "matches", reading.profile)
    if reading.profile in reading.similarities:
        moves = ", ".join(reading.patterns[reading.profile].moves)
        words = f"After {moves} you played {reading.expected} before."
        return Claim(f"{words} I expect that again.", filed, match)
    words = f"You match my {reading.profile} profile ({match.value:.0%})."
    return Claim(f"{words} I expect {reading.expected}.", filed, match)


def _about_answer(stage: Stage, frame: Frame, answer: str) -> str:
    words = f"I play it {frame.reading.trust:.0%} of the time, and otherwise mix."
    beaters = card_of(stage, answer).beaten_by
    return f"{words} It loses to {listed(beaters)}." if beaters else words


def opening(record: DuelRecord) -> Claim:
    frame, greeting = record.frames[0], Claim()
    if past := met(record):
        greeting = Claim(f"{record.player}, again." if record.player else "", past)
    files = [read(frame, "similarities", name) for name in frame.reading.similarities]
    kept = Claim("I have kept my file on your last trick.", *files) if files else ""
    if most := strongest(frame, "known"):
        seen = f"I watched the boards: your style was {most.value:.0%} {most.name}."
        return joined(Claim(seen, most), kept)
    if frame.reading.known:
        shares = (read(frame, "known", name) for name in frame.reading.known)
        return joined(Claim("I watched the boards, and you favoured no class.", *shares), kept)
    return joined(
        greeting, kept or "Show me how you fight. After three of one class, I expect a fourth."
    )


def remarks(record: DuelRecord) -> list[Remark]:
    """One for each profile filed, and each time that she comes to a match."""
    found = []
    for number, (before, turn) in enumerate(zip(record.frames, record.turns, strict=False), 1):
        reading, is_last = turn.after.reading, record.over and number == len(record.turns)
        if turn.alert:
            found.append(Remark(number, _on_alert(record, number, turn.alert.profile)))
        elif reading.profile not in (None, before.reading.profile) and not is_last:
            filed = Filed(reading.profile, turn.after.turn)
            found.append(
                Remark(number, Claim(f"I know this. Next comes {reading.expected}.", filed))
            )
    return found


def _on_alert(record: DuelRecord, number: int, profile: str) -> Claim:
    pattern = record.frames[number].reading.patterns[profile]
    classes = (*pattern.moves, pattern.expects)
    facts = (
        played(record, cards_of(record.stage, style), [turn])
        for turn, style in enumerate(classes, number - len(pattern.moves))
    )
    words = f"You played {', '.join(pattern.moves)}, then {pattern.expects}."
    return joined(Claim(words, *facts), "I have filed that.")


def gist(record: DuelRecord) -> Claim:
    expected = expectation(record.frame)
    words = expected if record.frame.reading.profile else "No profile matches, so I mix."
    return Claim(f"“{words}”", *expected.facts)
