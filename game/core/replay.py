"""Replays: the records of some fights, in one versioned JSON file, which may be gzipped.

A replay needs neither the rules nor a model, so it still opens after they change.
"""

import gzip
import hashlib
import json
import re
import zlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import SchemaValidator

from game.core.mode import AnyMode
from game.core.records import AnyRecord, require
from game.core.setup import MOST_SEED
from game.storage.atomic import write_atomically
from game.storage.errors import InputError
from game.storage.json_text import (
    explain,
    failing_fast,
    parse_json,
    require_few_values,
    require_not_newer,
)
from game.storage.reading import in_words, is_present, read_start, read_whole

FORMAT_VERSION = 1
EXPEDITION = "expedition"  # The key of a run's summary. Its rounds are of several modes.
MOST_BYTES = 128_000_000  # Unpacked.
_SUMMARY_BYTES = 1_000_000  # The room that the rounds leave for the summary.
_OPENING = b'{"version":%d,"checksum"' % FORMAT_VERSION
_GZIP = b"\x1f\x8b"
# The file is written again whenever it has grown by this much, so long runs take linear time.
_GROWTH = 1.25
_LAST_FIELDS = ("played", "agent_wins")  # Of each round as it is written. They mark its end.
_ROUND_END = re.compile(rb',"played":\d+,"agent_wins":\d+\}')
_FEWEST_ROUND_BYTES = 200


@dataclass(frozen=True)
class Replay:
    seed: int
    rounds: Sequence[AnyRecord]
    summary: dict[str, Any]  # What the JSON says of the series besides its rounds.


class ReplayFullError(InputError):
    """The replay holds the earlier rounds, and has no room for this one."""


class ReplayWriter:
    """Writes a series to one file as it is played. A name that ends in .gz is compressed."""

    def __init__(self, path: Path, seed: int) -> None:
        require_free_for_replay(path)
        self._path, self._seed = path, seed
        self._rounds: list[bytes] = []
        self._summary = b"{}"
        self._size = self._written = 0

    def add(self, record: AnyRecord, summary: dict[str, Any], more_rounds: int = 0) -> None:
        """`more_rounds` are still to come, so a series that cannot fit is refused at its start."""
        fields = vars(record) | {"frames": record.frames[:1]}
        last = {name: fields.pop(name) for name in _LAST_FIELDS}
        content = _compact(fields | last)
        try:
            require_few_values(content)
        except ValueError as excess:
            self.flush()
            refusal = ReplayFullError if self._rounds else InputError
            raise refusal(f"{self._path}: a round cannot be recorded: {excess}") from None
        expected = self._size + len(content) * (1 + (0 if self._rounds else more_rounds))
        if expected > MOST_BYTES - _SUMMARY_BYTES:
            limit = f"{self._path}: a replay holds at most {in_words(MOST_BYTES)}"
            if self._rounds:
                self.flush()
                raise ReplayFullError(f"{limit}, so it ends after round {len(self._rounds):,}.")
            fitting = max(0, MOST_BYTES - _SUMMARY_BYTES) // len(content)
            raise InputError(f"{limit}, which is about {fitting:,} of these rounds; record fewer")
        self._rounds.append(content)
        self._summary, self._size = _compact(summary), self._size + len(content)
        if not more_rounds or self._size > _GROWTH * self._written:
            self.flush()

    def flush(self) -> None:
        if self._size == self._written:
            return
        body = _body(self._seed, self._rounds, self._summary)
        start = b'%s:"%s","replay":' % (_OPENING, _checksum(*body).encode())
        content = b"".join([start, *body, b"}\n"])
        if self._path.suffix.lower() == ".gz":
            content = gzip.compress(content, compresslevel=6, mtime=0)
        require_free_for_replay(self._path)
        write_atomically(self._path, content)
        self._written = self._size


def require_free_for_replay(path: Path) -> None:
    """Refuse, before a match is played, to record over anything but a replay."""
    if not (is_present(path) and (start := read_start(path, 1000))):
        return
    with suppress(zlib.error):
        start = _unpacked(start, 100)
    if not start.startswith(_OPENING):
        raise InputError(f"{path}: exists, and is not a replay that this version can replace")


def read_replay(path: Path, modes: Mapping[str, AnyMode]) -> Replay:
    try:
        content = _unpacked(read_whole(path, MOST_BYTES), MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise InputError(f"{path}: unpacks to more than the limit of {in_words(MOST_BYTES)}")
        tree = _parse(path, content, modes)
        body = tree["replay"]
        seed, summary = _validator(tuple[int, dict[str, Any]]).validate_python(
            (body["seed"], body["summary"])
        )
        require(all(isinstance(each, _Round) for each in body["rounds"]), "a round is incomplete")
        texts = [each.text for each in body["rounds"]]
        if tree["checksum"] != _checksum(*_body(seed, texts, _compact(summary))):
            raise InputError(f"{path}: is damaged: its contents do not match its checksum")
        rounds = [each.record for each in body["rounds"]]
        is_run = rounds and EXPEDITION in summary
        require(is_run or len({r.mode for r in rounds}) == 1, "it needs rounds, all of one mode")
    except (ValueError, LookupError, TypeError, RecursionError, zlib.error) as damage:
        cause = f" ({explain(damage)})" if isinstance(damage, ValueError) else ""
        raise InputError(f"{path}: is damaged, or is not a replay{cause}") from None
    return Replay(seed, rounds, summary)


@dataclass(frozen=True)
class _Round:
    text: bytes  # As it was written, for the checksum.
    record: AnyRecord


def _parse(path: Path, content: bytes, modes: Mapping[str, AnyMode]) -> dict[str, Any]:
    """A round is checked as soon as it ends, so at most one round's worth of rubbish is parsed."""
    require_not_newer(path, "replay", content, FORMAT_VERSION)
    for stretch in _ROUND_END.split(content, maxsplit=MOST_BYTES // _FEWEST_ROUND_BYTES):
        require_few_values(stretch)

    def check_if_round(tree: dict[str, Any]) -> object:
        if "agent_wins" in tree and "played" in tree:
            return _Round(_compact(tree), _record(tree, modes[tree["mode"]]))
        return tree

    return parse_json(
        path, "replay", content, FORMAT_VERSION, object_hook=check_if_round, **_NUMBER_HOOKS
    )


def _in_range(parse: Callable[[str], float], text: str) -> float:
    """NaN is in no range."""
    require(abs(number := parse(text)) <= MOST_SEED, "a number is out of range")
    return number


_NUMBER_HOOKS = {
    "parse_int": lru_cache(partial(_in_range, int)),  # Most are the same few coordinates.
    "parse_float": partial(_in_range, float),
    "parse_constant": partial(_in_range, float),
}


def _unpacked(content: bytes, most_bytes: int) -> bytes:
    if not content.startswith(_GZIP):
        return content
    return zlib.decompressobj(wbits=16 + zlib.MAX_WBITS).decompress(content, most_bytes)


def _record(tree: dict[str, Any], mode: AnyMode) -> AnyRecord:
    record: AnyRecord = _validator(mode.record_type).validate_python(tree)
    require(record.turns, "a round has no turns")
    record.frames = [record.frames[0], *(turn.after for turn in record.turns)]
    mode.check_record(record)
    return record


@cache
def _validator(kind: Any) -> SchemaValidator:
    return SchemaValidator(failing_fast(TypeAdapter(kind).core_schema))


def _compact(tree: Any) -> bytes:
    return json.dumps(tree, separators=(",", ":"), default=vars).encode()


def _body(seed: int, rounds: Sequence[bytes], summary: bytes) -> list[bytes]:
    """In pieces, so that a long series is copied only once."""
    separated = [piece for each in rounds for piece in (b",", each)][1:]
    return [b'{"seed":%d,"rounds":[' % seed, *separated, b'],"summary":%s}' % summary]


def _checksum(*pieces: bytes) -> str:
    digest = hashlib.sha256()
    for piece in pieces:
        digest.update(piece)
    return digest.hexdigest()
