"""The rival's account of a move, in plain sentences. Each follows from a field of the record."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from game.core.records.claims import Claim, Foretold, Remembered, played, strongest
from game.duel.agents.forecasts import START, context_names
from game.duel.model import EQUILIBRIUM, GENERALIST, REPLY
from game.duel.records.turns import DuelRecord, Frame, Plan, Stage, Turn
from game.ui.duel.exchange import card_of, cards_of, class_of, likeliest, listed, victims
from game.ui.duel.profiles import a_profile, a_style, best_match

SURE = 0.5  # Below this chance, a forecast is only its best guess.
_WORTH_COVERING = 0.2  # The chance of the moves that an answer stops, for that to be its reason.
_NEARLY_BEST = 12.0  # In thousandths of a fighter's health.
_RECENT = 8  # Turns.
_LONGEST_HABIT = 10  # Turns. An easier rival has given a habit up by then.


@dataclass(frozen=True)
class Account:
    """An empty sentence is one that the rival cannot claim."""

    expectation: Claim
    grounds: Claim
    move: str  # Its own; empty if that is still to be drawn from a mix.
    decision: str  # Such as "So I chose". The move completes it.
    why: str
    blind: str  # What it would have done without knowing the player.


def forecast_of(forecast: Mapping[str, float], turn: int, moves: Sequence[str] = ()) -> Foretold:
    """Of these moves, or else of the likeliest."""
    moves = moves or [likeliest(forecast)]
    return Foretold(tuple(moves), sum(forecast[move] for move in moves), turn)


def guess_of(stage: Stage, turn: Turn) -> Foretold:
    """For a turn on which the rival forecast a move, or at least a class."""
    number = turn.after.turn - 1
    if turn.forecast:
        return forecast_of(turn.forecast, number)
    return Foretold(tuple(c.name for c in stage.actions if c.style == turn.expected), None, number)


def account_of(record: DuelRecord) -> Account:
    """Of the last move played."""
    stage, before, turn = record.stage, record.frames[-2], record.turns[-1]
    move, blind = turn.deeds[1].action, turn.blind_action or ""
    if not (plan := turn.plan):
        return _without_plan(stage, record.frames[:-1], turn)
    if plan.system == EQUILIBRIUM:
        decision, why = "So I drew at random", _why_mixing(plan)
    else:
        decision, why = "So I chose", _why(stage, move, turn.forecast, plan, before.turn)
    guess = forecast_of(turn.forecast, before.turn)
    expectation = _expecting(guess, "I expected you to {}.", "I was unsure. My best guess was {}.")
    basis = grounds(record, len(record.turns), plan, guess.moves[0])
    return Account(expectation, basis, move, decision, why, blind)


def intention_of(record: DuelRecord, plan: Plan) -> Account:
    """Of the coming move, for a rival that shows its plan. The move itself is not on record."""
    stage, frame = record.stage, record.frame
    guess = forecast_of(frame.forecast, frame.turn)
    unsure = "I am unsure. My best guess for your next move is {}."
    expectation = _expecting(guess, "Next, I expect you to {}.", unsure)
    basis = grounds(record, len(record.turns) + 1, plan, guess.moves[0])
    if plan.system == EQUILIBRIUM:
        return Account(expectation, basis, "", "So I will mix", _why_mixing(plan), "")
    move = likeliest(plan.chances)
    decision = "So I plan" if plan.chances[move] == 1 else "So I lean to"
    why = _why(stage, move, frame.forecast, plan, frame.turn)
    return Account(expectation, basis, move, decision, why, "a mix")


def _expecting(guess: Foretold, if_sure: str, if_unsure: str) -> Claim:
    words = if_sure if (guess.chance or 0) >= SURE else if_unsure
    return Claim(words.format(f"{guess.moves[0]} ({guess.chance:.0%})"), guess)


def _why_mixing(plan: Plan) -> str:
    if plan.trust < SURE:
        return "I never bet on a weak guess. I use a safe mix that you cannot read."
    chance = f"{1 - plan.trust:.0%} of the time"
    return f"One must keep some mystery. I use a safe mix {chance}."


def _why(stage: Stage, move: str, forecast: Mapping[str, float], plan: Plan, turn: int) -> str:
    expected, name = likeliest(forecast), move.capitalize()
    stopped = [each for each in victims(stage, move) if forecast.get(each)]
    if expected in stopped:
        return f"{name} {card_of(stage, move).verb} {expected}."
    if plan.basis == "counter":
        return "I learned that it pays against you here."
    best = likeliest(plan.values)
    if plan.values[best] - plan.values.get(move, 0) > _NEARLY_BEST * stage.health / 1000:
        return f"{best.capitalize()} was my best answer to that, but I vary my answers."
    if (
        stopped
        and ((covered := forecast_of(forecast, turn, stopped)).chance or 0) >= _WORTH_COVERING
    ):
        feared = f"{listed(covered.moves, 'or')} ({covered.chance:.0%})"
        return Claim(
            f"You might also {feared}, and {move} {card_of(stage, move).verb} that.", covered
        )
    purpose = card_of(stage, move).purpose
    if expected in card_of(stage, move).beaten_by:
        return f"If you {expected}, you stop it. I take that risk, to {purpose}."
    answers = {m: worth for m, worth in plan.values.items() if expected in victims(stage, m)}
    if not answers:
        return f"If you {expected}, that cannot stop {move}, so I am free to {purpose}."
    answer = likeliest(answers)
    worth = "more" if plan.values.get(move, 0) > answers[answer] else "about as much"
    overall = f"over all that you might do, it pays {worth} to {purpose} with {move}"
    return f"{answer.capitalize()} would stop that, but {overall}."


def _without_plan(stage: Stage, frames: Sequence[Frame], turn: Turn) -> Account:
    """Of a rival that follows one system at a time, or gives no reasons."""
    move, reading = turn.deeds[1].action, frames[-1].reading
    if not reading.weights:
        return Account(Claim(), Claim(), move, "I played", "", "")
    expectation = Claim("Nothing: I make no forecast of your move.")
    if turn.expected:
        guess = guess_of(stage, turn)
        expectation = Claim(
            f"I expected you to {listed(guess.moves, 'or') or turn.expected}.", guess
        )
    why = _about_plan(stage, turn.system)
    if reading.threshold is not None and not turn.expected:
        why += (
            f" My notes advise it against {a_profile(stage, frames, reading.profile)}."
            if reading.profile
            else " That will do until I have notes on you."
        )
    decision = "So I drew at random" if turn.system == EQUILIBRIUM else "So I chose"
    return Account(expectation, Claim(), move, decision, why, "")


def _about_plan(stage: Stage, system: str) -> str:
    if system == REPLY or system.removeprefix("answer-") in stage.styles:
        return "My answer to the move that I expect."
    if system == EQUILIBRIUM:
        return "I shuffled, so that you cannot read me."
    if system == GENERALIST:
        return "This works on most people."
    if system.startswith("learned-"):
        return "A little something that I learned from your own duels."
    if (style := system.removeprefix("anti-")) != system and style in stage.styles:
        return f"I practised this against {a_style(stage, style)}."
    return "An old routine of mine."


def grounds(record: DuelRecord, turn: int, plan: Plan, move: str) -> Claim:
    """For its forecast of this move on that turn."""
    stage, frame = record.stage, record.frames[turn - 1]
    if plan.basis == "habit":
        style = class_of(stage, move)
        uses = played(record, cards_of(stage, style), range(turn - _LONGEST_HABIT, turn))
        words = f"You made {style} moves on {uses.count} recent turns, and I still count on that."
        return Claim(words, uses)
    if plan.basis == "profile" and (match := best_match(frame)):
        nearest = a_profile(stage, record.frames[:turn], match.name)
        return Claim(f"That suits {nearest}, your nearest style.", match)
    if plan.basis == "counter" and (fit := strongest(frame, "counters")):
        return Claim("The you that I practised against would do that here.", fit)
    if plan.basis == "answer":
        return Claim("That would do well against my recent moves.")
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
