"""Running the game as a process of its own, as a user does."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "samples"

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, pipes or limits")


def start(*arguments, prelude="", environment=None, **options):
    """`prelude` is Python to run first, to set up a fault."""
    program = f"import sys\nsys.path.insert(0, {str(ROOT)!r})\n{prelude}\n"
    program += "from game.cli.main import main\nsys.exit(main())"
    return subprocess.Popen(
        [sys.executable, "-c", program, *map(str, arguments)],
        env=os.environ | (environment or {}),
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options,
    )


def finish(process):
    """Its exit code, output and messages."""
    try:
        out, err = process.communicate(timeout=120)
    finally:
        process.kill()
    return process.returncode, out, (err or b"").decode(errors="replace")
