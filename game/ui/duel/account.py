"""The rival's account of a move, in plain sentences. Each follows from a field of the record."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from game.core.records.claims import Claim, Remembered, RivalForecast, played, strongest
from game.duel.agents.forecasts import START, context_names
from game.duel.model import EQUILIBRIUM
from game.duel.records.turns import DuelRecord, Frame, Plan, Stage, Turn
from game.ui.duel.cast import PLAYER, RIVAL
from game.ui.duel.exchange import card_of, cards_of, class_of, likeliest, listed, victims
from game.ui.duel.profiles import a_profile, best_match
from game.ui.duel.systems import describe_system

_SURE = 0.5  # Below this chance, a forecast is only its best guess.
_WORTH_COVERING = 0.2  # She names the moves that her answer stops if they are this likely.
_NEARLY_BEST = 12.0  # How far a move may be from the best, in thousandths of a fighter's health.
_RECENT = 8  # Turns.
_LONGEST_HABIT = 10  # Turns. An easier rival has given a habit up by then.


@dataclass(frozen=True)
class Account:
    """The sentences that explain one move. Any that the record does not support is empty."""

    expectation: Claim
    grounds: Claim  # The evidence for the expectation.
    move: str  # The rival's move. It is empty if that is still to be drawn from a mix.
    decision: str  # Such as "So I chose". The move completes it.
    why: str
    blind: str  # What it would have done without knowing the player.


def forecast_of(
    forecast: Mapping[str, float], turn: int, moves: Sequence[str] = ()
) -> RivalForecast:
    """The chance that the forecast gives to these moves, or by default to the likeliest one."""
    moves = moves or [likeliest(forecast)]
    return RivalForecast(tuple(moves), sum(forecast[move] for move in moves), turn)


def guess_of(stage: Stage, turn: Turn) -> RivalForecast:
    """What the rival expected on a turn for which she forecast a move, or at least a class."""
    number = turn.after.turn - 1
    if turn.forecast:
        return forecast_of(turn.forecast, number)
    return RivalForecast(
        tuple(c.name for c in stage.actions if c.style == turn.expected), None, number
    )


def account_of(record: DuelRecord) -> Account:
    """Explain the rival's last move."""
    stage, before, turn = record.stage, record.frames[-2], record.turns[-1]
    move, blind = turn.deeds[RIVAL].action, turn.blind_action or ""
    if not (plan := turn.plan):
        return _without_plan(stage, record.frames[:-1], turn)
    if plan.system == EQUILIBRIUM:
        decision, why = "So I drew at random", _why_mixing(plan)
    else:
        decision, why = "So I chose", _why(stage, move, turn.forecast, plan, before.turn)
    guess = forecast_of(turn.forecast, before.turn)
    expectation = _expecting(guess, "I expected you to {}.", "I was unsure. My best guess was {}.")
    basis = _grounds(record, len(record.turns), plan, guess.moves[0])
    return Account(expectation, basis, move, decision, why, blind)


def intention_of(record: DuelRecord, plan: Plan) -> Account:
    """Explain the coming move of a rival who shows her plan.

    The record has the chance of each move, and not the move that she has drawn.
    """
    stage, frame = record.stage, record.frame
    guess = forecast_of(frame.forecast, frame.turn)
    unsure = "I am unsure. My best guess for your next move is {}."
    expectation = _expecting(guess, "Next, I expect you to {}.", unsure)
    basis = _grounds(record, len(record.turns) + 1, plan, guess.moves[0])
    if plan.system == EQUILIBRIUM:
        return Account(expectation, basis, "", "So I will mix", _why_mixing(plan), "")
    move = likeliest(plan.chances)
    decision = "So I plan" if plan.chances[move] == 1 else "So I lean to"
    why = _why(stage, move, frame.forecast, plan, frame.turn)
    return Account(expectation, basis, move, decision, why, "a mix")


def _expecting(guess: RivalForecast, if_sure: str, if_unsure: str) -> Claim:
    words = if_sure if (guess.chance or 0) >= _SURE else if_unsure
    return Claim(words.format(f"{guess.moves[0]} ({guess.chance:.0%})"), guess)


def _why_mixing(plan: Plan) -> str:
    if plan.trust < _SURE:
        return "I never bet on a weak guess. I use a safe mix that you cannot read."
    chance = f"{1 - plan.trust:.0%} of the time"
    return f"One must keep some mystery. I use a safe mix {chance}."


def _why(stage: Stage, move: str, forecast: Mapping[str, float], plan: Plan, turn: int) -> str:
    expected, card = likeliest(forecast), card_of(stage, move)
    stopped = [each for each in victims(stage, move) if forecast.get(each)]
    if expected in stopped:
        return f"{move.capitalize()} {card.verb} {expected}."
    if plan.basis == "counter":
        return "I learned that it pays against you here."
    best = likeliest(plan.values)
    if plan.values[best] - plan.values.get(move, 0) > _NEARLY_BEST * stage.health / 1000:
        return f"{best.capitalize()} was my best answer to that, but I vary my answers."
    if stopped:
        covered = forecast_of(forecast, turn, stopped)
        if (covered.chance or 0) >= _WORTH_COVERING:
            feared = f"{listed(covered.moves, 'or')} ({covered.chance:.0%})"
            return Claim(f"You might also {feared}, and {move} {card.verb} that.", covered)
    purpose = card.purpose
    if expected in card.beaten_by:
        return f"If you {expected}, you stop it. I take that risk, to {purpose}."
    answers = {m: worth for m, worth in plan.values.items() if expected in victims(stage, m)}
    if not answers:
        return f"If you {expected}, that cannot stop {move}, so I am free to {purpose}."
    answer = likeliest(answers)
    worth = "more" if plan.values.get(move, 0) > answers[answer] else "about as much"
    overall = f"over all that you might do, it pays {worth} to {purpose} with {move}"
    return f"{answer.capitalize()} would stop that, but {overall}."


def _without_plan(stage: Stage, frames: Sequence[Frame], turn: Turn) -> Account:
    """Explain the move of a rival who follows one system at a time, or who gives no reasons."""
    move, reading = turn.deeds[RIVAL].action, frames[-1].reading
    if not reading.weights:
        return Account(Claim(), Claim(), move, "I played", "", "")
    expectation = Claim("Nothing: I make no forecast of your move.")
    if turn.expected:
        guess = guess_of(stage, turn)
        expectation = Claim(
            f"I expected you to {listed(guess.moves, 'or') or turn.expected}.", guess
        )
    why = describe_system(stage, turn.system).spoken
    if reading.threshold is not None and not turn.expected:
        why += (
            f" My notes advise it against {a_profile(stage, frames, reading.profile)}."
            if reading.profile
            else " That will do until I have notes on you."
        )
    decision = "So I drew at random" if turn.system == EQUILIBRIUM else "So I chose"
    return Account(expectation, Claim(), move, decision, why, "")


def _grounds(record: DuelRecord, turn: int, plan: Plan, move: str) -> Claim:
    """The evidence for the rival's forecast that the player would make this move on this turn."""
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
        return Claim("The model of you that I practised against would do that here.", fit)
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
            recent = "recent " if len(turns) < len(among) else ""
            return Claim(f"You used it on {uses.count} {recent}turns{when}.", uses)
    if plan.count:
        return Claim(f"You used it in an earlier duel{when}.", Remembered(move, cue, plan.count))
    return Claim()


def _contexts_on(record: DuelRecord, turn: int) -> list[str]:
    earlier, frame = record.turns[: turn - 1], record.frames[turn - 1]
    moves = [START, *(each.player_action for each in earlier)]
    own = earlier[-1].deeds[RIVAL].action if earlier else START
    distance = record.stage.distances[frame.distance]
    return context_names(moves, own, distance, frame.fighters[PLAYER].statuses)


def _when(context: str) -> str:
    """A context, as words that end a sentence, such as ", at close range"."""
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
