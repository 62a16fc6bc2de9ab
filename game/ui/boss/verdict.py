"""A finished boss fight, summed up for the result screen."""

from collections.abc import Sequence

from game.boss.turns import Combo, Frame, Stage, Turn
from game.ui.boss.cast import ALLY, BOSS, PLAYER
from game.ui.boss.overlay import knew_better
from game.ui.look import Verdict


def sum_up(
    stage: Stage, frames: Sequence[Frame], turns: Sequence[Turn], won: bool, score: float
) -> Verdict:
    boss, last = stage.units[BOSS].name, frames[-1]
    if won:
        reason = f"{boss} has fallen."
    else:
        cause = "Time ran out" if last.units[PLAYER].health else "You fell"
        reason = f"{cause}. {boss} had {last.units[BOSS].health} health left."
    facts = {
        "score": round(score),
        "turns": len(turns),
        "combos": sum(isinstance(event, Combo) for turn in turns for event in turn.events),
        "moves changed for you": sum(knew_better(frame.plan) for frame in frames[:-1]),
    }
    return Verdict(
        headline="Victory" if won else "Defeat",
        happy=won,
        reason=reason,
        facts={name: str(value) for name, value in facts.items()},
        chart_title=f"How {stage.units[ALLY].name} read your style (belief)",
        beliefs=[frame.reading.belief for frame in frames],
    )
