"""A finished boss fight, summed up for the result screen."""

from collections.abc import Iterator, Sequence

from game.boss.records.turns import BossRecord, Combo, Hit, Marked, Turn
from game.ui.boss.cast import ALLY, BOSS, PLAYER, briefly
from game.ui.boss.voice import knew_better
from game.ui.moments import Moment, weightiest
from game.ui.view import Verdict

_COMBO_TURNS = 3  # How long after a set-up its finisher is looked for.


def foe(record: BossRecord) -> str:
    return briefly(record.stage).units[BOSS].name


def outcome(record: BossRecord) -> str:
    return "Victory" if record.won else "Defeat"


def sum_up(record: BossRecord) -> Verdict:
    last, ally = record.frame, briefly(record.stage).units[ALLY].name
    ending = "Time ran out" if last.units[PLAYER].health else "You fell"
    ending = f"{foe(record)} has fallen" if record.won else ending
    heroes, score = last.units[PLAYER].health + last.units[ALLY].health, round(record.score)
    finishers = [hit for turn in record.turns for _, hit in _finishers(turn)]
    changed = sum(knew_better(frame) for frame in record.frames[:-1])
    facts = {
        "score": score,
        "turns": len(record.turns),
        "combos": len(finishers),
        "moves changed for you": changed,
    }
    yours, its = (sum(h.amount for h in finishers if h.actor == hero) for hero in (PLAYER, ALLY))
    return Verdict(
        headline=outcome(record),
        happy=record.won,
        reason=f"{ending}. The score is your side's health ({heroes}) less the foes' "
        f"({heroes - score}).",
        facts={name: str(value) for name, value in facts.items()},
        chart_title=f"How {ally} read your style (belief)",
        beliefs=[frame.reading.belief for frame in record.frames],
        earned=f"Knowing you changed {changed} of its {len(record.turns)} moves. The combos that "
        f"you finished dealt {yours} damage, and those that {ally} finished dealt {its}.",
    )


def moments(record: BossRecord) -> list[Moment]:
    """Where the ally valued its move furthest above the one that it would have made blind."""
    found, ally = [], briefly(record.stage).units[ALLY].name
    for played, frame in enumerate(record.frames[:-1]):
        plan = frame.plan
        if not knew_better(frame) or plan.explored or plan.must_walk:
            continue
        gain = 0.0
        if {plan.action, plan.uninformed} <= plan.values.keys():
            gain = plan.values[plan.action] - plan.values[plan.uninformed]
        words = f"Knowing you, {ally} rated it {gain:.0f} points higher."
        if gain < 1.5:  # The paper's ally picks by its sets, and not by value alone.
            words = f"Knowing you changed {ally}'s choice."
        words += _what_came_of_it(record.turns[played : played + 1 + _COMBO_TURNS])
        headline = f"{plan.action}, not {plan.uninformed}"
        found.append(Moment(played + 1, played, headline, words, gain))
    return weightiest(found)


def _what_came_of_it(turns: Sequence[Turn]) -> str:
    """Of a set-up that the ally made in the first of these turns. The player acts before it."""
    marks = {
        (e.target, e.status) for e in turns[0].events if isinstance(e, Marked) and e.actor == ALLY
    }
    for turn in turns[1:]:
        for combo, hit in _finishers(turn):
            if (combo.target, combo.status) in marks:
                who = "You" if combo.actor == PLAYER else "It"
                return f" {who} then finished the combo, for {hit.amount} damage."
        marks -= {(e.target, e.status) for e in turn.events if isinstance(e, Marked)}
    return ""


def _finishers(turn: Turn) -> Iterator[tuple[Combo, Hit]]:
    """A combo's damage is the next hit after it."""
    pending = None
    for event in turn.events:
        if isinstance(event, Combo):
            pending = event
        elif pending and isinstance(event, Hit):
            yield pending, event
            pending = None
