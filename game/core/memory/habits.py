"""Habits: the sentences of the dossier, each made from counts of what the player did."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any

from ai.intervals import wilson
from game.core.records.claims import Claim, Counted
from game.storage.counts import AFTER, ALWAYS, OPENING, Counts

YES, NO = "yes", "no"  # The outcomes of a context that is a question.

_FEWEST = 2  # A habit must have been seen so many times.
_FEWEST_TO_TELL = 3  # A tell needs more, since it is the best of many contexts.
_ENOUGH = 8  # If its context has arisen fewer times than this, a habit is only a hunch.
_Z = 2.5  # The interval's width in standard errors. It is high, as many contexts are compared.
_OFTEN = 0.2  # A move is made often if its share of all moves is above this.
_LEAST_GAIN = 0.1  # How far the share of a tell or a temperament must be above the usual share.


class Heading(Enum):
    REACH = "What you reach for"
    OVERLOOK = "What you overlook"
    TEMPERAMENT = "Your temperament"
    TELL = "Your tells"


@dataclass(frozen=True)
class Habit:
    heading: Heading
    sentence: Claim  # Such as "After focus you volley: 6 times in 6."
    icon: str
    share: float
    margin: float  # How far the lower end of the share's Wilson interval is above the usual share.
    is_firm: bool  # If not, it is shown as a hunch.
    epithet: str = ""  # A word for a player with this temperament.


@dataclass(frozen=True)
class Evidence:
    """Finds habits in one mode's counts. A method gives None if they do not support its habit."""

    mode: str
    counts: Counts

    def cues(self, kind: str) -> Iterator[tuple[str, str]]:
        """The contexts of a kind, such as "after focus", each with its last word."""
        split = (context.partition(" ") for context in self.counts)
        return ((f"{kind} {cue}", cue) for first, _, cue in split if first == kind and cue)

    def share(self, context: str, outcome: str) -> float:
        row = self.counts.get(context, {})
        return row.get(outcome, 0) / (sum(row.values()) or 1)

    def habit(
        self,
        heading: Heading,
        words: str,
        context: str,
        outcome: str,
        usual: float,
        icon: str = "",
        epithet: str = "",
    ) -> Habit | None:
        """The habit, if the outcome follows the context more often than the `usual` share."""
        row = self.counts.get(context, {})
        fact = Counted(self.mode, context, outcome, row.get(outcome, 0), sum(row.values()))
        if fact.count < _FEWEST or (share := fact.count / fact.total) <= usual:
            return None
        margin = wilson(share, fact.total, _Z)[0] - usual
        sentence = Claim(f"{words}: {fact.count} times in {fact.total}.", fact)
        is_firm = fact.total >= _ENOUGH and margin > 0
        return Habit(heading, sentence, icon or outcome, share, margin, is_firm, epithet)

    def favourites(self, first: str, second: str) -> Iterator[Habit | None]:
        """The two commonest moves. `first` words a clear favourite, and `second` any other."""
        row = self.counts.get(ALWAYS, {})
        ranked = sorted(row, key=lambda move: (-row[move], move))
        for move in ranked[:2]:
            words, usual = (first, 0.0) if move == leader(row) else (second, _OFTEN)
            yield self.habit(Heading.REACH, words.format(move), ALWAYS, move, usual)

    def tell(self, words: str, context: str) -> Habit | None:
        """The commonest move in a context, if it is well above that move's share of all moves."""
        if not (move := leader(self.counts.get(context, {}))):
            return None
        usual = max(self.share(ALWAYS, move), 1 / 3)
        is_rare = self.counts[context][move] < _FEWEST_TO_TELL
        if is_rare or self.share(context, move) < usual + _LEAST_GAIN:
            return None
        return self.habit(Heading.TELL, words.format(move), context, move, usual)

    def sequences(self, opening: str, after: str) -> Iterator[Habit | None]:
        """Tells in the order of moves: the opening, and what follows each move.

        `after` has a placeholder for the earlier move, and one for the later.
        """
        yield self.tell(opening, OPENING)
        for context, move in self.cues(AFTER):
            yield self.tell(after.format(move, "{}"), context)

    def temperament(
        self, context: str, usual: float, icon: str, if_more: str, if_less: str
    ) -> Habit | None:
        """Whether a question's answer is yes clearly more, or less, often than `usual`.

        `if_more` and `if_less` are each an epithet, a full stop, and what the player does.
        """
        is_more = self.share(context, YES) > usual
        words, outcome, usual = (if_more, YES, usual) if is_more else (if_less, NO, 1 - usual)
        if self.share(context, outcome) < usual + _LEAST_GAIN:
            return None
        epithet = words.partition(".")[0]
        return self.habit(Heading.TEMPERAMENT, words, context, outcome, usual, icon, epithet)


def yes_if(is_so: object) -> str:
    return YES if is_so else NO


def best_first(habits: Iterable[Habit | None], heading: Heading) -> list[Habit]:
    """The habits under a heading, the best supported first. A move has at most one tell."""
    found = (each for each in habits if each and each.heading is heading)
    if heading is Heading.REACH:
        return list(found)
    best: dict[str, Habit] = {}
    for habit in sorted(found, key=lambda each: (not each.is_firm, -each.margin)):
        best.setdefault(habit.icon if heading is Heading.TELL else habit.sentence, habit)
    return list(best.values())


def leader(shares: Mapping[str, float]) -> str | None:
    """The name with the greatest share. There is none in a tie."""
    most = max(shares.values(), default=0)
    best = [name for name, share in shares.items() if share >= most - 1e-9]
    return best[0] if len(best) == 1 and most > 0 else None


def class_forecasts(
    scenario: Any, turns: Iterable[tuple[Mapping[str, float], str]]
) -> Iterator[tuple[bool, int]]:
    """Score each belief as a forecast of the class of the ability that followed it.

    It yields whether the likeliest class was right, and the number of classes.
    """
    for belief, action in turns:
        ability = scenario.abilities.get(action)
        if ability and ability.style and len(set(belief.values())) > 1:
            yield max(belief, key=belief.__getitem__) == ability.style, len(belief)
