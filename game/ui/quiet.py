"""Keeps the complaints of system libraries off the terminal while SDL tries its drivers."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

_STDERR = 2


@contextmanager
def quietly() -> Iterator[None]:
    """ALSA and libwayland write straight to the descriptor, so `sys.stderr` cannot catch them.

    A real failure is not lost: pygame raises it.
    """
    with ExitStack() as undo:
        with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            kept = os.dup(_STDERR)
            undo.callback(os.close, kept)
            undo.callback(os.dup2, kept, _STDERR)
            os.dup2(nowhere.fileno(), _STDERR)
        yield
