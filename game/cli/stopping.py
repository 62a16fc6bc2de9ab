"""Stopping promptly on Ctrl-C, or when the system asks.

Python acts on a signal only in the main thread, between two bytecodes, and waits for the other
threads before it exits. A kernel that is compiling holds up either for tens of seconds. So a
watchdog hears the signal too, and ends the process if it has not ended by itself. That loses
nothing stored, since every file is written atomically.
"""

import os
import signal
import socket
import sys
import threading
import time
from typing import Any

from game.cli.console import say
from game.storage.interrupts import wait_for_writes

_GRACE = 0.5  # Seconds in which to close the window.
_LONGEST_WRITE = 5.0  # Seconds more, if a finished round is being stored.
_MESSAGES: dict[int, str] = {signal.SIGINT: "Interrupted.", signal.SIGTERM: "Terminated."}
if sys.platform != "win32":
    _MESSAGES[signal.SIGHUP] = "The terminal has closed."


class Stop:
    def __init__(self) -> None:
        self.heard: int | None = None  # The signal's number.
        self._interrupted = False
        self._announced = threading.Lock()

    def listen(self) -> None:
        """This lasts for the life of the process."""
        listener, bell = socket.socketpair()  # Windows cannot wake a pipe.
        bell.setblocking(False)
        signal.set_wakeup_fd(bell.detach(), warn_on_full_buffer=False)
        for number in _MESSAGES:
            if signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, self._interrupt)
        sys.unraisablehook = self._report_unraisable
        threading.Thread(target=self._watch, args=(listener,), daemon=True).start()

    def announce(self) -> int:
        """Say, once, why the command stops. Returns the exit code."""
        number = self.heard or signal.SIGINT
        if self._announced.acquire(blocking=False):
            say(_MESSAGES[number])
        return 128 + number

    def _interrupt(self, number: int, _frame: object) -> None:
        self.heard = number
        if not self._interrupted:  # A second one would break into the tidying up.
            self._interrupted = True
            raise KeyboardInterrupt

    def _report_unraisable(self, unraisable: Any) -> None:
        """The compiler's callbacks swallow the interrupt, and would print it as a traceback."""
        if not self.heard:
            sys.__unraisablehook__(unraisable)

    def _watch(self, listener: socket.socket) -> None:
        while rung := listener.recv(1):
            if rung[0] in _MESSAGES:
                self.heard = rung[0]
                time.sleep(_GRACE)
                wait_for_writes(_LONGEST_WRITE)
                os._exit(self.announce())
