"""The `simple` overlay: what the rival saw, what it expected, and what it did about it.

The bars are live. The forecast and the move are the last turn's, unless the rival shows its plan.
"""

from collections.abc import Mapping, Sequence
from heapq import nlargest

from game.core.records.claims import Claim, joined
from game.duel.records.turns import DuelRecord, Frame, Reading, Stage
from game.ui.drawing import palette
from game.ui.duel import open_story
from game.ui.duel.account import Account, account_of, intention_of
from game.ui.duel.cast import RIVAL, SHEETS, briefly
from game.ui.duel.exchange import cards_of
from game.ui.duel.profiles import matches_of, profile_name, sighting
from game.ui.fight.mind import agent_label
from game.ui.fight.story import MOST_BARS, Bar, Hidden, Move, Seen, Story

_MOST_LINES = 4
_LEAST_RISE = 0.005  # Less would not show in a percentage.
_SECRET = Hidden("Secret until you have chosen.")
_MATCHES = (
    "How closely your moves match each style that it knows: stock ones, and any that it has filed "
    "from your own play. The arrow marks the match that your last move raised most."
)


def story_of(record: DuelRecord) -> Story:
    stage, frame = record.stage, record.frame
    if frame.reading.patterns:
        return open_story.story_of(record)
    who = briefly(stage).names[RIVAL], SHEETS[RIVAL], agent_label(record)
    saw = _seen(stage, record.frames)
    if frame.plan:
        told = intention_of(record, frame.plan)
        plan = Move(told.move, told.why, told.blind, "this turn") if told.move else Hidden(told.why)
        return Story(*who, saw, _expectation(told), plan, ("I saw", "I expect", told.decision))
    if not record.turns:
        forecasts = frame.reading.trust is not None or frame.reading.belief
        return Story(*who, saw, _SECRET if forecasts else None, _SECRET)
    told = account_of(record)
    move = Move(told.move, told.why, told.blind or None, "last turn")
    return Story(*who, saw, _expectation(told), move, ("I saw", "I expected", told.decision))


def history(stage: Stage, frames: Sequence[Frame]) -> list[dict[str, float]]:
    """The few hypotheses or profiles that have counted most, or else the features."""
    readings = (frame.reading for frame in frames)
    series = [each.belief or each.matches or each.features for each in readings]
    last = series[-1]
    shown = nlargest(_MOST_LINES, last, key=lambda n: last[n] + max(s.get(n, 0) for s in series))
    are_profiles = last is frames[-1].reading.matches
    labels = {n: profile_name(stage, n) if are_profiles else n for n in last if n in shown}
    return [{label: each.get(name, 0.0) for name, label in labels.items()} for each in series]


def _expectation(told: Account) -> Claim | None:
    return joined(told.expectation, told.grounds) or None


def _shares(reading: Reading) -> Mapping[str, float]:
    return reading.belief or matches_of(reading) or reading.features


def _seen(stage: Stage, frames: Sequence[Frame]) -> Seen | None:
    reading = frames[-1].reading
    if not (shares := _shares(reading)):
        return None
    earlier = _shares(frames[-2].reading) if frames[1:] else shares
    rises = {name: share - earlier.get(name, 0) for name, share in shares.items()}
    raised = max(rises, key=rises.__getitem__) if max(rises.values()) >= _LEAST_RISE else None
    are_profiles = shares is matches_of(reading)
    shown = nlargest(MOST_BARS, shares, key=lambda n: (n in (raised, reading.profile), shares[n]))
    bars = []
    for name in sorted(shown, key=shares.__getitem__, reverse=True):
        moves = cards_of(stage, name)
        label = profile_name(stage, name) if are_profiles else name
        colour = palette.WARM if name == reading.profile else palette.PLAYER
        rise = rises[name] if name == raised else 0
        about = _about_profile(label, moves, reading) if are_profiles else ""
        bars.append(Bar(label, shares[name], colour, "".join(moves[:1]), rise, about))
    caption, about = "your moves by kind", "Each kind's share of your moves in this duel."
    if reading.belief:
        caption, about = "its hunches", "The chance that it gives to each guess at how you play."
    elif are_profiles:
        caption, about = "how well each style fits you", _MATCHES
    return Seen(caption, bars, about, summary=sighting(stage, frames))


def _about_profile(label: str, moves: Sequence[str], reading: Reading) -> str:
    what = f"a stock style that favours {', '.join(moves)}" if moves else "filed from your own play"
    needs = f"A match takes {reading.threshold or 0:.0%}, and the one that it goes by is orange."
    return f"{label}: {what}. {needs}"
