"""Uses an installed copy as its user would: from another folder, with a new user folder.

xvfb-run -a -s "-screen 0 1400x900x24 -noreset" python tests/packaging/try_install.py COMMAND

COMMAND is the path of the installed `adaptive-arena`. This needs xdotool, and no Python package.
"""

import argparse
import contextlib
import importlib.util
import json
import os
import re
import subprocess
import tempfile
import time
import zipfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
MODES = ("boss", "duel")
PLACES = {"ai": "ai", "game": "game", "assets": "game/bundled/assets", "data": "game/bundled/data"}
PATIENCE = 600  # Seconds; a first build compiles.


def load_real_window(command):
    spec = importlib.util.spec_from_file_location("window", CHECKOUT / "tests/ui/real_window.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.GAME = [str(command)]
    return module


def output(*command):
    return subprocess.check_output([*map(str, command)], text=True, timeout=PATIENCE)


def check_wheel(wheel):
    """It holds each source file, asset and data file that git knows of, and nothing else."""
    expected = {}
    for folder, place in PLACES.items():
        listed = output(
            "git", "-C", CHECKOUT / folder, "ls-files", "-z", "-co", "--exclude-standard"
        )
        for name in filter(None, listed.split("\0")):
            expected[f"{place}/{name}"] = (CHECKOUT / folder / name).read_bytes()
    with zipfile.ZipFile(wheel) as archive:
        held = {n: archive.read(n) for n in archive.namelist() if ".dist-info/" not in n}
    wrong = sorted({name for name, _ in held.items() ^ expected.items()})
    assert not wrong, f"missing from the wheel, changed or stray: {wrong}"
    print(f"the wheel holds the checkout's {len(held)} files")


def shipped_data(command):
    ask = "from game.storage.folders import shipped; print(shipped('data'))"
    return Path(output(command.with_name("python"), "-c", ask).strip())


def watch_as_text(command, data):
    games = [(mode, data / f"{mode}.yaml") for mode in MODES]
    for source in sorted((CHECKOUT / "data" / "scenarios").glob("*.yaml")):
        mode = re.search(r"^mode: (\w+)", source.read_text(encoding="utf-8"), re.MULTILINE)[1]
        games.append((mode, data / "scenarios" / source.name))
    for mode, scenario in games:
        told = output(command, "watch", mode, "--headless", "--scenario", scenario)
        assert "mean score" in told.splitlines()[-1], told
        print(f"{scenario.name}: {told.splitlines()[-1]}")


def take_screenshots(command):
    for mode in MODES:
        output(command, "watch", mode, "--screenshot", f"{mode}.png", "--turn", 5)
        picture = Path(f"{mode}.png").read_bytes()
        assert picture.startswith(b"\x89PNG") and len(picture) > 20_000, f"{mode}: a blank picture"


def press_until(command, xdotool, arguments, keys, is_done):
    """Presses the keys over and over in the command's window."""
    game = subprocess.Popen([command, *arguments], stderr=subprocess.PIPE, text=True)
    try:
        deadline, was_seen = time.monotonic() + PATIENCE / 5, False
        while not is_done():
            assert game.poll() is None, f"{arguments} stopped: {game.stderr.read()}"
            assert time.monotonic() < deadline, f"{arguments} did not get to the end"
            if window := xdotool("search", "--onlyvisible", "--pid", str(game.pid)).split():
                xdotool("windowfocus", window[-1], "key", "--delay", "100", *keys)
                was_seen = True
            time.sleep(0.1)
    finally:
        game.terminate()
        _, errors = game.communicate(timeout=PATIENCE)
    assert was_seen and "Traceback" not in errors, errors
    print(f"{' '.join(arguments)}: ran in the window")


def use_the_window(command, xdotool, home):
    record = Path("watched.json")  # It is written as a fight ends.
    for arguments, keys in (
        (["watch", "duel"], ["equal"]),  # Faster.
        (["play", "expedition", "--seed", "1"], ["Return", "space"]),  # Wait until it is lost.
    ):
        press_until(command, xdotool, [*arguments, "--record", str(record)], keys, record.exists)
        record.unlink()
    # The tour ends in the workshop, where G saves the set-up.
    for number, (name, keys) in enumerate([("tour", ["Next", "g"]), ("workshop", ["2", "g"])], 1):
        saved = home / "scenarios" / f"workshop-{number}.yaml"
        press_until(command, xdotool, [name], keys, saved.exists)


def build(command, data, mode):
    small = Path(f"small-{mode}.yaml")
    rules = (data / f"{mode}.yaml").read_text(encoding="utf-8")
    small.write_text(re.sub(r"steps_per_style: \d+", "steps_per_style: 10000", rules), "utf-8")
    report = output(command, "build_model", mode, "--scenario", small, "--jobs", 1, "--json")
    (model,) = json.loads(report)["models"]
    written = Path(model["path"]).stat().st_mtime_ns
    output(command, "watch", mode, "--scenario", small, "--json")
    assert Path(model["path"]).stat().st_mtime_ns == written, f"{mode}: the model was not reused"
    print(f"{mode}: built a model of {model['states']:,} states, and played with it")


def try_install(command, builds, folder):
    os.environ.pop("PYTHONPATH", None)
    os.environ.update(ADAPTIVE_ARENA_HOME=str(folder / "home"), SDL_VIDEODRIVER="x11")
    data, window = shipped_data(command), load_real_window(command)
    print(f"{output(command, '--version').strip()}, with its data in {data}")
    watch_as_text(command, data)
    take_screenshots(command)
    assert json.loads(output(command, "watch", "expedition", "--json"))["series"][0]["rounds"]
    output(command, "web", "--out", "site")
    assert "game/bundled/data/tour.yaml" in zipfile.ZipFile("site/arena/game.zip").namelist()
    use_the_window(command, window.xdotool, folder / "home")
    assert not list(folder.rglob("*.npz")), "a shipped model was not found, and was built again"
    for mode in MODES:
        (folder / mode).mkdir()
        window.play(mode, folder / mode)
    for mode in builds:
        build(command, data, mode)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("command", type=Path)
    parser.add_argument("--wheel", type=Path, help="also compare this wheel with the checkout")
    parser.add_argument("--build", nargs="+", choices=MODES, default=(), help="small models too")
    options = parser.parse_args()
    if options.wheel:
        check_wheel(options.wheel)
    command = options.command.resolve()  # pipx and uv link to it from outside its environment.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        try_install(command, options.build, Path(folder))


if __name__ == "__main__":
    main()
