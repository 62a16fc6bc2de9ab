"""The rival's profiles by name, and which of them she takes the player for."""

from collections.abc import Iterable, Mapping, Sequence

from game.core.records.claims import Claim, ProfileInUse, Read, read
from game.duel.records.turns import Frame, Reading, Stage
from game.ui.duel.exchange import likeliest

_STOCK_NAMES = {
    "movement": "Dodger",
    "physical": "Swordsman",
    "melee": "Swordsman",
    "ranged": "Archer",
    "healer": "Warder",
    "defensive": "Blocker",
    "debuff": "Hexer",
    "cleanse": "Healer",
    "concentrate": "Focuser",
    "energize": "Energizer",
}


def profile_name(stage: Stage, profile: str) -> str:
    """A stock profile's name, or a filed profile's number, by which the tour tells those apart."""
    if profile in stage.styles:
        return _STOCK_NAMES.get(profile, f"{profile.capitalize()} user")
    return f"Filed style {profile.removeprefix('P')}"


def a_style(stage: Stage, style: str) -> str:
    return _with_article(profile_name(stage, style))


def label_of(stage: Stage, frames: Sequence[Frame], profile: str) -> str:
    """A filed profile is an "act", named for what the player did most when it matched best."""
    if profile in stage.styles:
        return profile_name(stage, profile)
    if pattern := frames[-1].reading.patterns.get(profile):
        return "-".join(pattern.moves).capitalize()
    then = max((frame.reading for frame in frames), key=lambda r: r.similarities.get(profile, 0))
    if not then.features or then.similarities.get(profile, 0) < (then.threshold or 1):
        return "Old act"
    return f"{profile_name(stage, likeliest(then.features))} act"


def a_profile(stage: Stage, frames: Sequence[Frame], profile: str) -> str:
    return _with_article(label_of(stage, frames, profile))


def labels_of(stage: Stage, frames: Sequence[Frame], ranked: Iterable[str]) -> dict[str, str]:
    """Each profile's label. Of profiles that would have the same label, only the first is kept."""
    firsts: dict[str, str] = {}
    for profile in ranked:
        firsts.setdefault(label_of(stage, frames, profile), profile)
    return {profile: label for label, profile in firsts.items()}


def _with_article(name: str) -> str:
    return f"{'an' if name[0] in 'AEIOU' else 'a'} {name.lower()}"


def matches_of(reading: Reading) -> Mapping[str, float]:
    """The paper's rival has no stock profiles, so it matches only those that it has made."""
    return reading.matches or reading.similarities


def best_match(frame: Frame, among: Sequence[str] | None = None) -> Read | None:
    table = "matches" if frame.reading.matches else "similarities"
    matches = {n: m for n, m in matches_of(frame.reading).items() if m and n in (among or [n])}
    return read(frame, table, likeliest(matches)) if matches else None


def impression(stage: Stage, frames: Sequence[Frame]) -> Claim:
    """A sentence that says what she makes of the player now."""
    frame, reading, has_seen = frames[-1], frames[-1].reading, len(frames) > 1
    filed = ProfileInUse(reading.profile, frame.turn)
    name = a_profile(stage, frames, filed.profile) if filed.profile else ""
    if reading.belief:
        hunch = read(frame, "belief", likeliest(reading.belief))
        return Claim(f"My hunch about you is “{hunch.name}”.", hunch)
    if reading.threshold is None:
        return Claim("I count your moves, but never use the count.")
    if not has_seen:
        if name:
            return Claim(f"I remember you. I have notes on {name}.", filed)
        return Claim("Nothing yet. Show me how you fight.")
    if not reading.matches:
        if name:
            return Claim(f"My notes call this {name}.", filed)
        return Claim("I count your moves, and take notes only when I am losing.")
    if filed.profile in stage.styles:
        return Claim(f"You fight like {name}.", filed, read(frame, "matches", filed.profile))
    if not (match := best_match(frame, stage.styles if name else None)):
        return Claim("You fit no style well.", filed)
    nearest = a_profile(stage, frames, match.name)
    if name:
        return Claim(f"I have seen this before. You fight much like {nearest}.", filed, match)
    return Claim(f"You are hard to place. Nearest: {nearest}.", filed, match)
