"""The replays that the window keeps of its latest fights, in the user's folder."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from game.core.replay import Replay, require_free_for_replay, write_replay
from game.storage.errors import InputError
from game.storage.folders import user_files, user_folder

MOST_KEPT = 50
_STAMP = "%Y%m%d-%H%M%S-%f"


@dataclass(frozen=True)
class Kept:
    """One of the latest replays, as its file's name describes it."""

    path: Path
    when: datetime
    mode: str
    agent: str
    turns: str


def keep_replay(replay: Replay) -> None:
    """Add one to the latest, and drop the oldest."""
    last = replay.rounds[-1]
    agent = re.sub(r"[^a-z0-9]+", "-", last.agent.lower())[-30:]
    name = f"{datetime.now(UTC):{_STAMP}}_{last.mode}_{agent}_{len(last.turns)}.json"
    write_replay(user_folder("replays", name), replay)
    for old in kept_replays()[MOST_KEPT:]:
        try:
            require_free_for_replay(old.path)
            old.path.unlink(missing_ok=True)
        except InputError:  # It is from a newer version, or is no longer a replay.
            continue
        except OSError as error:
            raise InputError(f"{old.path}: cannot be removed: {error.strerror}") from None


def kept_replays() -> list[Kept]:
    """The newest first. Files with other names are the user's own, and are left alone."""
    found = []
    for path in reversed(user_files("replays", "*.json")):
        try:
            stamp, mode, agent, turns = path.stem.split("_")
            when = datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC)
        except ValueError:
            continue
        found.append(Kept(path, when, mode, agent, turns))
    return found
