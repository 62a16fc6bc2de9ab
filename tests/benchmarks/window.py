"""Measures the window: its frames, its load at rest, and its first start.

It uses the display if there is one; SDL_VIDEODRIVER=dummy leaves the display's own cost out.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from unittest.mock import patch

from game.core.setup import Setup
from game.storage.folders import shipped
from game.ui import launch
from game.ui.input.intents import Command, Slot
from game.ui.input.keys import SCANCODES, key_of
from game.ui.scenes.menu import MenuScene
from game.ui.scenes.scene import Stack
from game.ui.window import Window
from tests.benchmarks.measuring import Row
from tests.courses import scenario_file

import pygame  # isort: skip (game.ui sets pygame's environment first)
from game.ui.scenes.loading import freeze_modules

SIZE = (1920, 1080)
FRAME = 1 / 60
FRAMES_BETWEEN_KEYS = 20
ATTACKS = ("slash", "fireball", "strike", "shoot")

# Runs the real command, says when the menu has been shown, and then plays some turns of each mode.
FIRST_START = """
import time
from game.ui.window import Window

def run(window):
    print(time.time(), flush=True)
    from game.core.setup import Setup
    from game.ui import launch
    from game.ui.input.intents import Slot
    from game.ui.scenes.fight import FightScene
    from numba.core import event
    with event.install_recorder("numba:compile") as compiled:
        for mode in ("boss", "duel"):
            launch.fight(window.stack, Setup(mode, player="New"), raise_errors=True)
            while not isinstance(window.stack.top, FightScene):
                time.sleep(0.05)
                window.advance(0.05)
            for slot in range(24):
                window.stack.top.handle(Slot(slot % 8))
                window.advance(0.05)
            window.stack.to_menu()
    print(len(compiled.buffer))

Window.run = run
from game.cli.main import main
raise SystemExit(main([]))
"""


def rows():
    waited, compiled = first_start()
    yield Row(
        "First start on a new machine",
        f"{waited:.1f} s; {'compiles' if compiled else 'no compiling'}",
    )
    heavy = imported_by_help() & {"numba", "pygame"}
    yield Row("`--help` imports", ", ".join(heavy) or "neither")
    fights = {"boss": ["boss"], "duel": ["duel"], "board": ["boss", scenario_file("tide")]}
    for mode, fight in fights.items():
        shares = [1000 * share for share in statistics.quantiles(frame_times(*fight), n=100)]
        yield Row(
            f"A frame at 1080p, {mode} (SDL's {_driver()} driver)",
            f"{shares[98]:.1f} ms; median {shares[49]:.1f} ms",
        )
    loads = {screen: paused_load(screen) for screen in ("fight", "watch", "menu")}
    yield Row("A paused game", ", ".join(f"{screen} {load:.1%}" for screen, load in loads.items()))


def imported_by_help():
    command = [sys.executable, "-X", "importtime", shipped("run.py"), "--help"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    return {line.split("|")[-1].strip() for line in lines}


def frame_times(mode, scenario=None, clock=time.perf_counter):
    """Seconds for each frame of a played fight and a watched one, at 1080p with the full overlay.

    A frame is all that the loop does between two rests: input, any turn and its saving, drawing,
    and the flip. Frames in which nothing had to be drawn are left out.
    """
    times = []
    with _open_window() as window:
        for bot in (None, f"melee:ranged@{4 if scenario else 15}"):
            scene = _fight(window, Setup(mode, bot=bot, player="Bench", scenario=scenario))
            if bot:
                _press(Command.FASTER)
            for frame in count():
                if window.stack.top is not scene:
                    break
                if not bot and frame % FRAMES_BETWEEN_KEYS == 0:
                    _press(_next_move(scene.session.record))
                    if scene.session.record.mode != "board":  # There it would undo a warning.
                        _press(Command.NEXT)  # With a preview, there is the most to draw.
                shown, started = window.canvas, clock()
                window.advance(FRAME)
                if window.canvas is not shown:
                    times.append(clock() - started)
            assert scene.session.record.over, "the window lost the focus"
            window.stack.to_menu()
    return times


def paused_load(screen="fight", seconds=3.0):
    """The share of a core used by a paused `fight`, a paused `watch` or the `menu`, left alone."""
    with _open_window() as window:
        if screen != "menu":
            _fight(window, Setup("boss", bot="melee" if screen == "watch" else None))
            _press(Command.WAIT if screen == "watch" else Command.BACK)
        for _ in range(30):
            window.advance(0.1)
        pygame.time.set_timer(pygame.QUIT, round(1000 * seconds), 1)
        started, used = time.perf_counter(), time.process_time()
        window.run()
        return (time.process_time() - used) / (time.perf_counter() - started)


def first_start():
    """Seconds from launch to the menu's first frame, and whether fights then compiled anything.

    The process, the user folder and the copy of the game are new, and no package has any bytecode,
    as after `uv tool install`. Only the standard library keeps its own, as Python ships with it.
    """
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        for part in ("ai", "game", "assets", "data"):
            shutil.copytree(shipped(part), root / part, ignore=shutil.ignore_patterns("*.pyc"))
        _share_standard_bytecode(root / "bytecode")
        environment = os.environ | {
            "ADAPTIVE_ARENA_HOME": str(root / "home"),
            "PYTHONPYCACHEPREFIX": str(root / "bytecode"),
            "PYTHONPATH": folder,
            "SDL_VIDEODRIVER": _driver(),
        }
        started = time.time()
        command = [sys.executable, "-c", FIRST_START]
        shown, compiled = subprocess.check_output(command, cwd=root, env=environment).split()
        return float(shown) - started, int(compiled) > 0


def _share_standard_bytecode(prefix):
    library = Path(os.__file__).parent
    for folder, inner, names in os.walk(library):
        inner[:] = set(inner) - {"site-packages", "test"}
        if (cache := Path(folder)).name == "__pycache__":
            mirror = prefix / cache.parent.relative_to(cache.anchor)
            mirror.mkdir(parents=True, exist_ok=True)
            for name in names:
                if ".opt-" not in name:
                    shutil.copy(cache / name, mirror)


def _driver():
    pygame.display.init()
    driver = pygame.display.get_driver()
    pygame.display.quit()
    return driver


@contextmanager
def _open_window():
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, ADAPTIVE_ARENA_HOME=home):
        stack = Stack()
        stack.push(MenuScene(stack, Setup("boss")))
        window = Window(stack)
        freeze_modules()
        pygame.event.set_blocked(pygame.WINDOWFOCUSLOST)  # Or the fight would pause.
        pygame.display.set_mode(SIZE, pygame.RESIZABLE)
        try:
            yield window
        finally:
            stack.quit()
            pygame.display.quit()


def _fight(window, setup):
    launch.fight(window.stack, setup, raise_errors=True)
    loading = window.stack.top
    while window.stack.top is loading:
        time.sleep(0.05)
        window.advance(0.05)
    return window.stack.top


def _press(intent):
    pygame.event.post(pygame.event.Event(pygame.KEYDOWN, scancode=SCANCODES[key_of(intent)]))


def _next_move(record):
    if record.mode == "board":
        return Command.WAIT
    for slot, (name, option) in enumerate(record.frame.options.items()):
        if name in ATTACKS and not option.refusal:
            return Slot(slot)
    return Command.WAIT
