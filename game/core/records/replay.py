"""Replays: the records of some fights, in one versioned JSON file, which may be gzipped.

A replay needs neither the rules nor a model, so it still opens after they change.
"""

import gc
import hashlib
import json
import re
import warnings
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import SchemaValidator

from game.core.mode import AnyMode
from game.core.records.fight import AnyRecord, FightRecord, require
from game.core.setup import MOST_SEED
from game.storage.errors import InputError, InputWarning
from game.storage.growing_file import IN_PLACE_FROM, GrowingFile
from game.storage.json_text import explain, failing_fast, parse_json, require_not_newer
from game.storage.reading import in_words, is_present, read_start, read_whole

FORMAT_VERSION = 1
EXPEDITION = "expedition"  # The key of a run's summary. Its rounds are of several modes.
MOST_BYTES = 128_000_000  # Unpacked.
_SUMMARY_BYTES = 1_000_000  # The room that the rounds leave for the summary.
_VERSION = b'{"version":%d,' % FORMAT_VERSION
_OPENINGS = (_VERSION + b'"replay":{"seed"', _VERSION + b'"checksum"')  # Either may come first.
_GZIP = b"\x1f\x8b"
_LAST_FIELDS = ("played", "agent_wins")  # Of each round as it is written. They mark its end.
_ROUND_END = re.compile(rb',"played":\d+,"agent_wins":\d+\}')


@dataclass(frozen=True)
class Replay:
    seed: int
    rounds: Sequence[AnyRecord]
    summary: dict[str, Any]  # What the JSON says of the series besides its rounds.


class ReplayFullError(InputError):
    """The replay holds the earlier rounds, and has no room for this one."""


class ReplayWriter:
    """Writes a series to one file. Each round is on disk as soon as it has been added."""

    def __init__(self, path: Path, seed: int, earlier: Sequence[AnyRecord] = ()) -> None:
        """The `earlier` rounds are written along with the next."""
        require_free_for_replay(path)
        self._file, self._seed, self._count = GrowingFile(path), seed, 0
        self._digest = hashlib.sha256()
        self._earlier = list(map(_round_text, earlier))

    def add(self, record: AnyRecord, summary: dict[str, Any], more_rounds: int = 0) -> None:
        """`more_rounds` are still to come, so a series that cannot fit is refused at its start."""
        self._require_room(text := _round_text(record), more_rounds)
        texts, self._earlier = [*self._earlier, text], []
        piece = (b"," if self._count else _body_start(self._seed)) + b",".join(texts)
        self._digest.update(piece)
        whole, end = self._digest.copy(), _body_end(_compact(summary))
        whole.update(end)
        opening = b"" if self._count else _VERSION + b'"replay":'
        self._file.add(
            opening + piece, b'%s,"checksum":"%s"}\n' % (end, whole.hexdigest().encode())
        )
        self._count += len(texts)
        self._file.store()

    def close(self) -> None:
        """Write it again if a fault kept a round off the disk, or another program replaced it."""
        self._file.store()

    def _require_room(self, text: bytes, more_rounds: int) -> None:
        path, room = self._file.path, MOST_BYTES - _SUMMARY_BYTES
        if self._file.size + len(text) * (1 if self._count else 1 + more_rounds) > room:
            limit = f"{path}: a replay holds at most {in_words(MOST_BYTES)}"
            if self._count:
                raise ReplayFullError(f"{limit}, so it ends after round {self._count:,}.")
            fitting = max(0, room) // len(text)
            raise InputError(f"{limit}, which is about {fitting:,} of these rounds; record fewer")


def _round_text(record: AnyRecord) -> bytes:
    fields = vars(record) | {"frames": record.frames[:1]}
    last = {name: fields.pop(name) for name in _LAST_FIELDS}
    return _compact(fields | last)


def require_free_for_replay(path: Path) -> None:
    """Refuse, before a match is played, to record over anything but a replay."""
    if not (is_present(path) and (start := read_start(path, 1000))):
        return
    with suppress(zlib.error):
        start = _unpacked(start, 100)
    if not start.startswith(_OPENINGS):
        raise InputError(f"{path}: exists, and is not a replay that this version can replace")


def read_replay(path: Path, modes: Mapping[str, AnyMode]) -> Replay:
    try:
        content = _unpacked(read_whole(path, MOST_BYTES), MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise InputError(f"{path}: unpacks to more than the limit of {in_words(MOST_BYTES)}")
        require_not_newer(path, "replay", content, FORMAT_VERSION)
        content = _without_cut_round(path, content)
        with _without_garbage_collection() if len(content) > IN_PLACE_FROM else nullcontext():
            hook = partial(_record_if_round, modes)
            tree = parse_json(path, "replay", content, FORMAT_VERSION, object_hook=hook)
        seed, summary, rounds = (tree["replay"][key] for key in ("seed", "summary", "rounds"))
        seed, summary = _validator(tuple[int, dict[str, Any]]).validate_python((seed, summary))
        require(all(isinstance(each, FightRecord) for each in rounds), "a round is incomplete")
        if tree["checksum"] not in map(_checksum, _bodies(content)):
            raise InputError(f"{path}: is damaged: its contents do not match its checksum")
        is_run = rounds and EXPEDITION in summary
        require(is_run or len({r.mode for r in rounds}) == 1, "it needs rounds, all of one mode")
    except (ValueError, LookupError, TypeError, RecursionError, zlib.error) as damage:
        cause = f" ({explain(damage)})" if isinstance(damage, ValueError) else ""
        raise InputError(f"{path}: is damaged, or is not a replay{cause}") from None
    return Replay(seed, rounds, summary)


def _without_cut_round(path: Path, content: bytes) -> bytes:
    """A long replay is extended in place, so a power cut can end it in the middle of a round."""
    is_long = len(content) > IN_PLACE_FROM and content.startswith(_OPENINGS[0])
    if not is_long or (b',"checksum":"' in content[-100:] and content.rstrip().endswith(b"}")):
        return content
    ends = [found.end() for found in _ROUND_END.finditer(content)]
    cause = f"{path}: is cut short, so only its {len(ends):,} whole rounds are read"
    warnings.warn(cause, InputWarning, stacklevel=1)
    body = content[content.index(b"{", 1) : max(ends, default=0)] + _body_end(b"{}")
    return b'%s"replay":%s,"checksum":"%s"}' % (_VERSION, body, _checksum(body).encode())


def _bodies(content: bytes) -> Iterator[bytes]:
    """The `replay` as it stands in the file, and then as it was before any reformatting."""
    start, end = content.find(b'"replay":') + len(b'"replay":'), content.rfind(b',"checksum":')
    yield content[start : end if end > start else content.rfind(b"}")]
    yield _compact(dict.fromkeys(("seed", "rounds", "summary")) | json.loads(content)["replay"])


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """A long replay is millions of objects with no cycles. Searching them would treble the wait."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _unpacked(content: bytes, most_bytes: int) -> bytes:
    if not content.startswith(_GZIP):
        return content
    return zlib.decompressobj(wbits=16 + zlib.MAX_WBITS).decompress(content, most_bytes)


def _record_if_round(modes: Mapping[str, AnyMode], tree: dict[str, Any]) -> object:
    """A round is checked as soon as it has been parsed, so only one is held twice."""
    if "agent_wins" not in tree or "played" not in tree:
        return tree
    mode = modes[tree["mode"]]
    record: AnyRecord = _validator(mode.record_type).validate_python(tree)
    require(record.turns, "a round has no turns")
    record.frames = [record.frames[0], *(turn.after for turn in record.turns)]
    return mode.read_record(record)


@cache
def _validator(kind: Any) -> SchemaValidator:
    return SchemaValidator(failing_fast(TypeAdapter(kind).core_schema, MOST_SEED))


def _compact(tree: Any) -> bytes:
    return json.dumps(tree, separators=(",", ":"), default=vars).encode()


def _body_start(seed: int) -> bytes:
    return b'{"seed":%d,"rounds":[' % seed


def _body_end(summary: bytes) -> bytes:
    return b'],"summary":%s}' % summary


def _checksum(body: bytes) -> str:
    return hashlib.sha256(body).hexdigest()
