"""Replays: the turn records of some fights, in one versioned JSON file.

A replay needs neither the rules nor a model, so it still opens after they change.
"""

import gc
import hashlib
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import SchemaValidator

from game.storage.atomic import write_atomically
from game.storage.errors import InputError, refuse_newer
from game.storage.json_text import (
    explain,
    failing_fast,
    parse,
    require_not_newer,
    require_parsable,
    require_tame,
)
from game.storage.reading import is_present, read_start, read_whole

FORMAT_VERSION = 1
LARGEST_MB = 64
MOST_VALUES = 2_000_000  # In one round.
PERSON = "human"  # In place of a bot's name.

_AS_WRITTEN = re.compile(
    rb'\{"version":1,"checksum":"(?P<checksum>\w+)","replay":'
    rb'(?P<body>\{"seed":(?P<seed>\d+),"rounds":\[(?>(?P<rounds>.*)\],"summary":)'
    rb"(?P<summary>.*)\})\}\s*"
)
_BETWEEN_ROUNDS = re.compile(rb',(?=\{"mode":")')


@dataclass
class FightRecord:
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
    rounds: Sequence[FightRecord]
    summary: dict[str, Any]  # What the JSON says of the series besides its rounds.


@dataclass(frozen=True)
class Shapes:
    """The types of a mode's records, and how to tell a turn in words."""

    stage: type
    frame: type
    turn: type
    narrate: Callable[[Any, Any, Any], list[str]]
    check: Callable[[FightRecord], None]  # Raises ValueError if its parts do not fit together.


def require_free_for_replay(path: Path) -> None:
    """Refuse, before a match is played, to record over anything but a replay."""
    require_not_newer(path, "replay", FORMAT_VERSION)
    start = read_start(path, 40) if is_present(path) else b""
    if start and not start.startswith(f'{{"version":{FORMAT_VERSION},"checksum"'.encode()):
        raise InputError(f"{path}: exists, and is not a replay that this version can replace")


def write_replay(path: Path, replay: Replay) -> None:
    rounds = [vars(record) | {"frames": record.frames[:1]} for record in replay.rounds]
    body = _compact(vars(replay) | {"rounds": rounds})
    opening = f'{{"version":{FORMAT_VERSION},"checksum":"{_checksum(body)}","replay":'
    content = opening.encode() + body + b"}\n"
    if len(content) > LARGEST_MB * 10**6:
        raise InputError(f"{path}: a replay holds at most {LARGEST_MB} MB; record fewer rounds")
    try:
        for each in _split_rounds(body, 0, len(body)):
            require_parsable(each, MOST_VALUES)
    except ValueError as excess:
        raise InputError(f"{path}: a round cannot be recorded: {excess}") from None
    require_free_for_replay(path)
    write_atomically(path, content)


def read_replay(path: Path, shapes: Mapping[str, Shapes]) -> Replay:
    require_not_newer(path, "replay", FORMAT_VERSION)
    content = read_whole(path, LARGEST_MB * 10**6)
    try:
        body = _body_as_written(content) or _body_in_any_layout(path, content)
        seed, summary = _validator(tuple[int, dict[str, Any]]).validate_python(
            (body["seed"], body["summary"])
        )
        require_tame(summary)
        with _without_collecting():
            rounds = [_record(tree, shapes) for tree in body["rounds"]]
        if len({record.mode for record in rounds}) != 1:
            raise ValueError("it needs one or more rounds of one mode")
    except (ValueError, LookupError, TypeError, RecursionError) as damage:
        cause = f" ({explain(damage)})" if isinstance(damage, ValueError) else ""
        raise InputError(f"{path}: is damaged, or is not a replay{cause}") from None
    return Replay(seed, rounds, summary)


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Records hold no cycles, yet the collector would search them again and again as they grow."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _body_as_written(content: bytes) -> dict[str, Any] | None:
    """An untouched file is parsed a round at a time, so a long one takes far less memory."""
    parts = _AS_WRITTEN.fullmatch(content)
    if not parts or parts["checksum"].decode() != _checksum(parts["body"]):
        return None
    rounds = (parse(each, MOST_VALUES) for each in _split_rounds(content, *parts.span("rounds")))
    return {"seed": int(parts["seed"]), "rounds": rounds, "summary": parse(parts["summary"], 10**4)}


def _body_in_any_layout(path: Path, content: bytes) -> Any:
    tree = parse(content, MOST_VALUES)
    refuse_newer(path, "replay", tree["version"], FORMAT_VERSION)
    if tree["checksum"] != _checksum(_compact(tree["replay"])):
        raise InputError(f"{path}: is damaged: its contents do not match its checksum")
    return tree["replay"]


def _split_rounds(content: bytes, start: int, end: int) -> Iterator[bytes]:
    for comma in _BETWEEN_ROUNDS.finditer(content, start, end):
        yield content[start : comma.start()]
        start = comma.end()
    yield content[start:end]


def _record(tree: Any, shapes: Mapping[str, Shapes]) -> FightRecord:
    require_tame(tree)
    raw: FightRecord = _validator(FightRecord).validate_python(tree)
    shape = shapes[raw.mode]
    stage = _validator(shape.stage).validate_python(raw.stage)
    first = _validator(shape.frame).validate_python(raw.frames[0])
    record = replace(raw, stage=stage, frames=[first], turns=[])
    for turn in map(_validator(shape.turn).validate_python, raw.turns):
        record.add(turn)
    require(record.turns, "a round has no turns")
    shape.check(record)
    return record


def require(condition: object, fault: str) -> None:
    """For a mode's `Shapes.check`."""
    if not condition:
        raise ValueError(fault)


def are_shares(numbers: Iterable[float]) -> bool:
    """Between 0 and 1, but for rounding."""
    return all(-1e-6 <= number <= 1 + 1e-6 for number in numbers)


@cache
def _validator(shape: Any) -> SchemaValidator:
    return SchemaValidator(failing_fast(TypeAdapter(shape).core_schema))


def _compact(tree: Any) -> bytes:
    return json.dumps(tree, separators=(",", ":"), default=vars).encode()


def _checksum(body: bytes) -> str:
    return hashlib.sha256(body).hexdigest()
