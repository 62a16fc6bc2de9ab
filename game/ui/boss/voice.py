"""What the ally says. Every line reports something in its records."""

from collections.abc import Iterator
from typing import NamedTuple

from game.boss.records.turns import AbilityCard, BossRecord, Combo, Frame, Stage, Use
from game.ui.boss.cast import ALLY
from game.ui.view import Remark

SURE = 0.7  # The belief at which it speaks up.
CHANGED = "You have changed!"
_QUIET = 4  # The fewest turns between two remarks on the player's style.
_HABITUAL = 0.2  # The TAP weight of a move that is more than a one-off.
_HABITS = {
    "melee": "fight up close",
    "ranged": "fight from afar",
    "support": "look after us",
    "storm": "call down the storm",
}


class Teamwork(NamedTuple):
    """The player attacks in one class, and uses another only to set up the ally."""

    attack: AbilityCard
    set_up: AbilityCard


def use_of(record: BossRecord) -> Use:
    """A replay of version 0.1 shows a use of the TAP only by having a POMDP set."""
    has_set = any(frame.plan.pomdp_actions for frame in record.frames)
    return record.frame.reading.use or ("tap" if has_set else "")


def knew_better(frame: Frame) -> bool:
    """Whether what it knows of the player changed the ally's choice. Exploring does not count."""
    plan, reading = frame.plan, frame.reading
    knows = reading.use == "told" or any(reading.tap.values())
    is_informed = knows and bool(reading.use or plan.pomdp_actions)
    return is_informed and not plan.explored and plan.uninformed != plan.action


def habit(style: str) -> str:
    """What follows "You" for a player of this style."""
    return _HABITS.get(style, f"use {style} moves")


def favourite(stage: Stage, frame: Frame, style: str) -> AbilityCard | None:
    """The player's most used ability of a class. Of unused ones, one that is no set-up."""
    cards = (card for card in stage.abilities if card.style == style)
    tap = frame.reading.tap
    return max(cards, key=lambda card: (tap.get(card.name, 0), not card.sets_up), default=None)


def teamwork(stage: Stage, frame: Frame) -> Teamwork | None:
    tap = frame.reading.tap
    used = sorted(stage.abilities, key=lambda card: -tap.get(card.name, 0))
    attack = next((card for card in used if card.style and not card.sets_up), None)
    set_up = next((card for card in used if card.style and card.sets_up), None)
    if not (attack and set_up) or attack.style == set_up.style:
        return None
    is_habit = min(tap.get(attack.name, 0), tap.get(set_up.name, 0)) >= _HABITUAL
    return Teamwork(attack, set_up) if is_habit else None


def sure_of(stage: Stage, frame: Frame) -> str | None:
    """The style that it believes in, unless the evidence is only set-ups made for it."""
    style = next((name for name, chance in frame.reading.belief.items() if chance >= SURE), None)
    team = teamwork(stage, frame)
    return None if team and team.set_up.style == style else style


def remarks(record: BossRecord) -> list[Remark]:
    """For each time that it becomes sure of another style, and for the first sign of teamwork."""
    if use_of(record) != "tap":
        return []
    on_style = (remark for _, remark in _on_style(record))
    by_turn = {remark.turn: remark for remark in (*_on_teamwork(record), *on_style)}
    return [by_turn[turn] for turn in sorted(by_turn)]


def last_named(record: BossRecord) -> str | None:
    """The style that it last told the player that they have."""
    named = [sure_of(record.stage, record.frames[0]), *(style for style, _ in _on_style(record))]
    return named[-1]


def _on_style(record: BossRecord) -> Iterator[tuple[str, Remark]]:
    """It plays by its TAP, which the belief only sums up.

    So it names no style on a turn when it sets up another, and no change until that has lasted.
    """
    stage, spoke = record.stage, -_QUIET
    held = before = sure_of(stage, record.frames[0])
    for turn, frame in enumerate(record.frames):
        style = sure_of(stage, frame)
        is_settled = not held or (style == before and turn - spoke >= _QUIET)
        before = style
        if not style or style == held or not is_settled or _sets_up_another(stage, frame, style):
            continue
        line = f"{CHANGED if held else ''} You {habit(style)}.".lstrip()
        plan = frame.plan
        move = f"So: {plan.action}, not {plan.uninformed}." if knew_better(frame) else ""
        yield style, Remark(turn, line, move)
        held, spoke = style, turn


def _on_teamwork(record: BossRecord) -> Iterator[Remark]:
    for number, turn in enumerate(record.turns, 1):
        finished = any(isinstance(event, Combo) and event.actor == ALLY for event in turn.events)
        if finished and (team := teamwork(record.stage, turn.after)):
            line = f"Teamwork! Your {team.set_up.name} sets me up, and I finish it."
            yield Remark(number, line)
            return


def opening(record: BossRecord) -> str:
    name = f"{record.player}! " if record.player else ""
    greeting = f"{name}We have won {record.agent_wins} of {record.played}." if record.played else ""
    stage, frame = record.stage, record.frame
    if use_of(record) != "tap":
        return greeting
    if (style := sure_of(stage, frame)) and not _sets_up_another(stage, frame, style):
        return f"{greeting} {'I remember you. ' if greeting else ''}You {habit(style)}."
    return f"{greeting} Fight your way. I will watch, and fit in."


def gist(record: BossRecord) -> str:
    frame, use = record.frame, use_of(record)
    reading = "Follows the class that you use most." if use else "Shows no use of your style."
    if use in ("tap", "told") and (belief := frame.reading.belief):
        style = max(belief, key=belief.__getitem__)
        verb = "Was told that you are" if use == "told" else "Reads you as"
        is_sure = use == "told" or sure_of(record.stage, frame)
        reading = f"{verb} {style} ({belief[style]:.0%})." if is_sure else "Not sure of your style."
    instead = f", not {frame.plan.uninformed}" if knew_better(frame) else ""
    return reading if record.over else f"{reading} Next: {frame.plan.action}{instead}."


def _sets_up_another(stage: Stage, frame: Frame, style: str) -> bool:
    cards = stage.abilities
    return any(c.name == frame.plan.action and c.sets_up not in (None, style) for c in cards)
