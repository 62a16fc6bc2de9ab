"""The rival's account of a move, in plain sentences. Each follows from a field of the record."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from game.duel.model import EQUILIBRIUM, GENERALIST, REPLY
from game.duel.records.turns import DuelRecord, Frame, Plan, Reading, Stage, Turn
from game.ui.duel.exchange import card_of, likeliest, verb_of, victims

SURE = 0.5  # Below this chance, a forecast is only its best guess.
_WORTH_COVERING = 0.2  # The chance of the moves that an answer stops, for that to be its reason.
_RECENT = 8  # Turns.
_NEARLY_BEST = 12.0  # In thousandths of a fighter's health.

_STOCK_NAMES = {
    "movement": "Dodger",
    "physical": "Swordsman",
    "ranged": "Archer",
    "defensive": "Blocker",
    "debuff": "Hexer",
    "cleanse": "Healer",
    "concentrate": "Focuser",
    "energize": "Energizer",
}


@dataclass(frozen=True)
class Account:
    """An empty sentence is one that the rival cannot claim."""

    expectation: str
    grounds: str
    move: str  # Its own; empty if that is still to be drawn from a mix.
    decision: str  # Such as "So I chose". The move completes it.
    why: str
    blind: str  # What it would have done without knowing the player.


def listed(names: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(names[:-1])} {joint} {names[-1]}" if names[1:] else "".join(names)


def profile_name(stage: Stage, profile: str) -> str:
    if profile in stage.styles:
        return _STOCK_NAMES.get(profile, f"{profile.capitalize()} user")
    return f"Filed style {profile.removeprefix('P')}"


def a_profile(stage: Stage, profile: str) -> str:
    name = profile_name(stage, profile).lower()
    if profile not in stage.styles:
        return name.removeprefix("filed ")
    return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"


def matches_of(reading: Reading) -> Mapping[str, float]:
    """The paper's rival has no stock profiles, so it matches only those that it has made."""
    return reading.matches or reading.similarities


def sighting(stage: Stage, frames: Sequence[Frame]) -> str:
    """What it makes of the player now."""
    reading, has_seen = frames[-1].reading, len(frames) > 1
    matches, profile = matches_of(reading), reading.profile
    if reading.belief:
        return f"My hunch about you is “{likeliest(reading.belief)}”."
    if reading.threshold is None:
        return "I count your moves, but never use the count."
    if not has_seen:
        if profile:
            return f"I remember you, and have you filed as {a_profile(stage, profile)}."
        return "Nothing yet. Show me how you fight."
    if not reading.matches:
        if profile:
            return f"I have you filed as {a_profile(stage, profile)}."
        return "I count your moves, and file them only when I am losing."
    if profile is None:
        nearest = a_profile(stage, likeliest(matches))
        return f"You fit no style well. The nearest is {nearest}."
    if profile in stage.styles:
        return f"You fight like {a_profile(stage, profile)}."
    stock = {name: match for name, match in matches.items() if name in stage.styles}
    nearest = a_profile(stage, likeliest(stock))
    return f"You fight as you did before ({a_profile(stage, profile)}), much like {nearest}."


def account_of(record: DuelRecord) -> Account:
    """Of the last move played."""
    stage, before, (*earlier, turn) = record.stage, record.frames[-2], record.turns
    move, blind = turn.deeds[1].action, turn.blind_action or ""
    if not (plan := turn.plan):
        return _without_plan(stage, before.reading, turn)
    if plan.system == EQUILIBRIUM:
        decision, why = "So I drew at random", _why_mixing(plan)
    else:
        decision, why = "So I chose", _why(stage, move, turn.forecast, plan)
    expected = likeliest(turn.forecast)
    chance = turn.forecast[expected]
    expectation = (
        f"I expected you to {expected} ({chance:.0%})."
        if chance >= SURE
        else f"I was unsure. My best guess was {expected} ({chance:.0%})."
    )
    grounds = _grounds(stage, before, plan.basis, _usage(earlier, expected))
    return Account(expectation, grounds, move, decision, why, blind)


def intention_of(record: DuelRecord, plan: Plan) -> Account:
    """Of the coming move, for a rival that shows its plan. The move itself is not on record."""
    stage, frame = record.stage, record.frame
    expected = likeliest(frame.forecast)
    chance = frame.forecast[expected]
    expectation = (
        f"Next, I expect you to {expected} ({chance:.0%})."
        if chance >= SURE
        else f"I am unsure. My best guess for your next move is {expected} ({chance:.0%})."
    )
    grounds = _grounds(stage, frame, plan.basis, _usage(record.turns, expected))
    if plan.system == EQUILIBRIUM:
        return Account(expectation, grounds, "", "So I will mix", _why_mixing(plan), "")
    move = likeliest(plan.chances)
    decision = "So I plan" if plan.chances[move] == 1 else "So I lean to"
    why = _why(stage, move, frame.forecast, plan)
    return Account(expectation, grounds, move, decision, why, "a mix")


def _usage(turns: Sequence[Turn], move: str) -> str:
    recent = [turn.player_action for turn in turns[-_RECENT:]]
    if (count := recent.count(move)) < 2:
        return "You have used it before."
    return f"You had used it on {count} of the last {len(recent)} turns."


def _grounds(stage: Stage, frame: Frame, basis: str, usage: str) -> str:
    kind, _, context = basis.partition(": ")
    if kind.startswith("last"):
        moves = context.split()
        if moves == ["-"]:
            return "You have opened with it before."
        if len(moves) > 2 or "-" in moves:
            return "You have played this run of moves before, and that came next."
        return f"You have used it before, right after your {' then '.join(moves)}."
    if context.endswith("-"):
        return "You have opened with it before."
    yours, _, its = context.rpartition(" ")
    matches = matches_of(frame.reading)
    nearest = a_profile(stage, likeliest(matches)) if matches else "your style"
    return {
        "always": usage,
        "rival": f"You have used it before, right after my {its}.",
        "both": f"You have used it before, after your {yours} met my {its}.",
        "distance": f"You have used it before at {context} range.",
        "statuses": f"You have used it before while {listed(context.split())}."
        if context
        else usage,
        "profile": f"It suits {nearest}.",
        "answer": "It would do well against my recent moves.",
        "habit": "It was your habit, and I still count on it.",
        "counter": "It is what you did here in the duels that I trained on.",
    }.get(kind, "Any good fighter might do that here.")


def _why_mixing(plan: Plan) -> str:
    if plan.trust < SURE:
        return "I do not trust my guesses enough, so I use a safe mix that you cannot read."
    chance = f"{1 - plan.trust:.0%} of the time"
    return f"To stay unreadable, I set my guess aside {chance} and use a safe mix."


def _why(stage: Stage, move: str, forecast: Mapping[str, float], plan: Plan) -> str:
    expected, name = likeliest(forecast), move.capitalize()
    stopped = [each for each in victims(stage, move) if forecast.get(each)]
    if expected in stopped:
        return f"{name} {verb_of(stage, move)} {expected}."
    if plan.basis == "counter":
        return "I learned that it pays against you here."
    best = likeliest(plan.values)
    if plan.values[best] - plan.values.get(move, 0) > _NEARLY_BEST * stage.health / 1000:
        return f"{best.capitalize()} was my best answer to that, but I vary my answers."
    if (covered := sum(forecast[each] for each in stopped)) >= _WORTH_COVERING:
        feared = listed(stopped, "or")
        return f"You might also {feared} ({covered:.0%}), and {move} {verb_of(stage, move)} that."
    purpose = _purpose(stage, move)
    if expected in card_of(stage, move).beaten_by:
        return f"If you {expected}, you stop it. I take that risk, to {purpose}."
    answers = {m: worth for m, worth in plan.values.items() if expected in victims(stage, m)}
    if not answers:
        return f"If you {expected}, that cannot stop {move}, so I am free to {purpose}."
    answer = likeliest(answers)
    worth = "more" if plan.values.get(move, 0) > answers[answer] else "about as much"
    overall = f"over all that you might do, it pays {worth} to {purpose} with {move}"
    return f"{answer.capitalize()} would stop that, but {overall}."


def _purpose(stage: Stage, move: str) -> str:
    """What the move does, as words that follow "to"."""
    does = card_of(stage, move).does
    if does.endswith(" damage"):
        return "hit you"
    if does.startswith("gain"):
        return f"{does} for {listed([c.name for c in stage.actions if c.energy < 0][:2])}"
    does = does.replace("hits back", "hit back").replace("next attack", "make my next attack")
    return f"deal {does}" if does[0].isdigit() else does


def _without_plan(stage: Stage, reading: Reading, turn: Turn) -> Account:
    """Of a rival that follows one system at a time, or gives no reasons."""
    move = turn.deeds[1].action
    if not reading.weights:
        return Account("", "", move, "Its move", "", "")
    expectation = "Nothing: I make no forecast of your move."
    if turn.expected:
        names = [card.name for card in stage.actions if card.style == turn.expected]
        expectation = f"I expected you to {listed(names, 'or') or turn.expected}."
    why = about_system(stage, turn.system)
    if reading.threshold is not None and not turn.expected:
        why += (
            f" It ranks first in my file on {a_profile(stage, reading.profile)}."
            if reading.profile
            else " It is my default, until I have a file on you."
        )
    decision = "So I drew at random" if turn.system == EQUILIBRIUM else "So I chose"
    return Account(expectation, "", move, decision, why, "")


def about_system(stage: Stage, name: str) -> str:
    if name == REPLY:
        return "It is an answer to the move that I expect."
    if name == EQUILIBRIUM:
        return "It comes from a safe mix that you cannot read."
    if name == GENERALIST:
        return "It comes from a policy learned against all kinds of fighter."
    if name.startswith("learned-"):
        return "It comes from a policy learned from your own duels."
    if (style := name.removeprefix("anti-")) != name and style in stage.styles:
        return f"It comes from a policy learned against {a_profile(stage, style)}."
    return f"It comes from a fixed script, {name}."
