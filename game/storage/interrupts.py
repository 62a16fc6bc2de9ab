"""Lets writes that belong together finish before Ctrl-C, or a request to stop, takes effect."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_STOPS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]
_writing = threading.RLock()


@contextmanager
def uninterrupted() -> Iterator[None]:
    """A signal that comes meanwhile is handled at the end. Only the main thread hears any."""
    is_main = threading.current_thread() is threading.main_thread()
    handlers = {n: handler for n in _STOPS if is_main and callable(handler := signal.getsignal(n))}
    heard: list[int] = []
    try:
        for number in handlers:
            signal.signal(number, lambda number, _: heard.append(number))
        with _writing:
            yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if heard:
            signal.raise_signal(heard[0])


def wait_for_writes(seconds: float) -> None:
    """For a thread that is about to end the process. No such write starts after this."""
    _writing.acquire(timeout=seconds)
