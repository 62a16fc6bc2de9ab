"""The short duel's lesson. It is given during a real duel, so its advice follows the cards."""

from collections.abc import Sequence
from functools import partial

from game.duel.records.turns import DuelRecord
from game.ui.duel.exchange import card_of, cards_of, class_of, edge, listed
from game.ui.duel.legend import ring
from game.ui.duel.view import DuelView
from game.ui.fight.teacher import CALLOUT, Guide, Lesson
from game.ui.input import keys
from game.ui.input.intents import Slot

_guide = partial(Guide, callout=CALLOUT._replace(y=330))  # On the floor, clear of the legend.


def _usable(record: DuelRecord, cards: Sequence[str]) -> list[str]:
    """The hardest hitting first."""
    options = record.frame.options
    return sorted((c for c in cards if not options[c].refusal), key=lambda c: -options[c].damage)


def _play(record: DuelRecord, card: str, say: str, why: str = "") -> Guide:
    slot = Slot([each.name for each in record.stage.actions].index(card))
    return _guide(f"Play {card}{why}: click it, or press {keys.label(slot)}.", say, slot)


def _beaters(record: DuelRecord, answer: str) -> list[str]:
    hers = card_of(record.stage, answer)
    return _usable(record, [card for card in hers.beaten_by if card not in hers.cancels])


def _cards(view: DuelView) -> Guide:
    record, stage = view.record, view.record.stage
    order = ring(stage)
    beats = (f"{a} beats {b}" for a, b in zip(order, [*order[1:], *order[:1]], strict=True))
    say = (
        f"You both pick at once. {listed(list(beats)).capitalize()}."
        if order
        else "You both pick at once."
    )
    if (answer := record.frame.reading.answer) and (cards := _beaters(record, answer)):
        return _play(record, cards[0], say, f", as she will most likely {answer}")
    return _repeat(record, say)


def _repeat(record: DuelRecord, say: str) -> Guide:
    """The class that she has seen most of lately is the quickest bait."""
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
        if len(record.turns) == 1 and _has_switched(record) and edge(record.turns[-1]) > 0:
            say = "Bad luck: she sometimes mixes it up. Now feed her a habit, three cards long."
        return _repeat(record, say)
    say = f"She expects {reading.expected}, so she will most likely {reading.answer}."
    is_spending = card_of(record.stage, cards[0]).energy < 0
    say += " Spend your energy, for a big hit." * is_spending
    return _play(record, cards[0], say, ", which beats that")


def _last_word(view: DuelView) -> Guide:
    say = (
        "It worked!"
        if edge(view.record.turns[-1]) < 0
        else "She does not always play the answer that she shows."
    )
    say += " Weak cards gain energy, and strong ones spend it."
    return _guide("Now bait her again, your own way. A trick works only once.", say)


def _has_switched(record: DuelRecord) -> bool:
    """Whether the last card was one that beats the answer that she showed."""
    answer, turn = record.frames[-2].reading.answer, record.turns[-1]
    hers = card_of(record.stage, answer) if answer else None
    return bool(hers and turn.player_action in set(hers.beaten_by) - set(hers.cancels))


OPEN_LESSONS = (
    Lesson(guide=_cards, patience=1),
    Lesson(guide=_bait, is_so=_has_switched),
    Lesson(guide=_last_word, patience=1),
)
