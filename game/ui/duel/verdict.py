"""A finished duel, summed up for the result screen."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from statistics import fmean

from game.core.records.claims import Claim, Total, joined, played
from game.duel.model import EQUILIBRIUM
from game.duel.records.turns import DuelRecord, Turn
from game.ui.duel.account import guess_of
from game.ui.duel.cast import PLAYER, RIVAL, with_short_names
from game.ui.duel.exchange import Judgement, guessed_right, judge, listed, rival_gain
from game.ui.duel.overlay import history
from game.ui.fight.moments import Moment, weightiest
from game.ui.fight.view import Verdict

_WINDOW = 8  # So many turns before a change of plan are compared with as many after it.


def foe(record: DuelRecord) -> str:
    return with_short_names(record.stage).names[RIVAL]


def outcome(record: DuelRecord) -> str:
    return "Defeat" if record.won else "Victory" if record.score else "Draw"


def sum_up(record: DuelRecord) -> Verdict:
    stage, turns, rival = record.stage, record.turns, foe(record)
    yours, its = (fighter.health for fighter in record.frame.fighters)
    facts = {"score": yours - its, "turns": len(turns)}
    reading, guesses = record.frame.reading, any(turn.expected for turn in turns)
    if guesses:
        judgements = [judge(stage, turn) for turn in turns]
        facts["times she read you"] = judgements.count(Judgement.READ)
        facts["times you fooled her"] = judgements.count(Judgement.FOOLED)
        facts["turns she played safe"] = sum(turn.system == EQUILIBRIUM for turn in turns)
    else:
        # Every duel ends with an alert, which says nothing of how it went.
        facts["times she took notes"] = sum(turn.alert is not None for turn in turns[:-1])
        facts["changes of plan"] = sum(map(_changes_plan, turns[:-1]))
    reads_you = reading.threshold is not None or reading.belief
    return Verdict(
        headline=outcome(record),
        happy=record.score < 0,
        reason=Claim(f"The score is your health ({yours}) less {rival}'s ({its})."),
        facts={name: str(value) for name, value in facts.items()},
        chart_title=f"How {rival} read you",
        beliefs=history(stage, record.frames) if reads_you else [],
        earned=joined(_head_start(record), _earned(record, guesses)),
    )


def moments(record: DuelRecord) -> list[Moment]:
    guesses = any(turn.expected for turn in record.turns)
    return weightiest(_guesses_acted_on(record) if guesses else _changes_of_plan(record))


def _guesses_acted_on(record: DuelRecord) -> Iterator[Moment]:
    """The guesses that paid or backfired, weighted by the health that was lost or saved."""
    for number, (before, turn) in enumerate(zip(record.frames, record.turns, strict=False), 1):
        if (judgement := judge(record.stage, turn)) not in (Judgement.READ, Judgement.FOOLED):
            continue
        (yours, its), gain = turn.deeds, rival_gain(turn)
        guess, made = guess_of(record.stage, turn), played(record, [yours.action], [number])
        expected = f"{guess.moves[0]} ({guess.chance:.0%})" if turn.forecast else turn.expected
        words = f"She expected {expected}, and chose {its.action}. You chose {made.moves[0]}."
        saved = before.options[yours.action].damage if yours.stopped else 0
        if saved:
            words += f" She stopped your {saved} damage."
        if gain:
            words += f" {'She' if gain > 0 else 'You'} came out {abs(gain)} health ahead."
        claim = Claim(words, guess, made, Total("exchange", {number: gain}))
        yield Moment(number, number, judgement.value, claim, abs(gain + saved))


def _changes_of_plan(record: DuelRecord) -> Iterator[Moment]:
    """Her changes of system. These are the moments of a rival who makes no forecasts."""
    numbers = range(1, len(record.turns) + 1)
    for number, turn in enumerate(record.turns[:-1], 1):
        if _changes_plan(turn):
            windows = numbers[max(0, number - _WINDOW) : number], numbers[number : number + _WINDOW]
            totals = [
                Total("exchange", {n: rival_gain(record.turns[n - 1]) for n in s}) for s in windows
            ]
            before, after = (fmean(total.by_turn.values()) for total in totals)
            words = f"She gained {before:+.0f} health a turn just before, and {after:+.0f} after."
            headline = f"She changed to {_plan_name(record, turn.after.reading.system)}"
            yield Moment(number, number, headline, Claim(words, *totals), abs(after - before))


def _changes_plan(turn: Turn) -> bool:
    return turn.system != turn.after.reading.system


def _plan_name(record: DuelRecord, system: str) -> str:
    """Name a system after the move that she made most with it."""
    if system == EQUILIBRIUM:
        return "her safe mix"
    moves = Counter(turn.deeds[RIVAL].action for turn in record.turns if turn.system == system)
    return f"her {moves.most_common(1)[0][0]} plan" if moves else "another plan"


def _score_by(record: DuelRecord, key: Callable[[Turn], object]) -> dict[object, Total]:
    """The player's score, split among the turns of each kind. The parts add up to it."""
    leads = [
        frame.fighters[PLAYER].health - frame.fighters[RIVAL].health for frame in record.frames
    ]
    parts: dict[object, dict[int, int]] = {}
    for number, turn in enumerate(record.turns, 1):
        parts.setdefault(key(turn), {})[number] = leads[number] - leads[number - 1]
    return {kind: Total("score", by_turn) for kind, by_turn in parts.items()}


def _turns_in(total: Total) -> str:
    return f"{len(total.by_turn)} turn{'s' * (len(total.by_turn) != 1)}"


def _head_start(record: DuelRecord) -> str:
    """The lead in health at the start, without which the parts would not add up to the score."""
    yours, its = (fighter.health for fighter in record.frames[0].fighters)
    return f"The score began at {yours - its:+} points." if yours != its else ""


def _earned(record: DuelRecord, guesses: bool) -> Claim:
    if record.frame.reading.patterns:
        return _in_two_parts(
            record, lambda turn: turn.expected is not None, "she had a match", "she had none"
        )
    if guesses:
        is_right = partial(guessed_right, record.stage)
        return _in_two_parts(record, is_right, "she guessed your kind of move", "she did not")
    return _by_system(record)


def _in_two_parts(
    record: DuelRecord, condition: Callable[[Turn], bool], if_so: str, if_not: str
) -> Claim:
    """The player's score on the turns on which the condition held, and on the others."""
    parts = _score_by(record, condition)
    held, other = (parts.get(is_so, Total("score", {})) for is_so in (True, False))
    return Claim(
        f"You scored {held.value:+} on the {_turns_in(held)} when {if_so}, "
        f"and {other.value:+} on the {_turns_in(other)} when {if_not}.",
        held,
        other,
    )


def _by_system(record: DuelRecord) -> Claim:
    parts = _score_by(record, lambda turn: _plan_name(record, turn.system))
    each = [f"{part.value:+} in {_turns_in(part)} against {plan}" for plan, part in parts.items()]
    return Claim(f"You scored {listed(each)}.", *parts.values())
