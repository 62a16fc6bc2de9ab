"""What the rival says. Every line reports something in her records, and none tells of her plan."""

from collections.abc import Sequence
from itertools import groupby

from game.core.records.claims import Claim, ProfileInUse, joined, met, played, read
from game.duel.records.turns import Alert, DuelRecord, Turn
from game.ui.duel.account import guess_of
from game.ui.duel.cast import with_short_names
from game.ui.duel.exchange import Judgement, judge
from game.ui.duel.profiles import a_profile, impression
from game.ui.fight.variety import varied
from game.ui.fight.view import Remark

_STEADY_TURNS = 3  # She speaks of a profile or a hunch once that has held for so long.
_SURE = 0.6  # The belief at which a hunch counts.
_REACTIONS = {
    Judgement.READ: (
        "As I thought.",
        "You do have a tell.",
        "I saw that from across the court.",
        "Thank you. Just as ordered.",
        "I did read ahead.",
    ),
    Judgement.FOOLED: (
        "Oh, clever.",
        "You fooled me. How rude.",
        "Well! I was so sure.",
        "That was not in my notes.",
        "Nicely done.",
    ),
}


def remarks(record: DuelRecord) -> list[Remark]:
    """A remark for each alert, each new reading that has held, and each change of counter."""
    stage, turns, found = record.stage, record.turns, []
    held, was_countering = None, False
    for number, turn in enumerate(turns, 1):
        is_countering = turn.system in turn.after.reading.counters
        steady = _steady_reading(turns[max(0, number - _STEADY_TURNS) : number])
        if turn.alert:
            found.append(_on_alert(record, number, turn.alert))
        elif is_countering and not was_countering:
            fit = read(record.frames[number - 1], "counters", turn.system)
            found.append(Remark(number, Claim("I have trained for your old habits.", fit)))
        elif was_countering and not is_countering:
            fit = read(record.frames[number - 1], "counters", turns[number - 2].system)
            found.append(Remark(number, Claim("This is not how you used to fight.", fit)))
        elif steady and steady != held:
            # Her file on a style may take over from the stock profile, with no change of style.
            is_new = {held, steady} <= set(stage.styles)
            line = impression(stage, record.frames[: number + 1])
            found.append(Remark(number, joined("A new trick?" if is_new else "", line)))
            held = steady
        was_countering = is_countering
    return found


def opening(record: DuelRecord) -> Claim:
    frame, reading, greeting = record.frames[0], record.frames[0].reading, Claim()
    if past := met(record):
        name = f"{record.player}, again. " if record.player else ""
        greeting = Claim(f"{name}You have lost {past.agent_wins} of {past.played} here.", past)
    filed = ProfileInUse(reading.profile, frame.turn)
    if reading.threshold is None:
        return greeting
    if reading.counters:
        fits = (read(frame, "counters", name) for name in reading.counters)
        return joined(greeting, Claim("I have been training against you.", *fits))
    if filed.profile:
        return joined(greeting, Claim("I remember how you fight.", filed))
    if greeting:  # Each agent, and each run, has a memory of its own, but the record is the mode's.
        return joined(greeting, Claim("But my notes on you are blank.", filed))
    return Claim("A new face. Do show me how you fight.", filed)


def reaction(record: DuelRecord) -> Claim:
    """Her line at the duel's end, or when she first reads the player or is fooled in a streak."""
    if record.over and record.frame.reading.weights:
        return Claim("I did enjoy that." if record.won else "Well played. I want another.")
    judgements = [judge(record.stage, turn) for turn in record.turns]
    streaks = [judgement for judgement, _ in groupby(judgements)]
    if (last := judgements[-1]) not in _REACTIONS or judgements[-2:] == [last, last]:
        return Claim()
    turn = record.turns[-1]
    facts = guess_of(record.stage, turn), played(record, [turn.player_action], [len(judgements)])
    return Claim(varied(_REACTIONS[last], record, streaks.count(last)), *facts)


def _on_alert(record: DuelRecord, number: int, alert: Alert) -> Remark:
    profile = a_profile(record.stage, record.frames[: number + 1], alert.profile)
    match = read(record.frames[number], "similarities", alert.profile)
    filed = Claim(
        f"I shall call this {profile}." if alert.is_new else f"Ah, {profile} again.", match
    )
    if alert.performance >= record.stage.alert_below:  # Then it was raised by the duel's end.
        return Remark(number, joined(filed, "I will remember."))
    return Remark(number, joined("That hurt.", filed))


def _steady_reading(turns: Sequence[Turn]) -> str | None:
    latest, *others = {_reading_after(turn) for turn in turns}
    return None if others or len(turns) < _STEADY_TURNS else latest


def _reading_after(turn: Turn) -> str | None:
    reading = turn.after.reading
    if reading.matches:
        return reading.profile
    return next((name for name, chance in reading.belief.items() if chance >= _SURE), None)


def gist(record: DuelRecord) -> Claim:
    if not record.frame.reading.features:
        return Claim("She gives no reasons for her moves.")
    seen = impression(with_short_names(record.stage), record.frames)
    return Claim(f"“{seen}”", *seen.facts)
