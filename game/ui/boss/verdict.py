"""A finished boss fight, summed up for the result screen."""

from collections.abc import Iterator, Sequence

from game.boss.records.turns import BossRecord, Combo, Enraged, Fell, Hit, Stage, Turn
from game.ui.boss.cast import ALLY, BOSS, PLAYER, briefly
from game.ui.boss.voice import knew_better
from game.ui.view import Remark, Verdict


def sum_up(record: BossRecord, remarks: Sequence[Remark]) -> Verdict:
    stage, last = briefly(record.stage), record.frame
    ally, boss = stage.units[ALLY].name, stage.units[BOSS].name
    if record.won:
        reason = f"{boss} has fallen."
    else:
        cause = "Time ran out" if last.units[PLAYER].health else "You fell"
        reason = f"{cause}. {boss} had {last.units[BOSS].health} health left."
    finishers = [hit for turn in record.turns for hit in _finishers(turn)]
    changed = sum(knew_better(frame) for frame in record.frames[:-1])
    facts = {
        "score": round(record.score),
        "turns": len(record.turns),
        "combos": len(finishers),
        "moves changed for you": changed,
    }
    yours, its = (sum(h.amount for h in finishers if h.actor == hero) for hero in (PLAYER, ALLY))
    notes = [(remark.turn, f"{ally} {remark.note}") for remark in remarks]
    return Verdict(
        headline="Victory" if record.won else "Defeat",
        happy=record.won,
        reason=reason,
        facts={name: str(value) for name, value in facts.items()},
        chart_title=f"How {ally} read your style (belief)",
        beliefs=[frame.reading.belief for frame in record.frames],
        earned=f"Knowing you changed {changed} of its {len(record.turns)} moves. The combos that "
        f"you finished dealt {yours} damage, and those that {ally} finished dealt {its}.",
        turning_points=sorted([*notes, *_upsets(stage, record.turns)]),
    )


def _finishers(turn: Turn) -> Iterator[Hit]:
    """A combo's damage is the next hit after it."""
    pending = False
    for event in turn.events:
        if pending and isinstance(event, Hit):
            yield event
        pending = isinstance(event, Combo) or (pending and not isinstance(event, Hit))


def _upsets(stage: Stage, turns: Sequence[Turn]) -> Iterator[tuple[int, str]]:
    for number, turn in enumerate(turns, 1):
        for event in turn.events:
            match event:
                case Enraged(phase):
                    yield number, f"{stage.units[BOSS].name} turned {phase}"
                case Fell(unit) if unit <= BOSS:
                    yield number, f"{stage.units[unit].name} fell"
