"""The rival's profiles by name, and which of them it takes the player for."""

from collections.abc import Mapping, Sequence

from game.core.records.claims import Claim, Filed, Read, read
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


def best_match(frame: Frame, among: Sequence[str] | None = None) -> Read | None:
    table = "matches" if frame.reading.matches else "similarities"
    matches = {n: m for n, m in matches_of(frame.reading).items() if m and n in (among or [n])}
    return read(frame, table, likeliest(matches)) if matches else None


def sighting(stage: Stage, frames: Sequence[Frame]) -> Claim:
    """What it makes of the player now."""
    frame, reading, has_seen = frames[-1], frames[-1].reading, len(frames) > 1
    filed = Filed(reading.profile, frame.turn)
    name = a_profile(stage, filed.profile) if filed.profile else ""
    if reading.belief:
        hunch = read(frame, "belief", likeliest(reading.belief))
        return Claim(f"My hunch about you is “{hunch.name}”.", hunch)
    if reading.threshold is None:
        return Claim("I count your moves, but never use the count.")
    if not has_seen:
        if name:
            return Claim(f"I remember you, and have you filed as {name}.", filed)
        return Claim("Nothing yet. Show me how you fight.")
    if not reading.matches:
        if name:
            return Claim(f"I have you filed as {name}.", filed)
        return Claim("I count your moves, and file them only when I am losing.")
    if filed.profile in stage.styles:
        return Claim(f"You fight like {name}.", filed, read(frame, "matches", filed.profile))
    if not (match := best_match(frame, stage.styles if name else None)):
        return Claim("You fit no style well.", filed)
    nearest = a_profile(stage, match.name)
    if name:
        return Claim(f"You fight as you did before ({name}), much like {nearest}.", filed, match)
    return Claim(f"You fit no style well. The nearest is {nearest}.", filed, match)
