"""The steps of the duel's teaching fight."""

from collections.abc import Sequence

from game.duel.records.turns import Turn
from game.ui.duel.layout import CARDS, GUESS
from game.ui.geometry import OVERLAY
from game.ui.look import Lesson


def _struck(turns: Sequence[Turn]) -> bool:
    return turns[-1].player_action == "strike"


def _was_read(turns: Sequence[Turn]) -> bool:
    return len(turns) >= 3 and turns[-1].expected == "physical"


def _shot(turns: Sequence[Turn]) -> bool:
    return turns[-1].player_action in ("shoot", "volley")


def _expected_a_shot(turns: Sequence[Turn]) -> bool:
    return turns[-1].expected == "ranged"


def _guarded(turns: Sequence[Turn]) -> bool:
    return turns[-1].player_action == "guard"


LESSONS = (
    Lesson("You both choose in secret. Click strike, or press its key.", CARDS, _struck),
    Lesson("Strike a few more times, and see what your rival comes to expect.", GUESS, _was_read),
    Lesson("It expects your blade now. A guard cannot stop a shot, so shoot.", CARDS, _shot),
    Lesson(
        "On the right is how it reads you. Keep shooting until it expects that.",
        OVERLAY,
        _expected_a_shot,
        8,
    ),
    Lesson(
        "A blade stops a shot, and a guard stops a blade. Guard, to stay ahead.", CARDS, _guarded
    ),
)
