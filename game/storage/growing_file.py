"""A file that grows a piece at a time, and is whole on disk after each.

It is a body, which only grows, and an ending, which each piece replaces. A short file is written
afresh each time. A long one is extended in place, so that the work stays in line with its length.
"""

import os
import warnings
import zlib
from itertools import count
from pathlib import Path

from game.storage.atomic import unwritable, write_atomically
from game.storage.errors import InputWarning
from game.storage.reading import is_present, read_end

IN_PLACE_FROM = 4_000_000  # Bytes, unpacked.
_END_BYTES = 80  # They hold a checksum, and so tell one such file from another.


class GrowingFile:
    """A name that ends in .gz is compressed.

    It replaces only the file that was there when it was made, or that it wrote itself. If another
    program has written there since, it moves to a new name.
    """

    def __init__(self, path: Path) -> None:
        self.path, self.size = path, 0  # The body's, unpacked.
        is_packed = path.suffix.lower() == ".gz"
        self._packer = zlib.compressobj(6, wbits=16 + zlib.MAX_WBITS) if is_packed else None
        self._body, self._ending = bytearray(), b""  # As they go on disk.
        self._stored_body, self._stored_ending = 0, b""  # The length of one, and the other.
        self._seen = self._end_on_disk()

    def add(self, piece: bytes, ending: bytes) -> None:
        """Nothing is written until `store`."""
        self.size += len(piece)
        if self._packer:
            piece = self._packer.compress(piece) + self._packer.flush(zlib.Z_SYNC_FLUSH)
            last = self._packer.copy()
            ending = last.compress(ending) + last.flush()
        self._body += piece
        self._ending = ending

    def store(self) -> None:
        """After a fault, the next call writes all that this one could not."""
        if not self._body:
            return
        found = self._end_on_disk()
        if found not in (None, self._seen):
            self._move_on()
        elif self._stored_body == len(self._body):
            return
        if found == self._seen and self._stored_body and self.size > IN_PLACE_FROM:
            self._extend()
        else:
            write_atomically(self.path, bytes(self._body) + self._ending)
        self._stored_body, self._stored_ending = len(self._body), self._ending
        self._seen = (self._body[-_END_BYTES:] + self._ending)[-_END_BYTES:]

    def _end_on_disk(self) -> bytes | bytearray | None:
        return read_end(self.path, _END_BYTES) if is_present(self.path) else None

    def _move_on(self) -> None:
        taken = self.path
        stem, dot, suffixes = taken.name.partition(".")
        names = (taken.with_name(f"{stem}-{number}{dot}{suffixes}") for number in count(2))
        self.path = next(name for name in names if not os.path.lexists(name))
        self._stored_body = 0
        cause = f"{taken}: another program has written it, so this recording is in {self.path.name}"
        warnings.warn(cause, InputWarning, stacklevel=1)

    def _extend(self) -> None:
        try:
            try:
                self._write_after_body(self._body[self._stored_body :] + self._ending)
            except OSError:  # Such as a full disk. The old ending needs no more room.
                self._write_after_body(self._stored_ending)
                raise
        except OSError as error:
            raise unwritable(self.path, error) from error

    def _write_after_body(self, content: bytes | bytearray) -> None:
        with self.path.open("r+b") as file:
            file.seek(self._stored_body)
            file.write(content)
            file.truncate()
            os.fsync(file.fileno())
