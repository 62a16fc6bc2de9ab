"""A finished board fight, summed up for the result screen."""

from game.board.records.turns import BoardRecord, Turn
from game.board.rules.structs import ALLY, FIRST_DEFENDED, PLAYER
from game.ui.board.voice import knew_better
from game.ui.moments import Moment, weightiest
from game.ui.view import Verdict


def outcome(record: BoardRecord) -> str:
    return "Victory" if record.won else "Defeat"


def ending(record: BoardRecord) -> str:
    last, friends = record.frame, record.stage.friends
    if record.won:
        return "The foes are beaten."
    if last.unit(PLAYER) is None:
        return "You fell."
    fallen = [friends[n].name for n in range(FIRST_DEFENDED, len(friends)) if not last.unit(n)]
    return f"The {fallen[0].lower()} fell." if fallen else "Time ran out."


def _combo_damage(turn: Turn) -> int:
    return sum(
        event.amount for event in turn.events if (event.kind, event.name) == ("hit", "combo")
    )


def sum_up(record: BoardRecord) -> Verdict:
    ally, changed = record.stage.friends[ALLY].name, sum(map(knew_better, record.frames[:-1]))
    combos = list(filter(None, map(_combo_damage, record.turns)))
    facts = {
        "score": round(record.score),
        "turns": len(record.turns),
        "combos": len(combos),
        "moves changed for you": changed,
    }
    return Verdict(
        headline=outcome(record),
        happy=record.won,
        reason=f"{ending(record)} The score is your side's health less that of the foes left.",
        facts={name: str(value) for name, value in facts.items()},
        chart_title=f"How {ally} read your class (belief)",
        beliefs=[frame.reading.belief for frame in record.frames],
        earned=f"Knowing you changed {changed} of its {len(record.turns)} moves. The combos that "
        f"you finished dealt {sum(combos)} damage.",
    )


def moments(record: BoardRecord) -> list[Moment]:
    """Where the ally's choice differed from the one that it would have made blind."""
    found, ally = [], record.stage.friends[ALLY].name
    for played, (frame, turn) in enumerate(zip(record.frames, record.turns, strict=False)):
        if knew_better(frame):
            plan, dealt = frame.plan, _combo_damage(turn)
            gain = plan.values.get(plan.action, 0) - plan.values.get(plan.uninformed, 0)
            words = f"Knowing you, {ally} rated it {gain:.1f} points higher."
            words += f" You then finished the combo, for {dealt} damage." if dealt else ""
            headline = f"{plan.action}, not {plan.uninformed}"
            found.append(Moment(played + 1, played, headline, words, gain + dealt))
    return weightiest(found)
