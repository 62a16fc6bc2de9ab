"""What one run shows of its player: a named style, tells, predictability and their best turn."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.board.habits import EPITHETS
from game.board.mode import BOARD
from game.core.agent import Memory
from game.core.memory.habits import Habit, Heading, best_first, leader
from game.core.mode import AnyMode
from game.core.records.claims import Claim, FightStatistic
from game.duel.mode import DUEL as DUEL_MODE
from game.expedition.run import Run
from game.expedition.state import BestTurn, EncounterResult
from game.storage.counts import summed

TELLS = 3
_NOUNS = {"melee": "Brawler", "ranged": "Hunter", "healer": "Trickster"}
_ANY_NOUN = "Wanderer"
STYLES = {f"The {epithet} {noun}" for epithet in EPITHETS for noun in _NOUNS.values()}


@dataclass(frozen=True)
class Portrait:
    style: Claim  # Such as "The Loyal Hunter".
    temperament: Claim  # The habit that the style is named for.
    tells: list[tuple[str, Habit]]  # Each with the mode that it was seen in.
    predictable: float | None  # The share of forecasts that were right, if any was made.
    forecasts: Claim
    best_turn: Claim
    best: BestTurn | None


def portrait_of(run: Run) -> Portrait:
    on_boards, in_duels = (habits_in(run, mode) for mode in (BOARD, DUEL_MODE))
    temperaments = best_first(on_boards, Heading.TEMPERAMENT)
    temperaments.sort(key=lambda habit: -habit.margin)
    why = temperaments[0].sentence if temperaments else Claim()
    noun = _noun(run)
    name = f"The {temperaments[0].epithet} {noun}" if temperaments else f"The {noun}"
    tells = _tells(on_boards, in_duels, temperaments[1:])
    return Portrait(Claim(name, *why.facts, *noun.facts), why, tells, *_forecasts(run), *_best(run))


def habits_in(run: Run, mode: AnyMode) -> list[Habit | None]:
    counts = summed(each.counts for _, each in _rounds(run, mode))
    return list(mode.habits(counts, Memory()))


def _rounds(run: Run, mode: AnyMode) -> list[tuple[int, EncounterResult]]:
    stages = enumerate(run.state.rounds)
    return [(n, each) for n, each in stages if each.is_duel == (mode is DUEL_MODE)]


def _noun(run: Run) -> Claim:
    """The noun in the style's name, from the class of the weapons that they carried longest."""
    boards, turns = _rounds(run, BOARD), dict[str, float]()
    for _, each in boards:
        turns[each.strong or ""] = turns.get(each.strong or "", 0) + each.turns
    style = leader(turns) or ""
    facts = (
        FightStatistic("wielded", style, each.turns, n)
        for n, each in boards
        if each.strong == style
    )
    return Claim(_NOUNS.get(style, _ANY_NOUN), *facts)


def _tells(
    on_boards: Sequence[Habit | None], in_duels: Sequence[Habit | None], others: Sequence[Habit]
) -> list[tuple[str, Habit]]:
    """The best tells from the boards and from the duels. Other habits fill any gaps."""
    board, duel = (
        [(mode.name, habit) for habit in best_first(habits, Heading.TELL)]
        for mode, habits in ((BOARD, on_boards), (DUEL_MODE, in_duels))
    )
    rest = sorted(board[1:] + duel[1:], key=lambda pair: -pair[1].margin)
    duel = duel or [(DUEL_MODE.name, each) for each in best_first(in_duels, Heading.TEMPERAMENT)]
    spare = [*others, *best_first(on_boards, Heading.REACH)]
    return [*board[:1], *duel[:1], *rest, *((BOARD.name, habit) for habit in spare)][:TELLS]


def _forecasts(run: Run) -> tuple[float | None, Claim]:
    kept = [(n, each.forecasts) for n, each in enumerate(run.state.rounds) if each.forecasts]
    facts = [FightStatistic(key, "", value, n) for n, each in kept for key, value in each]
    right, made, by_chance = (
        sum(fact.value for fact in facts if fact.what == key)
        for key in ("right", "made", "by_chance")
    )
    if not made:
        return None, Claim("Nobody made a forecast.")
    words = f"{right} of {made} guesses at your next move were right."
    return right / made, Claim(f"{words} Chance would get {by_chance:.0f}.", *facts)


def _best(run: Run) -> tuple[Claim, BestTurn | None]:
    turns = [(n, each, each.best_turn) for n, each in _rounds(run, BOARD) if each.best_turn]
    if not turns:
        return Claim("No foe fell."), None
    stage, result, best = max(turns, key=lambda each: each[2].rank)
    deed = " and ".join(best.abilities) or "a step"
    foes = f"{best.kills} foe{'s' * (best.kills > 1)}"
    words = f"{run.course.title_of(result.encounter)}, turn {best.turn}: with {deed}, {foes} fell"
    words += ", and a set-up was sprung." if best.sprung else "."
    fact = FightStatistic("best turn", " ".join(best.abilities), best.turn, stage)
    return Claim(words, fact), best
