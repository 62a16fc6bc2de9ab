"""Plays a match of each mode in a real window, through real key presses. It needs xdotool.

xvfb-run -a -s "-screen 0 1400x900x24 -noreset" python tests/ui/real_window.py

Without -noreset, Xvfb restarts whenever its last client leaves, and turns the next one away.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

GAME = [sys.executable, str(Path(__file__).resolve().parents[2] / "run.py")]
ATTACKS = {"boss": ["2", "4", "space"], "duel": ["3", "5", "7"]}
PATIENCE = 120  # Seconds.


def xdotool(*arguments):
    command = ["xdotool", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE).stdout


def play(mode, home):
    record = home / f"{mode}.json"
    environment = os.environ | {"ADAPTIVE_ARENA_HOME": str(home), "SDL_VIDEODRIVER": "x11"}
    command = [*GAME, "play", mode, "--seed", "1", "--record", str(record)]
    game = subprocess.Popen(command, env=environment)
    try:
        deadline = time.monotonic() + PATIENCE
        while not record.exists():  # It is written as the fight ends.
            assert game.poll() is None, f"{mode}: the game stopped, with code {game.returncode}"
            assert time.monotonic() < deadline, f"{mode}: the fight did not end"
            if window := xdotool("search", "--onlyvisible", "--pid", str(game.pid)).split():
                xdotool("windowfocus", window[-1], "key", "--delay", "40", *ATTACKS[mode])
            time.sleep(0.05)
        time.sleep(4)  # For the result to appear.
        xdotool("key", "--delay", "100", "Escape", "Up", "Return")  # To the menu, and Quit.
        assert game.wait(20) == 0, f"{mode}: the game quit with code {game.returncode}"
    finally:
        game.kill()
    replayed = subprocess.check_output([*GAME, "replay", str(record), "--json"], env=environment)
    (fight,) = json.loads(replayed)["series"][0]["rounds"]
    assert "unfinished" not in fight and list(home.glob("players/*.json"))
    print(f"{mode}: played {fight['turns']} turns, saved and replayed")


if __name__ == "__main__":
    for mode in ATTACKS:
        with tempfile.TemporaryDirectory() as home:
            play(mode, Path(home))
