"""What the ally says. Every line reports something in its records."""

from collections.abc import Iterator
from typing import NamedTuple

from game.boss.records.turns import AbilityCard, BossRecord, Combo, Frame, Stage
from game.core.records.claims import Claim, Read, joined, met, read, strongest
from game.ui.ally.voice import SURE, change_of, instead, read_as
from game.ui.boss.cast import ALLY, PLAYER
from game.ui.fight.variety import varied
from game.ui.fight.view import Remark

CHANGED = "You have changed!"
_QUIET = 4  # The fewest turns between two remarks on the player's style.
_HABITUAL = 0.2  # The TAP weight of a move that is more than a one-off.
_CHEERS = ("A combo! I love those.", "Combo confirmed. Hooray!", "That worked exactly as drawn!")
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

    def facts(self, frame: Frame) -> list[Read]:
        return [read(frame, "tap", self.attack.name), read(frame, "tap", self.set_up.name)]


def habit(style: str) -> str:
    """What follows "You" for a player of this style."""
    return _HABITS.get(style, f"use {style} moves")


def favourite(stage: Stage, frame: Frame, style: str) -> AbilityCard | None:
    """The player's most used ability of a class.

    In a tie, one that is not a set-up is preferred.
    """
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
    facts, team = style_facts(stage, frame), teamwork(stage, frame)
    style = facts[0].name if facts and facts[0].value >= SURE else None
    return None if team and team.set_up.style == style else style


def style_facts(stage: Stage, frame: Frame) -> list[Read]:
    """Its belief in the likeliest style, and the TAP's weight of an ability of that class.

    A player who ignores set-ups can make a style likely that they have never used. Then there are
    no facts.
    """
    if not (belief := strongest(frame, "belief")):
        return []
    if frame.reading.use == "told":
        return [belief]
    card = favourite(stage, frame, belief.name)
    return [belief, use] if card and (use := read(frame, "tap", card.name)).value else []


def remarks(record: BossRecord) -> list[Remark]:
    """A remark each time that it becomes sure of another style, and one on the first teamwork."""
    if record.frame.reading.use != "tap":
        return []
    on_style = (remark for _, remark in _on_style(record))
    by_turn = {remark.turn: remark for remark in (*_on_teamwork(record), *on_style)}
    return [by_turn[turn] for turn in sorted(by_turn)]


def last_named(record: BossRecord) -> str | None:
    """The style that it last told the player that they have."""
    named = [sure_of(record.stage, record.frames[0]), *(style for style, _ in _on_style(record))]
    return named[-1]


def _on_style(record: BossRecord) -> Iterator[tuple[str, Remark]]:
    """Each remark on the player's style, with the style that it names.

    The ally plays by its TAP, which the belief only sums up. So it names no style on a turn when it
    sets up another, and it names a change only when that has lasted.
    """
    stage, spoke = record.stage, -_QUIET
    held = before = sure_of(stage, record.frames[0])
    for turn, frame in enumerate(record.frames):
        style = sure_of(stage, frame)
        is_settled = not held or (style == before and turn - spoke >= _QUIET)
        before = style
        if not style or style == held or not is_settled or _sets_up_another(stage, frame, style):
            continue
        line = f"{CHANGED if held else 'Noted!'} You {habit(style)}."
        move = instead(frame, "So: {}.") if change_of(frame) else None
        yield style, Remark(turn, Claim(line, *style_facts(stage, frame)), move)
        held, spoke = style, turn


def _on_teamwork(record: BossRecord) -> Iterator[Remark]:
    for number, turn in enumerate(record.turns, 1):
        finished = any(isinstance(event, Combo) and event.actor == ALLY for event in turn.events)
        if finished and (team := teamwork(record.stage, turn.after)):
            line = f"Teamwork! Your {team.set_up.name} sets me up, and I finish it."
            yield Remark(number, Claim(line, *team.facts(turn.after)))
            return


def opening(record: BossRecord) -> Claim:
    stage, frame, greeting = record.stage, record.frame, Claim()
    if past := met(record):
        name = f"{record.player}! " if record.player else ""
        greeting = Claim(f"{name}We have won {past.agent_wins} of {past.played}.", past)
    if record.frame.reading.use != "tap":
        return greeting
    if (style := sure_of(stage, frame)) and not _sets_up_another(stage, frame, style):
        line = f"{'I remember you. ' if greeting else ''}You {habit(style)}."
        return joined(greeting, Claim(line, *style_facts(stage, frame)))
    return joined(greeting, "Fight your way! I will watch, and fit in.")


def reaction(record: BossRecord) -> Claim:
    """A cheer for each of the player's first few combos. More speech would only hide the floor."""
    finished = [
        number
        for number, turn in enumerate(record.turns, 1)
        if any(isinstance(event, Combo) and event.actor == PLAYER for event in turn.events)
    ]
    is_news = len(record.turns) in finished[: len(_CHEERS)]
    is_able = record.frame.reading.use and record.frame.units[ALLY].health
    return Claim(varied(_CHEERS, record, len(finished)) if is_news and is_able else "")


def gist(record: BossRecord) -> Claim:
    stage, frame, use = record.stage, record.frame, record.frame.reading.use
    reading = "Follows the class that you use most." if use else "Shows no use of your style."
    if use in ("tap", "told"):
        reading, facts = "Not sure of your style.", style_facts(stage, frame)
        if facts and (use == "told" or sure_of(stage, frame)):
            reading = read_as(facts, use)
    return joined(reading, "" if record.over else instead(frame, "Next: {}."))


def _sets_up_another(stage: Stage, frame: Frame, style: str) -> bool:
    cards = stage.abilities
    return any(c.name == frame.plan.action and c.sets_up not in (None, style) for c in cards)
