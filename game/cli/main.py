"""The entry point: runs a command, and turns its failures into exit codes."""

import gc
import os
import sys
import warnings
from collections.abc import Sequence
from functools import partial

from game.cli.console import flush_or_discard, is_closed_pipe, prepare_streams, say
from game.cli.stopping import Stop
from game.storage.errors import InputError, InputWarning

BAD_INPUT = 2


def main(arguments: Sequence[str] | None = None) -> int:
    """Without `arguments` this is the whole process, and so may set its signals and collector."""
    # The matrices here are tiny: BLAS threads would only compete with the builder's.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    prepare_streams()
    stop = Stop()
    try:
        if arguments is None:
            stop.listen()
            gc.set_threshold(10_000)  # Records are many, and seldom hold cycles.
        _run(arguments)
    except KeyboardInterrupt:
        return stop.announce()
    except Exception as error:
        if stop.heard:  # A library has turned the interrupt into an error of its own.
            return stop.announce()
        if isinstance(error, OSError) and is_closed_pipe(error):  # The reader has seen enough.
            return 0
        if (message := _explain(error)) is None:
            raise
        say(f"error: {message}")
        return BAD_INPUT
    finally:
        flush_or_discard(sys.stdout)
    return 0


def _run(arguments: Sequence[str] | None) -> None:
    from game.cli.arguments import parse  # It takes long enough to be interrupted.

    with warnings.catch_warnings():
        warnings.simplefilter("always", InputWarning)
        warnings.showwarning = partial(_warn, set())
        parse(arguments)()
    sys.stdout.flush()


def _warn(said: set[str], warning: Warning | str, *_where: object, **_more: object) -> None:
    if (message := str(warning)) not in said:
        said.add(message)
        say(f"warning: {message}")


def _explain(error: Exception) -> str | None:
    """None for a fault of the game's own, which deserves its traceback."""
    match error:
        case InputError():
            return str(error)
        case ImportError(name="numba"):
            return f"builds, evaluations and experiments are compiled: {error}"
        case ModuleNotFoundError():
            return f"{error.name} is not installed; see the README"
        case MemoryError():
            return "there is not enough memory; try a smaller scenario, or fewer --jobs"
        case OSError(errno=int()):
            return f"{error.filename or 'the output cannot be written'}: {error.strerror}"
    return None
