"""A finished duel, summed up for the result screen."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from game.duel.model import EQUILIBRIUM
from game.duel.records.turns import DuelRecord, Frame
from game.ui.duel.cast import PLAYER, RIVAL, briefly
from game.ui.duel.overlay import history
from game.ui.duel.voice import was_fooled
from game.ui.view import Remark, Verdict


def sum_up(record: DuelRecord, remarks: Sequence[Remark]) -> Verdict:
    stage, turns, rival = record.stage, record.turns, briefly(record.stage).names[RIVAL]
    yours, its = (fighter.health for fighter in record.frame.fighters)
    # Every duel ends with an alert, which says nothing of how it went.
    facts = {"turns": len(turns), "alerts": sum(turn.alert is not None for turn in turns[:-1])}
    reading, guesses = record.frame.reading, any(turn.expected for turn in turns)
    if reading.trust is None:
        facts["changes of plan"] = sum(turn.system != turn.after.reading.system for turn in turns)
    else:
        facts["turns it played safe"] = sum(turn.system == EQUILIBRIUM for turn in turns)
    charted = "belief" if reading.belief else "matches" if reading.matches else "features"
    if guesses:
        facts["times you fooled it"] = sum(was_fooled(stage, turn) for turn in turns)
    gains = [_lead(after) - _lead(before) for before, after in pairwise(record.frames)]
    notes = [(remark.turn, f"{rival} {remark.note}") for remark in remarks]
    if (best := min(gains)) < 0:
        number = gains.index(best)
        notes.append((number + 1, f"Your best turn: {turns[number].player_action}, {-best} gained"))
    return Verdict(
        headline="Defeat" if record.won else "Victory" if record.score else "Draw",
        happy=record.score < 0,
        reason=f"You ended with {yours} health, and {rival} with {its}.",
        facts={name: str(value) for name, value in facts.items()},
        chart_title=f"How {rival} read you ({charted})",
        beliefs=history(record.frames),
        earned=_by_guess(record, gains) if guesses else _by_system(record, gains),
        turning_points=sorted(notes),
    )


def _lead(frame: Frame) -> int:
    return frame.fighters[RIVAL].health - frame.fighters[PLAYER].health


def _by_guess(record: DuelRecord, gains: Sequence[int]) -> str:
    fooled = [was_fooled(record.stage, turn) for turn in record.turns]
    lost = sum(gain for gain, wrong in zip(gains, fooled, strict=True) if wrong)
    return (
        f"When it guessed right ({fooled.count(False)} turns), it came out {sum(gains) - lost:+} "
        f"health on you. When you fooled it ({fooled.count(True)} turns), {lost:+}."
    )


def _by_system(record: DuelRecord, gains: Sequence[int]) -> str:
    spells: dict[str, list[int]] = {}
    for turn, gain in zip(record.turns, gains, strict=True):
        spells.setdefault(turn.system, []).append(gain)
    rates = ", ".join(f"{fmean(own):+.0f} with {system}" for system, own in spells.items())
    return f"The health that it gained on you in an average turn: {rates}."
