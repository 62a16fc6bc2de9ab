"""The short duel's lesson. It is given during a real duel, so its advice follows the cards."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from game.duel.records.turns import DuelRecord
from game.ui.duel.exchange import card_of, cards_of, class_of, listed, rival_result
from game.ui.duel.legend import class_cycle
from game.ui.duel.view import DuelView
from game.ui.fight.teacher import CALLOUT, Guide, Lesson
from game.ui.input import keys
from game.ui.input.intents import Slot

_guide = partial(Guide, callout=CALLOUT._replace(y=330))  # On the floor, clear of the legend.


def _usable(record: DuelRecord, cards: Sequence[str]) -> list[str]:
    """Those of these cards that can be played now, with the most damaging first."""
    options = record.frame.options
    return sorted((c for c in cards if not options[c].refusal), key=lambda c: -options[c].damage)


def _play(record: DuelRecord, card: str, say: str, why: str = "") -> Guide:
    slot = Slot([each.name for each in record.stage.actions].index(card))
    return _guide(f"Play {card}{why}: click it, or press {keys.label(slot)}.", say, slot)


def _beaters(record: DuelRecord, answer: str) -> list[str]:
    return _usable(record, card_of(record.stage, answer).beaten_by)


def _cards(view: DuelView) -> Guide:
    record, say = view.record, "You both pick at once."
    if order := class_cycle(record.stage):
        beats = [f"{a} beats {b}" for a, b in pairwise([*order, order[0]])]
        say += f" {listed(beats).capitalize()}."
    if (answer := record.frame.reading.answer) and (cards := _beaters(record, answer)):
        return _play(record, cards[0], say, f", as she will most likely {answer}")
    return _repeat(record, say)


def _repeat(record: DuelRecord, say: str) -> Guide:
    """Advise the class that she has seen most of lately, since that is the quickest bait."""
    stage, reading = record.stage, record.frame.reading
    seen = max(reading.known, key=reading.known.__getitem__, default=stage.styles[0])
    style = class_of(stage, record.turns[-1].player_action) if record.turns else seen
    cards = _usable(record, cards_of(stage, style))
    cards.sort(key=lambda card: card_of(stage, card).energy < 0)  # Energy is for the pay-off.
    return _play(record, cards[0], say) if cards else _guide("Play any card.", say)


def _bait(view: DuelView) -> Guide:
    record, reading = view.record, view.record.frame.reading
    if not (reading.answer and (cards := _beaters(record, reading.answer))):
        say = "She watches your last three cards. Feed her a habit, on purpose."
        if len(record.turns) == 1 and _has_switched(record) and rival_result(record.turns[-1]) > 0:
            say = "Bad luck: she sometimes mixes it up. Now feed her a habit, three cards long."
        return _repeat(record, say)
    say = f"She expects {reading.expected}, so she will most likely {reading.answer}."
    if card_of(record.stage, cards[0]).energy < 0:
        say += " Spend your energy, for a big hit."
    return _play(record, cards[0], say, ", which beats that")


def _last_word(view: DuelView) -> Guide:
    has_won = rival_result(view.record.turns[-1]) < 0
    say = "It worked!" if has_won else "She does not always play the answer that she shows."
    say += " Weak cards gain energy, and strong ones spend it."
    return _guide("Now bait her again, your own way. A trick works only once.", say)


def _has_switched(record: DuelRecord) -> bool:
    """Whether the last card was one that beats the answer that she showed."""
    answer, turn = record.frames[-2].reading.answer, record.turns[-1]
    return bool(answer and turn.player_action in card_of(record.stage, answer).beaten_by)


OPEN_LESSONS = (
    Lesson(guide=_cards, patience=1),
    Lesson(guide=_bait, is_so=_has_switched),
    Lesson(guide=_last_word, patience=1),
)
