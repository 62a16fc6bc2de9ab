"""Replays: the turn records of some fights, in one versioned JSON file.

A replay needs neither the rules nor a model, so it still opens after they change.
"""

import hashlib
import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from game.storage.atomic import write_atomically
from game.storage.errors import InputError
from game.storage.folders import user_folder

FORMAT_VERSION = 1
MOST_KEPT = 50
LARGEST_MB = 64
PERSON = "human"  # In place of a bot's name.

_STAMP = "%Y%m%d-%H%M%S-%f"


@dataclass
class Record:
    """One fight, as far as it has gone."""

    mode: str
    agent: str
    stage: Any
    frames: list[Any]  # Before each turn, and after the last.
    turns: list[Any] = field(default_factory=list)
    trace: list[dict[str, Any]] = field(default_factory=list)
    bot: str = PERSON
    round: int = 1
    watched: bool = False  # Whether anyone but the user is choosing the player's actions.
    over: bool = False
    won: bool = False  # By the agent's side, as is the score. Both are set when it is over.
    score: float = 0.0
    player: str | None = None
    played: int = 0  # The player's earlier fights,
    agent_wins: int = 0  # and how many of them the agent's side won.

    @property
    def frame(self) -> Any:
        return self.frames[-1]

    def add(self, turn: Any) -> None:
        self.turns.append(turn)
        self.frames.append(turn.after)


@dataclass(frozen=True)
class Replay:
    seed: int
    rounds: Sequence[Record]
    summary: dict[str, Any]  # What the JSON says of the series besides its rounds.


@dataclass(frozen=True)
class Shapes:
    """The types of a mode's records, and how to tell a turn in words."""

    stage: type
    frame: type
    turn: type
    narrate: Callable[[Any, Any, Any], list[str]]


@dataclass(frozen=True)
class Kept:
    """One of the latest replays, as its file's name describes it."""

    path: Path
    when: datetime
    mode: str
    agent: str
    turns: str


def require_free_for_replay(path: Path) -> None:
    """Refuse, before a match is played, to record over anything but a replay."""
    try:
        with path.open("rb") as file:
            start = file.read(40)
    except FileNotFoundError:
        return
    except OSError as error:
        raise InputError(f"{path}: cannot hold a replay: {error.strerror}") from None
    if start and not start.startswith(f'{{"version":{FORMAT_VERSION},"checksum"'.encode()):
        raise InputError(f"{path}: exists, and is not a replay that this version can replace")


def write_replay(path: Path, replay: Replay) -> None:
    rounds = [vars(record) | {"frames": record.frames[:1]} for record in replay.rounds]
    body = _compact(vars(replay) | {"rounds": rounds})
    text = f'{{"version":{FORMAT_VERSION},"checksum":"{_checksum(body)}","replay":{body}}}\n'
    if len(text) > LARGEST_MB * 10**6:
        raise InputError(f"{path}: a replay holds at most {LARGEST_MB} MB; record fewer rounds")
    write_atomically(path, text.encode())


def read_replay(path: Path, shapes: Mapping[str, Shapes]) -> Replay:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_MB * 10**6 + 1)
        if len(content) > LARGEST_MB * 10**6:
            raise InputError(f"{path}: is larger than {LARGEST_MB} MB, the limit for a replay")
        tree = json.loads(content)
        if (version := tree["version"]) > FORMAT_VERSION:
            raise InputError(
                f"{path}: replay format {version} is from a newer Adaptive Arena; "
                f"this one reads up to {FORMAT_VERSION}"
            )
        body = tree["replay"]
        if tree["checksum"] != _checksum(_compact(body)):
            raise InputError(f"{path}: is damaged: its contents do not match its checksum")
        return Replay(body["seed"], [_record(r, shapes) for r in body["rounds"]], body["summary"])
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(f"{path}: is damaged, or is not a replay") from None


def keep_replay(replay: Replay) -> None:
    """Add one to the latest, and drop the oldest."""
    last = replay.rounds[-1]
    agent = re.sub(r"[^a-z0-9]+", "-", last.agent.lower())[-30:]
    name = f"{datetime.now(UTC):{_STAMP}}_{last.mode}_{agent}_{len(last.turns)}.json"
    write_replay(user_folder("replays", name), replay)
    for old in kept_replays()[MOST_KEPT:]:
        try:
            old.path.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"{old.path}: cannot be removed: {error.strerror}") from None


def kept_replays() -> list[Kept]:
    """The newest first. Files with other names are the user's own, and are left alone."""
    found = []
    for path in sorted(user_folder("replays").glob("*.json"), reverse=True):
        try:
            stamp, mode, agent, turns = path.stem.split("_")
            when = datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC)
        except ValueError:
            continue
        found.append(Kept(path, when, mode, agent, turns))
    return found


def _record(tree: dict[str, Any], shapes: Mapping[str, Shapes]) -> Record:
    shape = shapes[tree["mode"]]
    stage = TypeAdapter[Any](shape.stage).validate_python(tree["stage"])
    first = TypeAdapter[Any](shape.frame).validate_python(tree["frames"][0])
    record = replace(Record(**tree), stage=stage, frames=[first], turns=[])
    for turn in map(TypeAdapter[Any](shape.turn).validate_python, tree["turns"]):
        record.add(turn)
    return record


def _compact(tree: Any) -> str:
    return json.dumps(tree, separators=(",", ":"), default=vars)


def _checksum(body: str) -> str:
    return hashlib.sha256(body.encode()).hexdigest()
