"""A finished duel, summed up for the result screen."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from game.duel.model import EQUILIBRIUM
from game.duel.records.turns import DuelRecord, Turn
from game.ui.duel.cast import RIVAL, briefly
from game.ui.duel.exchange import Call, call, expected_class, guessed_right, likeliest, rival_gain
from game.ui.duel.overlay import history
from game.ui.moments import Moment, weightiest
from game.ui.view import Verdict

_SPELL = 8  # The turns before and after a change of plan that are compared.


def foe(record: DuelRecord) -> str:
    return briefly(record.stage).names[RIVAL]


def outcome(record: DuelRecord) -> str:
    return "Defeat" if record.won else "Victory" if record.score else "Draw"


def sum_up(record: DuelRecord) -> Verdict:
    stage, turns, rival = record.stage, record.turns, foe(record)
    yours, its = (fighter.health for fighter in record.frame.fighters)
    facts = {"score": yours - its, "turns": len(turns)}
    reading, guesses = record.frame.reading, any(turn.expected for turn in turns)
    if guesses:
        calls = [call(stage, turn) for turn in turns]
        facts["times it read you"] = calls.count(Call.READ)
        facts["times you fooled it"] = calls.count(Call.FOOLED)
        facts["turns it played safe"] = sum(turn.system == EQUILIBRIUM for turn in turns)
    else:
        # Every duel ends with an alert, which says nothing of how it went.
        facts["alerts"] = sum(turn.alert is not None for turn in turns[:-1])
        facts["changes of plan"] = sum(map(_changes_plan, turns[:-1]))
    charted = "belief" if reading.belief else "matches" if reading.matches else "features"
    return Verdict(
        headline=outcome(record),
        happy=record.score < 0,
        reason=f"The score is your health ({yours}) less {rival}'s ({its}).",
        facts={name: str(value) for name, value in facts.items()},
        chart_title=f"How {rival} read you ({charted})",
        beliefs=history(stage, record.frames),
        earned=_by_guess(record) if guesses else _by_system(record.turns),
    )


def moments(record: DuelRecord) -> list[Moment]:
    guesses = any(turn.expected for turn in record.turns)
    return weightiest(_guesses_acted_on(record) if guesses else _changes_of_plan(record.turns))


def _guesses_acted_on(record: DuelRecord) -> Iterator[Moment]:
    """Those that paid or backfired, weighed by the health that changed hands or was saved."""
    for number, (before, turn) in enumerate(zip(record.frames, record.turns, strict=False), 1):
        if (verdict := call(record.stage, turn)) not in (Call.READ, Call.FOOLED):
            continue
        (yours, its), gain = turn.deeds, rival_gain(turn)
        guess = expected_class(record.stage, turn)
        if turn.forecast:
            guess = f"{likeliest(turn.forecast)} ({max(turn.forecast.values()):.0%})"
        words = f"It expected {guess}, and chose {its.action}. You chose {yours.action}."
        saved = before.options[yours.action].damage if yours.stopped else 0
        if saved:
            words += f" It stopped your {saved} damage."
        if gain:
            words += f" {'It' if gain > 0 else 'You'} came out {abs(gain)} health ahead."
        yield Moment(number, number, verdict.value, words, abs(gain + saved))


def _changes_of_plan(turns: Sequence[Turn]) -> Iterator[Moment]:
    """For a rival that reads the player only at an alert."""
    for number, turn in enumerate(turns[:-1], 1):
        if _changes_plan(turn):
            spells = turns[max(0, number - _SPELL) : number], turns[number : number + _SPELL]
            before, after = (fmean(map(rival_gain, spell)) for spell in spells)
            words = f"It gained {before:+.0f} health a turn just before, and {after:+.0f} after."
            headline = f"It changed to {turn.after.reading.system}"
            yield Moment(number, number, headline, words, abs(after - before))


def _changes_plan(turn: Turn) -> bool:
    return turn.system != turn.after.reading.system


def _by_guess(record: DuelRecord) -> str:
    right = [rival_gain(turn) for turn in record.turns if guessed_right(record.stage, turn)]
    rest, wrong = sum(map(rival_gain, record.turns)) - sum(right), len(record.turns) - len(right)
    return (
        f"On the {len(right)} turns when it guessed your kind of move, it came out {sum(right):+} "
        f"health on you. On the other {wrong}, {rest:+}."
    )


def _by_system(turns: Sequence[Turn]) -> str:
    spells: dict[str, list[int]] = {}
    for turn in turns:
        spells.setdefault(turn.system, []).append(rival_gain(turn))
    rates = ", ".join(f"{fmean(own):+.0f} with {system}" for system, own in spells.items())
    return f"The health that it gained on you in an average turn: {rates}."
