"""What a player waits for with no compiler: a bot's search on a board, and a long replay."""

import tempfile
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

from game.board.rules import bots
from game.core.host import Host
from game.core.session import Session
from game.core.setup import Setup
from game.modes import game_for
from tests.benchmarks.measuring import Row, run_game, timed
from tests.courses import THRONE_ROAD, scenario_file

ROUNDS = 270


def rows():
    times = []
    with patch.object(bots, "_worth", timed(bots._worth, times)):
        for name in THRONE_ROAD.encounters:
            game = game_for(Setup("boss", bot="planner", scenario=scenario_file(name)))
            Session(game.loaded(Host()), range(5)).play_round()
    yield Row("Playing out one reply on a board, interpreted", f"{1e6 * fmean(times):.0f} µs")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "replay.json")
        run_game("watch", "boss", f"--rounds={ROUNDS}", f"--record={path}", "--json")
        spent, memory = min(run_game("replay", path, "--json") for _ in range(3))
        size = f"{path.stat().st_size / 1e6:.0f} MB"
    yield Row(f"Opening {ROUNDS} boss rounds, {size}", f"{spent:.1f} s; {memory / 1e6:.0f} MB")
