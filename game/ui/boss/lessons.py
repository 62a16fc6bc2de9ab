"""The steps of the boss fight's teaching fight."""

from collections.abc import Sequence

from game.boss.records.turns import Combo, Hit, Struck, Turn
from game.ui.boss.cast import BOSS, PLAYER
from game.ui.geometry import ACTIONS, OVERLAY
from game.ui.geometry import OPEN_STAGE as FIELD
from game.ui.look import Lesson


def _walked(turns: Sequence[Turn]) -> bool:
    return turns[-1].player_action == "walk"


def _landed_a_hit(turns: Sequence[Turn]) -> bool:
    return any(isinstance(event, Hit) and event.actor == PLAYER for event in turns[-1].events)


def _dodged(turns: Sequence[Turn]) -> bool:
    events = turns[-1].events
    was_hit = any(isinstance(e, Hit) and (e.actor, e.target) == (BOSS, PLAYER) for e in events)
    return any(isinstance(event, Struck) for event in events) and not was_hit


def _finished_a_combo(turns: Sequence[Turn]) -> bool:
    return any(isinstance(event, Combo) and event.actor == PLAYER for event in turns[-1].events)


def _changed_its_mind(turns: Sequence[Turn]) -> bool:
    first, last = turns[0].after.reading.belief, turns[-1].after.reading.belief
    return max(first, key=first.__getitem__) != max(last, key=last.__getitem__)


LESSONS = (
    Lesson("Take a step: press an arrow, or click the floor.", FIELD, _walked),
    Lesson(
        "Point at an ability to see its reach. Click it, or press its key, to attack.",
        ACTIONS,
        _landed_a_hit,
    ),
    Lesson(
        "Keep attacking. When red hatching appears under you, step off it or evade.",
        FIELD,
        _dodged,
    ),
    Lesson(
        "Your ally sets up combos for you. When an ability shows !!, use it.",
        ACTIONS,
        _finished_a_combo,
        8,
    ),
    Lesson(
        "On the right is how it reads you. Swap blade for fire, or fire for blade, and watch.",
        OVERLAY,
        _changed_its_mind,
        10,
    ),
)
