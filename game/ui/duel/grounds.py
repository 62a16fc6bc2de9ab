"""Why the rival expected a move, with the evidence for it."""

from game.core.records.claims import Claim, Remembered, played, strongest
from game.duel.agents.forecasts import START, context_names
from game.duel.records.turns import DuelRecord, Plan
from game.ui.duel.exchange import class_of, listed
from game.ui.duel.profiles import a_profile, best_match

_RECENT = 8  # Turns.
_LONGEST_HABIT = 10  # Turns. An easier rival has given a habit up by then.


def grounds(record: DuelRecord, turn: int, plan: Plan, move: str) -> Claim:
    """For its forecast of this move on that turn."""
    stage, frame = record.stage, record.frames[turn - 1]
    if plan.basis == "habit":
        style = class_of(stage, move)
        moves = (card.name for card in stage.actions if card.style == style)
        uses = played(record, moves, range(turn - _LONGEST_HABIT, turn))
        words = f"You made {style} moves on {uses.count} recent turns, and I still count on that."
        return Claim(words, uses)
    if plan.basis == "profile" and (match := best_match(frame)):
        return Claim(f"It suits {a_profile(stage, match.name)}, your nearest style.", match)
    if plan.basis == "counter" and (fit := strongest(frame, "counters")):
        return Claim("My stand-in for you, fitted to earlier duels, would do that here.", fit)
    if plan.basis == "answer":
        return Claim("It would do well against my recent moves.")
    if plan.basis == "always" or ":" in plan.basis:
        return _counted(record, turn, plan, move)
    return Claim("Any good fighter might do that here.")


def _counted(record: DuelRecord, turn: int, plan: Plan, move: str) -> Claim:
    cue, when = plan.basis, _when(plan.basis)
    among = [number for number in range(1, turn) if cue in _contexts_on(record, number)]
    for turns in among[-_RECENT:], among:
        if (uses := played(record, [move], turns, cue)).turns:
            recent = "recent " * (len(turns) < len(among))
            return Claim(f"You used it on {uses.count} {recent}turns{when}.", uses)
    if plan.count:
        return Claim(f"You used it in an earlier duel{when}.", Remembered(move, cue, plan.count))
    return Claim()


def _contexts_on(record: DuelRecord, turn: int) -> list[str]:
    earlier, frame = record.turns[: turn - 1], record.frames[turn - 1]
    moves = [START, *(each.player_action for each in earlier)]
    own = earlier[-1].deeds[1].action if earlier else START
    distance = record.stage.distances[frame.distance]
    return context_names(moves, own, distance, frame.fighters[0].statuses)


def _when(context: str) -> str:
    """As words that end a sentence."""
    kind, _, cue = context.partition(": ")
    names = cue.split()
    if names[-1:] == [START]:
        return ", as your opening"
    if kind.startswith("last") and (names[2:] or START in names):
        return ", after this same run of moves"
    yours, _, its = cue.rpartition(" ")
    return {
        "always": "",
        "rival": f", right after my {its}",
        "both": f", after your {yours} met my {its}",
        "distance": f", at {cue} range",
        "statuses": f", while {listed(names)}" if names else ", with no status on you",
    }.get(kind, f", right after your {' then '.join(names)}")
