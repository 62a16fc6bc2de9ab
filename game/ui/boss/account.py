"""The ally's account of itself, as a `Story`. Every sentence follows from the records."""

from math import inf

from game.ally.reasons import Plan
from game.boss.records.turns import BossRecord, Frame, Stage
from game.core.records.claims import Claim, Read, joined, read
from game.ui.ally.story import ABOUT_TAP, DOWN, last_used, shown_frames, tap_bars
from game.ui.ally.voice import NOTHING_SEEN, change_of, expecting, told
from game.ui.boss import voice
from game.ui.boss.cast import ALLY, BOSS, PLAYER, ally_preview, with_short_names
from game.ui.fight.story import ALLY_ROLE, Hidden, Move, Seen, Story

_MOST_BARS = 5
_LIKELY, _SELDOM, _UNUSED = 0.5, 0.2, 0.1


def story_of(record: BossRecord) -> Story:
    stage, use = with_short_names(record.stage), record.frame.reading.use
    frame = shown_frames(record)[-1]
    return Story(
        stage.units[ALLY].name,
        "robot",
        ALLY_ROLE,
        saw=_seen(record, frame) if use in ("tap", "favourite") else None,
        expect=_expectation(stage, frame, use) if use else None,
        move=_move(stage, frame, bool(use), "my last move" if record.over else "my next move"),
        headings=("I saw", "I expect", "So I" if use else "I choose"),
    )


def _seen(record: BossRecord, frame: Frame) -> Seen:
    cards, tap, last = record.stage.abilities, frame.reading.tap, last_used(record)
    ranked = sorted(cards, key=lambda c: (c.name != last, -tap.get(c.name, 0), not c.style))
    bars = tap_bars(record, (card.name for card in cards if card in ranked[:_MOST_BARS]))
    beliefs = [each.reading.belief for each in shown_frames(record)]
    history = beliefs if frame.reading.use == "tap" and all(beliefs) else []
    return Seen(
        "your recent moves", bars, ABOUT_TAP, history, "Your style, as I read it turn by turn"
    )


def class_shares(stage: Stage, frame: Frame) -> dict[str, float]:
    """Each class's share of the TAP."""
    tap, cards = frame.reading.tap, stage.abilities
    return {s: sum(tap.get(c.name, 0) for c in cards if c.style == s) for s in stage.styles}


def _uses_of(stage: Stage, frame: Frame, style: str) -> list[Read]:
    return [read(frame, "tap", card.name) for card in stage.abilities if card.style == style]


def _expectation(stage: Stage, frame: Frame, use: str) -> Claim:
    if use == "told":
        return told(frame, voice.habit)
    if not any((tap := frame.reading.tap).values()):
        return NOTHING_SEEN
    if use == "favourite":
        shares = class_shares(stage, frame)
        if not shares[most := max(shares, key=shares.__getitem__)]:
            return Claim("No class stands out.")
        return Claim(f"More {most} moves: you use those most.", *_uses_of(stage, frame, most))
    if team := voice.teamwork(stage, frame):
        words = f"You will use {team.attack.name}, and {team.set_up.name} to set up combos for me."
        return Claim(words, *team.facts(frame))
    if (facts := voice.style_facts(stage, frame)) and facts[0].value >= _LIKELY:
        return expecting(facts, bool(voice.sure_of(stage, frame)), voice.habit)
    top = read(frame, "tap", max(tap, key=tap.__getitem__))
    return Claim(f"I am not sure of your style. Lately you use {top.name} most.", top)


def _move(stage: Stage, frame: Frame, is_informed: bool, note: str) -> Move | Hidden:
    plan = frame.plan
    if not frame.units[ALLY].health:
        return DOWN
    if plan.explored:
        return Move(
            plan.action, "I am exploring! I picked this at random from my good moves.", None, note
        )
    if not (is_informed or plan.mdp_actions):
        return Move(plan.action, "I have no reason to give.", None, note)
    instead = plan.uninformed if change_of(frame) else plan.action
    why = _effect(stage, frame, is_informed)
    if plan.must_walk:
        why = joined("I am out of range, so I step closer first.", why)
    return Move(plan.action, why, instead if is_informed else None, note)


def _effect(stage: Stage, frame: Frame, is_informed: bool) -> str:
    """What the announced move does here. It names no motive that the agent did not give."""
    card = next((card for card in stage.abilities if card.name == frame.plan.action), None)
    if card is None:
        return "I have no move that I can make."
    then, names = ally_preview(frame), [body.name for body in stage.units]
    hits = " and ".join(
        f"{names[unit]} for {amount}" for unit, amount in then.damage if unit >= BOSS
    )
    if then.combo:
        return f"{then.combo}! I finish the combo that you set up, for {then.bonus} more damage."
    if card.sets_up:
        return _about_set_up(stage, frame, card.sets_up, hits, is_informed)
    for unit, _ in then.healing:
        whom, health = "you" if unit == PLAYER else "me", frame.units[unit].health
        return f"This heals {whom}, at {health} of {stage.units[unit].health} health."
    for unit, amount in then.shields:
        return f"This shields {'you' if unit == PLAYER else 'me'} from the next {amount} damage."
    threat, here, there = frame.threat, frame.units[ALLY].tile, then.destination
    if threat and there and here in threat.tiles and there not in threat.tiles:
        return f"This takes me out of the {threat.attack}. I dent easily."
    for unit, amount in then.damage:
        if unit >= BOSS and amount >= (health := frame.units[unit].health):
            return f"This should finish off {names[unit]}, which has {health} health left."
    if hits:
        aside = (_passed_over(stage, frame) or _why_no_set_up(stage, frame)) if is_informed else ""
        return joined(f"This hits {hits}.", aside or _next_best(frame.plan))
    if then.new_target is not None:
        foe, health = names[then.new_target], frame.units[then.new_target].health
        return f"This turns me to {foe} ({health} health), so that my attacks go to it."
    return card.about and f"What it does: {card.about}"


def _about_set_up(stage: Stage, frame: Frame, style: str, hits: str, is_informed: bool) -> str:
    """For a move that sets up a combo for this class. `hits` says what damage it does."""
    finisher = voice.favourite(stage, frame, style)
    if not (finisher and is_informed):
        return f"This sets up a combo for a {style} move."
    words = f"This sets up a combo for your {finisher.name}"
    if frame.reading.use == "told":
        return f"{words}."
    share = read(frame, "tap", finisher.name)
    if hits and share.value < _UNUSED:
        aside = _why_no_set_up(stage, frame) or f"It also sets up your {finisher.name}."
        return f"This hits {hits}. {aside}"
    return Claim(f"{words} ({share.value:.0%} of your recent moves).", share)


def _passed_over(stage: Stage, frame: Frame) -> str:
    """Name the set-up that it would have made blind, if the player seldom uses that class."""
    other = next((c for c in stage.abilities if c.name == frame.plan.uninformed), None)
    if not (other and other.sets_up and change_of(frame)) or frame.reading.use == "told":
        return ""
    uses = _uses_of(stage, frame, other.sets_up)
    words = (
        f"{other.name.capitalize()} sets up {other.sets_up} combos, and you seldom use such moves."
    )
    return Claim(words, *uses) if sum(each.value for each in uses) < _SELDOM else ""


def _why_no_set_up(stage: Stage, frame: Frame) -> str:
    """Why it did not make the set-up for the style that it believes in."""
    plan, style = frame.plan, voice.sure_of(stage, frame)
    set_up = next((card.name for card in stage.abilities if style and card.sets_up == style), None)
    if set_up in (None, plan.action) or frame.reading.use == "favourite":  # That uses no belief.
        return ""
    if set_up in frame.units[ALLY].cooldowns:
        return f"My combo set-up for you, {set_up}, is not ready."
    if set_up in plan.out_of_range and not plan.must_walk:
        return f"I am too far off for {set_up}, my combo set-up for you."
    if _is_rated_above(plan, set_up):
        return f"Just now I rate that above {set_up}, my combo set-up for you."
    return ""


def _next_best(plan: Plan) -> str:
    others = (name for name in plan.values if name != plan.action)
    other = max(others, key=plan.values.__getitem__, default=None)
    if other is None:
        return ""
    if _is_rated_above(plan, other):
        return f"I did the sums: it comes out ahead of {other}."
    return "It is one of my best."


def _is_rated_above(plan: Plan, other: str) -> bool:
    return other in plan.values and plan.values.get(plan.action, -inf) > plan.values[other]
