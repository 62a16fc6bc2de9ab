"""Building the expedition, and one encounter."""

import tempfile

from game.storage.folders import shipped
from tests.benchmarks.measuring import Row, run_game
from tests.courses import scenario_file


def rows():
    with tempfile.TemporaryDirectory() as out:
        one = "build_model", f"--scenario={scenario_file('grove')}", f"--out={out}"
        first, _ = run_game(*one)
        spent, _ = run_game(*one)
        yield Row("`build_model`, one encounter", f"{spent:.0f} s ({first:.0f} s with compiling)")
        spent, memory = run_game("build_model", "expedition", f"--out={out}")
        yield Row("`build_model expedition`", f"{spent:.0f} s; {memory / 1e6:.0f} MB")
    size = sum(path.stat().st_size for path in shipped("data", "models").iterdir())
    yield Row("All the shipped models", f"{size / 1e6:.1f} MB")
