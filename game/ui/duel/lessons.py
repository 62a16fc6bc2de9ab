"""The steps of the duel's teaching fight. Each ends only when what it tells of has happened."""

from collections.abc import Sequence
from functools import partial

from game.duel.model import EQUILIBRIUM
from game.duel.records.turns import DuelRecord, Turn
from game.ui.drawing.geometry import ACTIONS, OVERLAY
from game.ui.duel.exchange import Judgement, guessed_right, judge
from game.ui.fight.teacher import Lesson

_FIRST_CARDS = ("strike", "shoot", "guard")


def _played(action: str, turns: Sequence[Turn]) -> bool:
    return turns[-1].player_action == action


def _was(judgement: Judgement, record: DuelRecord) -> bool:
    return judge(record.stage, record.turns[-1]) is judgement


def _baiting(bait: str, record: DuelRecord) -> str:
    """Words for when the rival did not act on the bait last turn."""
    turn = record.turns[-1] if record.turns else None
    is_taken = turn and turn.system != EQUILIBRIUM and guessed_right(record.stage, turn)
    if is_taken and _played(bait, record.turns):
        return ""
    return f"Not this time: she varies her answers. To bait her again, {bait}."


def _being_read(words: str, habit: str) -> Lesson:
    is_read = partial(_was, Judgement.READ)
    return Lesson(words, OVERLAY, partial(_played, habit), None, is_read, cards=_FIRST_CARDS)


def _fooling(words: str, bait: str, switch: str) -> Lesson:
    is_fooled, cue = partial(_was, Judgement.FOOLED), partial(_baiting, bait)
    return Lesson(words, ACTIONS, partial(_played, switch), None, is_fooled, cue, _FIRST_CARDS)


LESSONS = (
    Lesson(
        "You both choose in secret. Click strike, or press its key.",
        ACTIONS,
        partial(_played, "strike"),
        cards=_FIRST_CARDS,
    ),
    _being_read("On the right, watch her learn your habit. Again: strike.", "strike"),
    _fooling(
        "She expects your blade. Blocking a blade stops no arrow, so shoot.", "strike", "shoot"
    ),
    _being_read("You fooled her! Now see how long she takes to catch on. Again: shoot.", "shoot"),
    _fooling(
        "She meets your arrows with her blade now. Stay a step ahead: guard.", "shoot", "guard"
    ),
    Lesson(
        "Here are all your cards. Point at one, to see what it beats and loses to.",
        ACTIONS,
        lambda turns: turns[-1].player_action not in _FIRST_CARDS,
        3,
    ),
)
