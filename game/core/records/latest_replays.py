"""The replays that the window keeps of its latest fights, in the user's folder."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from game.core.records.fight import AnyRecord
from game.core.records.replay import ReplayWriter, require_free_for_replay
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


def keep_replay(seed: int, record: AnyRecord, summary: dict[str, Any]) -> None:
    """Add one to the latest, and drop the oldest."""
    agent = re.sub(r"[^a-z0-9]+", "-", record.agent.lower())[-30:]
    name = f"{datetime.now(UTC):{_STAMP}}_{record.mode}_{agent}_{len(record.turns)}.json.gz"
    ReplayWriter(user_folder("replays", name), seed).add(record, summary)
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
    for path in reversed(user_files("replays", "*.json*")):
        try:
            stamp, mode, agent, turns = re.sub(r"\.json(\.gz)?$", "", path.name).split("_")
            when = datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC)
        except ValueError:
            continue
        if turns.isdigit():
            found.append(Kept(path, when, mode, agent, turns))
    return found
