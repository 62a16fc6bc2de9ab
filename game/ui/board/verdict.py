"""A finished board fight, summed up for the result screen."""

from collections.abc import Iterable
from dataclasses import replace

from game.board.records.turns import BoardRecord, Turn
from game.board.rules.structs import ALLY, FIRST_DEFENDED, FIRST_FOE, PLAYER
from game.core.records.claims import Claim, Total, joined
from game.ui.ally.verdict import ally_verdict, moment_of
from game.ui.fight.moments import Moment, weightiest
from game.ui.fight.view import Verdict

_SET_UPS = ("combo", "snare", "goad")  # As the causes of hits.


def ending(record: BoardRecord) -> str:
    last, friends = record.frame, record.stage.friends
    if (
        record.won
        and record.stage.goal != "clear"
        and any(u.number >= FIRST_FOE for u in last.units)
    ):
        is_escorted = record.stage.goal == "escort"
        return (
            f"The {friends[FIRST_DEFENDED].name.lower()} is safe."
            if is_escorted
            else "You held out."
        )
    if record.won:
        has_survivors = any(unit.number >= FIRST_FOE for unit in last.units)
        return "Their leader has fallen." if has_survivors else "The foes are beaten."
    if last.unit(PLAYER) is None:
        return "You fell."
    fallen = [friends[n].name for n in range(FIRST_DEFENDED, len(friends)) if not last.unit(n)]
    return f"The {fallen[0].lower()} fell." if fallen else "Time ran out."


def _combo_damage(record: BoardRecord, turns: Iterable[int]) -> Total:
    def dealt(turn: Turn) -> int:
        return sum(e.amount for e in turn.events if e.kind == "hit" and e.name in _SET_UPS)

    return Total("your combos", {number: dealt(record.turns[number - 1]) for number in turns})


def sum_up(record: BoardRecord) -> Verdict:
    dealt = _combo_damage(record, range(1, len(record.turns) + 1))
    earned = Claim(f"The combos that you finished dealt {dealt.value} damage.", dealt)
    less = "" if record.won else " less that of the foes left"
    reason = joined(ending(record), f"The score is your side's health{less}.")
    chart = "class", [frame.reading.belief for frame in record.frames]
    ally, combos = record.stage.friends[ALLY].name, sum(map(bool, dealt.by_turn.values()))
    return ally_verdict(record, ally, reason, combos, earned, chart)


def moments(record: BoardRecord) -> list[Moment]:
    """Where the ally's choice differed from the one that it would have made blind."""
    found, ally = [], record.stage.friends[ALLY].name
    for turn, frame in enumerate(record.frames[:-1], 1):
        dealt = _combo_damage(record, [turn])
        result = Claim(f"You then finished the combo, for {dealt.value} damage.", dealt)
        if moment := moment_of(frame, turn, ally, 1, result if dealt.value else Claim()):
            found.append(replace(moment, weight=moment.weight + dealt.value))
    return weightiest(found)
