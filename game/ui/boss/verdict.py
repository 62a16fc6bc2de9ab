"""A finished boss fight, summed up for the result screen."""

from collections.abc import Iterator

from game.boss.records.turns import BossRecord, Combo, Hit, Marked, Turn
from game.core.records.claims import Claim, Total
from game.ui.ally.verdict import ally_verdict, moment_of
from game.ui.ally.voice import change_of
from game.ui.boss.account import class_shares
from game.ui.boss.cast import ALLY, BOSS, PLAYER, with_short_names
from game.ui.fight.moments import Moment, weightiest
from game.ui.fight.view import Verdict

_COMBO_TURNS = 3  # How long after a set-up its finisher is looked for.


def foe(record: BossRecord) -> str:
    return with_short_names(record.stage).units[BOSS].name


def sum_up(record: BossRecord) -> Verdict:
    last, ally = record.frame, with_short_names(record.stage).units[ALLY].name
    ending = "Time ran out" if last.units[PLAYER].health else "You fell"
    ending = f"{foe(record)} has fallen" if record.won else ending
    heroes, score = last.units[PLAYER].health + last.units[ALLY].health, round(record.score)
    combos = sum(1 for turn in record.turns for _ in _finishers(turn))
    yours, its = _combo_damage(record, PLAYER), _combo_damage(record, ALLY)
    earned = Claim(
        f"The combos that you finished dealt {yours.value} damage, and those that {ally} finished "
        f"dealt {its.value}.",
        yours,
        its,
    )
    beliefs = [frame.reading.belief for frame in record.frames]
    if record.frame.reading.use == "favourite":  # Its belief plays no part in its choices.
        beliefs = [class_shares(record.stage, frame) for frame in record.frames]
    less = f"your side's health ({heroes}) less the foes' ({heroes - score})"
    reason = Claim(f"{ending}. The score is {less}.")
    return ally_verdict(record, ally, reason, combos, earned, ("style", beliefs))


def moments(record: BossRecord) -> list[Moment]:
    """The turns on which the ally valued its move furthest above its blind choice."""
    ally = with_short_names(record.stage).units[ALLY].name
    found = (
        moment_of(frame, turn, ally, 0, _what_came_of_it(record, turn))
        for turn, frame in enumerate(record.frames[:-1], 1)
        if change_of(frame) and not frame.plan.must_walk
    )
    return weightiest(filter(None, found))


def _combo_damage(record: BossRecord, hero: int) -> Total:
    amounts = (sum(h.amount for _, h in _finishers(t) if h.actor == hero) for t in record.turns)
    return Total("your combos" if hero == PLAYER else "its combos", dict(enumerate(amounts, 1)))


def _what_came_of_it(record: BossRecord, made_on: int) -> Claim:
    """Who finished the set-up that the ally made on that turn, if anyone did.

    The player acts before the ally, so the search starts with the next turn.
    """
    turns = record.turns[made_on - 1 : made_on + _COMBO_TURNS]
    marks = {
        (e.target, e.status) for e in turns[0].events if isinstance(e, Marked) and e.actor == ALLY
    }
    for number, turn in enumerate(turns[1:], made_on + 1):
        for combo, hit in _finishers(turn):
            if (combo.target, combo.status) in marks:
                ally = with_short_names(record.stage).units[ALLY].name
                is_yours = combo.actor == PLAYER
                who = "You" if is_yours else ally
                dealt = Total("your combo" if is_yours else "its combo", {number: hit.amount})
                return Claim(f"{who} then finished the combo, for {dealt.value} damage.", dealt)
        marks -= {(e.target, e.status) for e in turn.events if isinstance(e, Marked)}
    return Claim()


def _finishers(turn: Turn) -> Iterator[tuple[Combo, Hit]]:
    """Each combo of the turn, with the hit that dealt its damage, which is the next after it."""
    pending = None
    for event in turn.events:
        if isinstance(event, Combo):
            pending = event
        elif pending and isinstance(event, Hit):
            yield pending, event
            pending = None
