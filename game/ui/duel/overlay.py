"""The `simple` overlay: what the rival saw, what she expected, and what she did about it.

The bars are live. The forecast and the move are the last turn's, unless the rival shows her plan.
"""

from collections.abc import Mapping, Sequence
from heapq import nlargest

from game.core.records.claims import Claim, joined
from game.duel.records.turns import DuelRecord, Frame, Reading, Stage
from game.ui.drawing import palette
from game.ui.duel import open_story
from game.ui.duel.account import Account, account_of, intention_of
from game.ui.duel.cast import RIVAL, SHEETS, with_short_names
from game.ui.duel.exchange import cards_of, likeliest
from game.ui.duel.profiles import impression, labels_of, matches_of
from game.ui.fight.story import MOST_BARS, RIVAL_ROLE, Bar, Hidden, Move, Seen, Story

_MOST_LINES = 4
_LEAST_RISE = 0.005  # Less would not show in a percentage.
_SECRET = Hidden("That would be telling. Choose first.")
_MATCHES = (
    "How well your moves match each style that I know. The big bar is the one that I go by, or "
    "else the nearest. An arrow marks the one that your last move raised most."
)


def story_of(record: DuelRecord) -> Story:
    stage, frame = record.stage, record.frame
    if frame.reading.patterns:
        return open_story.story_of(record)
    who = with_short_names(stage).names[RIVAL], SHEETS[RIVAL], RIVAL_ROLE
    saw = _seen(stage, record.frames)
    if frame.plan:
        account = intention_of(record, frame.plan)
        plan: Move | Hidden = Hidden(account.why)
        if account.move:
            plan = Move(account.move, account.why, account.blind, "this turn")
        headings = "I saw", "I expect", account.decision
        return Story(*who, saw, _expectation(account), plan, headings)
    if not record.turns:
        forecasts = frame.reading.trust is not None or frame.reading.belief
        return Story(*who, saw, _SECRET if forecasts else None, _SECRET)
    account = account_of(record)
    move = Move(account.move, account.why, account.blind or None, "last turn")
    return Story(*who, saw, _expectation(account), move, ("I saw", "I expected", account.decision))


def history(stage: Stage, frames: Sequence[Frame]) -> list[dict[str, float]]:
    """For the result's chart: each turn's shares of the few leading hypotheses or profiles.

    A rival who has neither is charted by her features.
    """
    readings = (frame.reading for frame in frames)
    series = [each.belief or each.matches or each.features for each in readings]
    last = series[-1]
    shown = nlargest(_MOST_LINES, last, key=lambda n: last[n] + max(s.get(n, 0) for s in series))
    are_profiles = last is frames[-1].reading.matches
    labels = labels_of(stage, frames, shown) if are_profiles else {n: n for n in shown}
    return [{labels[n]: each.get(n, 0.0) for n in last if n in labels} for each in series]


def _expectation(account: Account) -> Claim | None:
    return joined(account.expectation, account.grounds) or None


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
    lead = reading.profile if are_profiles and reading.profile in shares else likeliest(shares)
    ranked = sorted(shares, key=lambda n: (n != lead, n != raised, -shares[n]))
    labels = labels_of(stage, frames, ranked) if are_profiles else {n: n for n in ranked}
    bars = []
    for name in sorted(list(labels)[:MOST_BARS], key=lambda n: (n != lead, -shares[n])):
        moves, leads = cards_of(stage, name), name == lead and shares[name] > 0
        colour = palette.WARM if name == reading.profile else palette.PLAYER
        rise = rises[name] if name == raised else 0
        about = _about_profile(labels[name], moves, reading) if are_profiles else ""
        bars.append(Bar(labels[name], shares[name], colour, "".join(moves[:1]), rise, about, leads))
    caption, about = "your moves by kind", "Each kind's share of your moves in this duel."
    if reading.belief:
        caption, about = "my hunches", "The chance that I give to each guess at how you play."
    elif are_profiles:
        caption, about = "how well each style fits you", _MATCHES
    return Seen(caption, bars, about, summary=impression(stage, frames))


def _about_profile(label: str, moves: Sequence[str], reading: Reading) -> str:
    what = f"one who favours {', '.join(moves)}" if moves else "a way that I have seen you fight"
    return f"{label}: {what}. I act on a match of {reading.threshold or 0:.0%} or more."
