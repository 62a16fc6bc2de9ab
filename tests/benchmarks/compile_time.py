"""Prints the processor seconds that numba spends compiling in a first `build_model`.

It runs the `run.py` of the working directory, so it can measure another version too. Give it an
empty ADAPTIVE_ARENA_HOME. The builds are small ones, which compile the same kernels.
"""

import re
import runpy
import sys
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path

from numba.core import event


class CompileClock(event.Listener):
    """A callee is compiled within its caller, so only the outermost spell counts."""

    def __init__(self):
        self.seconds, self._starts = 0.0, []

    def on_start(self, _):
        self._starts.append(time.thread_time())

    def on_end(self, _):
        started = self._starts.pop()
        if not self._starts:
            self.seconds += time.thread_time() - started


def build(mode, folder):
    text = Path("data", f"{mode}.yaml").read_text("utf-8")
    small = re.sub(r"steps_per_style: \S+", "steps_per_style: 10000", text)
    (scenario := folder / f"{mode}.yaml").write_text(small, "utf-8")
    sys.argv = [
        "run.py",
        "build_model",
        mode,
        "--jobs=1",
        f"--scenario={scenario}",
        f"--out={folder}",
    ]
    try:
        runpy.run_path("run.py", run_name="__main__")
    except SystemExit as ending:
        assert not ending.code


if __name__ == "__main__":
    sys.path[0] = str(Path.cwd())
    event.register("numba:compile", clock := CompileClock())
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(sys.stderr):
        for mode in ("boss", "duel"):
            build(mode, Path(folder))
    print(clock.seconds)
