"""What the rival says. Every line reports something in its records."""

from collections.abc import Sequence

from game.duel.records.turns import Alert, DuelRecord, Frame, Reading, Stage, Turn
from game.ui.view import Remark

_SURE = 0.6  # The belief at which it speaks up.
_STEADY_TURNS = 3  # It speaks of a profile once that has matched for so long.
_HUNCHES = {
    "physical": "You like your blade",
    "ranged": "You like to shoot",
    "defensive": "You hide behind your guard",
    "movement": "You will not stand still",
    "streak": "You keep doing the same thing",
    "repeats": "You are repeating yourself",
    "reacts": "You only answer my last moves",
}
_PATTERNS = {
    "streak": "expects more of the same",
    "repeats": "sees you repeat yourself",
    "reacts": "sees you react to its moves",
}


def class_of(stage: Stage, action: str) -> str:
    return next(card.style for card in stage.actions if card.name == action)


def was_fooled(stage: Stage, turn: Turn) -> bool:
    return turn.expected not in (None, class_of(stage, turn.player_action))


def remarks(stage: Stage, first: Frame, turns: Sequence[Turn]) -> list[Remark]:
    """One for each alert, and each time that it becomes sure of another hypothesis or profile."""
    found, held = [], _sure_of(first.reading)
    for number, turn in enumerate(turns, 1):
        hunch = _sure_of(turn.after.reading) or _steady_match(turns[:number])
        earlier = (turns[number - 2].after if number > 1 else first).reading.system
        if hunch == "streak":  # Of what, its guess tells.
            hunch = None if was_fooled(stage, turn) else turn.expected
        if turn.alert:
            found.append(_on_alert(number, stage, turn, turn.alert))
        elif (system := turn.after.reading.system) in (counters := turn.after.reading.counters):
            if system != earlier:
                line = "Your old habits. I have trained for these."
                found.append(Remark(number, line, "knows a style that it trained against"))
        elif earlier in counters:
            line = "This is not how you used to fight."
            found.append(Remark(number, line, "sees that you have changed your style"))
        elif hunch and hunch != held:
            # Its file on a style may take over from the stock profile, with no change of style.
            is_new = held if turn.after.reading.belief else {held, hunch} <= set(stage.styles)
            line = f"{'A new trick? ' if is_new else ''}{_hunch(stage, hunch)}."
            found.append(Remark(number, line, _note(stage, hunch)))
            held = hunch
    return found


def opening(record: DuelRecord) -> str:
    stage, reading = record.stage, record.frame.reading
    name = f"{record.player}, again. " if record.player else ""
    greeting = (
        f"{name}You have lost {record.agent_wins} of {record.played} here." if record.played else ""
    )
    if reading.threshold is None:
        return greeting
    if reading.system in reading.counters:
        return f"{greeting} I have been training against you."
    if hunch := _sure_of(reading):
        return f"{greeting} I remember you. {_hunch(stage, hunch)}."
    if reading.profile and reading.matches:
        return f"{greeting} I remember you. I have you filed as {reading.profile}."
    if reading.profile:
        return f"{greeting} I have you filed as {reading.profile}. I open with {reading.system}."
    if greeting:  # Each agent has a memory of its own, but the record is the mode's.
        return f"{greeting} But I have no file on you yet."
    return "I do not know you yet. Show me how you fight."


def gist(stage: Stage, reading: Reading) -> str:
    if reading.belief:
        hunch = max(reading.belief, key=reading.belief.__getitem__)
        return f"It {_note(stage, hunch)} ({reading.belief[hunch]:.0%}). Uses {reading.system}."
    if reading.threshold is None:
        return f"Shows no profile of you. Uses {reading.system}."
    if reading.matches:
        return f"It {_note(stage, reading.profile)}." if reading.profile else "No profile fits you."
    return f"Your profile: {reading.profile or 'none yet'}. Uses {reading.system}."


def _on_alert(number: int, stage: Stage, turn: Turn, alert: Alert) -> Remark:
    system = turn.after.reading.system
    match = (
        f"I file you as {alert.profile}" if alert.is_new else f"You match my file {alert.profile}"
    )
    found = f"{'starts' if alert.is_new else 'updates'} its file {alert.profile}"
    if alert.performance >= stage.alert_below:  # Then it was raised by the duel's end.
        return Remark(number, f"{match}. I will remember.", found)
    plan = f", and {'keep to' if system == turn.system else 'try'} {system}"
    line = f"That hurt. {match}{plan if turn.after.reading.trust is None else ''}."
    return Remark(number, line, f"is losing (alert); {found}")


def _sure_of(reading: Reading) -> str | None:
    return next((name for name, chance in reading.belief.items() if chance >= _SURE), None)


def _steady_match(turns: Sequence[Turn]) -> str | None:
    if len(turns) < _STEADY_TURNS or not turns[-1].after.reading.matches:
        return None
    latest, *others = {turn.after.reading.profile for turn in turns[-_STEADY_TURNS:]}
    return None if others else latest


def _hunch(stage: Stage, name: str) -> str:
    unusual = f"You lean on {name} moves" if name in stage.styles else f"You match my file {name}"
    return _HUNCHES.get(name, unusual)


def _note(stage: Stage, name: str) -> str:
    if name in stage.styles:
        return f"reads you as {name}"
    return _PATTERNS.get(name, f"recognises you from its file {name}")
