"""What came of one turn, judged from the rival's forecast, its reply and the outcome."""

from collections.abc import Mapping, Sequence
from enum import Enum

from game.duel.model import EQUILIBRIUM
from game.duel.records.turns import ActionCard, Stage, Turn


class Judgement(Enum):
    """How a turn went for the rival's forecast, in the words that the screen gives it."""

    READ = "She read you"
    FORESEEN = "She saw that coming, but won no health by it"
    OVERCOME = "She saw that coming, but you came out ahead"
    FOOLED = "You fooled her!"
    MISSED = "She guessed wrong"
    LUCKY = "She guessed wrong, but came out ahead"
    RIGHT_UNUSED = "She guessed right, but did not act on it"
    WRONG_UNUSED = "She guessed wrong, but did not act on it"
    # The rest are for a turn on which she made no forecast.
    LOST = "She won the exchange"
    WON = "You won the exchange"
    EVEN = "An even exchange"


def listed(names: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(names[:-1])} {joint} {names[-1]}" if names[1:] else "".join(names)


def card_of(stage: Stage, action: str) -> ActionCard:
    return next(card for card in stage.actions if card.name == action)


def class_of(stage: Stage, action: str) -> str:
    return card_of(stage, action).style


def cards_of(stage: Stage, style: str) -> list[str]:
    return [card.name for card in stage.actions if card.style == style]


def victims(stage: Stage, action: str) -> list[str]:
    """The actions that this one stops."""
    return [card.name for card in stage.actions if action in card.beaten_by]


def likeliest(chances: Mapping[str, float]) -> str:
    return max(chances, key=chances.__getitem__)


def expected_class(stage: Stage, turn: Turn) -> str | None:
    """The class of the likeliest move, or the class itself if the rival forecast no more."""
    return class_of(stage, likeliest(turn.forecast)) if turn.forecast else turn.expected


def guessed_right(stage: Stage, turn: Turn) -> bool:
    """Moves of one class are stopped by the same answers, so the class is enough."""
    return expected_class(stage, turn) == class_of(stage, turn.player_action)


def rival_gain(turn: Turn) -> int:
    """What the two moves did to the rival's lead. Drains are left out: no guess changes them."""
    yours, its = turn.deeds
    return its.dealt + its.healed - yours.dealt - yours.healed


def rival_result(turn: Turn) -> int:
    """1 if the rival won the exchange, -1 if the player did, and otherwise 0."""
    yours, its = turn.deeds
    lead = rival_gain(turn) or bool(yours.stopped) - bool(its.stopped)
    return (lead > 0) - (lead < 0)


def judge(stage: Stage, turn: Turn) -> Judgement:
    result = rival_result(turn)
    if expected_class(stage, turn) is None:
        return {1: Judgement.LOST, 0: Judgement.EVEN, -1: Judgement.WON}[result]
    is_right = guessed_right(stage, turn)
    if turn.system == EQUILIBRIUM:
        return Judgement.RIGHT_UNUSED if is_right else Judgement.WRONG_UNUSED
    if is_right:
        return {1: Judgement.READ, 0: Judgement.FORESEEN, -1: Judgement.OVERCOME}[result]
    if result > 0:
        return Judgement.LUCKY
    # Her likeliest move may be of one class, while her chances add up to more for another.
    was_surprised = turn.expected != class_of(stage, turn.player_action)
    return Judgement.FOOLED if result < 0 and was_surprised else Judgement.MISSED
