"""Whatever a file holds, it either plays or gets one clear error."""

import gzip
import hashlib
import json
import re
import shutil
from pathlib import Path

import numpy as np
import pygame
import pytest
import yaml

from game.board.mode import BOARD
from game.core.records.replay import Replay, read_replay
from game.core.setup import Setup
from game.expedition.relic_values import worths_fingerprint
from game.modes import MODES, TYPED_NAMES
from game.storage.folders import shipped
from game.storage.model_file import file_name
from game.storage.players import save_path
from game.storage.settings import load_settings
from game.ui.drawing.canvas import Canvas
from game.ui.input.intents import Command, Seek
from game.ui.input.keys import bind
from game.ui.scenes.menu import MenuScene
from game.ui.scenes.replay import ReplayScene
from game.ui.scenes.scene import Stack
from tests.courses import LONG_NIGHT, THRONE_ROAD, scenario_file
from tests.faults.mutation import fuzz, mangle, mutate_arrays, spoiled, spoiled_yaml
from tests.faults.stand_ins import blank_model

SAMPLES = Path(__file__).parents[1] / "samples"
each_mode = pytest.mark.parametrize("mode", MODES)
GATE = scenario_file("gate")


def match_of(mode):
    """The words after `watch`."""
    return ("boss", "--scenario", GATE) if mode == "board" else (mode,)


def plays(result, path):
    """Whether the command succeeded. If not, it must have named the file in one short line."""
    lines = result.err.splitlines()
    assert all(path.name in line and len(line) < 800 for line in lines), result.err
    if result.code:
        assert (result.code, result.out) == (2, "")
        assert [line.startswith("error: ") for line in lines].count(True) == 1
    elif result.out.startswith("{"):
        json.loads(result.out, parse_constant=pytest.fail)
    return not result.code


def show(path):
    """Act out each turn of a replay in the window, but for the middle of a long one."""
    stack, rounds = Stack(), read_replay(path, MODES).rounds
    stack.push(scene := ReplayScene(stack, Replay(1, rounds, {})))
    surface, turns = pygame.Surface((480, 270)), len(rounds[0].turns)
    for turn in sorted({*range(min(3, turns)), turns - 1}):
        scene.handle(Seek(turn))
        stack.draw(Canvas(surface))
        scene.handle(Command.CONFIRM)
        stack.update(0.3)
        stack.draw(Canvas(surface))


@pytest.mark.parametrize("mode", [*MODES, "board-steps"])
def test_a_scenario(cli, mode, tmp_path, monkeypatch):
    shutil.copy(SAMPLES / "equipment-1.yaml", tmp_path)
    monkeypatch.setattr("game.core.game.model_for", lambda _, scenario, *__: blank_model(scenario))
    path, bot, replay = (tmp_path / name for name in ("fuzzed.yaml", "bot.yaml", "replay.json"))

    def trial(chance):
        path.write_bytes(spoiled_yaml(chance, (SAMPLES / f"scenario-1-{mode}.yaml").read_bytes()))
        checked = cli("check", path, "--json")
        if not plays(checked, path):
            assert re.search(r"fuzzed.yaml, line \d+: ", checked.err)
            return
        understood = checked.json()
        keys = {"name": "any", "mode": understood["mode"], "rules": "board"}
        if not mode.startswith("board"):
            del keys["rules"]
            keys["weights"] = dict.fromkeys(understood.get("abilities") or understood["actions"], 1)
        bot.write_text(yaml.safe_dump(keys))
        flags = ("--scenario", path, "--bot", bot, "--record", replay)
        assert plays(cli("watch", keys["mode"], *flags, "--headless"), path)
        show(replay)

    fuzz(trial, 8)


@each_mode
def test_a_bot(cli, mode, tmp_path):
    path = tmp_path / "fuzzed.yaml"

    def trial(chance):
        path.write_bytes(spoiled_yaml(chance, (SAMPLES / f"bot-1-{mode}.yaml").read_bytes()))
        if plays(checked := cli("check", path, "--json"), path):
            assert plays(
                cli("watch", *match_of(mode), "--bot", path, "--agent", "oracle", "--json"), path
            )
        else:
            assert re.search(r"fuzzed.yaml, line \d+: ", checked.err)

    fuzz(trial, 10)


@each_mode
@pytest.mark.parametrize("pattern", ["*.json", "*.memories/*.json"], ids=["save", "memory"])
def test_a_save(cli, mode, home, pattern):
    assert cli("watch", *match_of(mode), "--player", "Ann", "--json").code == 0
    (path,) = (home / "players").glob(pattern)
    whole, copy = path.read_bytes(), shutil.copytree(home / "players", home / "copy")

    def trial(chance):
        shutil.rmtree(home / "players")
        shutil.copytree(copy, home / "players")
        path.write_bytes(content := spoiled(chance, whole, json.loads, json.dumps))
        listed = cli("players", "--json")
        assert plays(listed, path)
        played = cli("watch", *match_of(mode), "--player", "Ann", "--json", "--trace")
        if not plays(played, path):
            assert path.read_bytes() == content
        elif "damaged" in listed.err + played.err:
            assert path.with_suffix(".damaged-1").read_bytes() == content
        else:
            assert cli("players").err == ""

    fuzz(trial, 4)


@pytest.mark.parametrize("mode", TYPED_NAMES)
def test_a_save_of_format_1(cli, mode, home):
    path, whole = save_path("Sample"), (SAMPLES / "save-1.json").read_bytes()

    def trial(chance):
        shutil.rmtree(path.parent, ignore_errors=True)
        path.parent.mkdir(parents=True)
        path.write_bytes(spoiled(chance, whole, json.loads, json.dumps))
        result = cli("watch", mode, "--player", "Sample", "--json", "--trace")
        assert plays(result, Path(path.stem)) or "newer" in result.err

    fuzz(trial, 4)


def test_the_settings(home):
    home.mkdir()
    whole, surface = (SAMPLES / "settings-1.json").read_bytes(), pygame.Surface((480, 270))

    def trial(chance):
        shutil.rmtree(home)
        home.mkdir()
        (home / "settings.json").write_bytes(
            content := spoiled(chance, whole, json.loads, json.dumps)
        )
        stack = Stack()
        stack.settings = load_settings(stack.notify)
        was_refused = bool(stack.notices)
        bind(stack.settings.keys)
        stack.push(MenuScene(stack, Setup("boss")))
        stack.draw(Canvas(surface))
        stack.save_settings()
        bind({})
        assert all("settings.json" in notice for notice in stack.notices)
        if was_refused:
            assert content in [path.read_bytes() for path in home.iterdir()]
        else:
            assert load_settings(pytest.fail) == stack.settings

    fuzz(trial, 30)


def sealed(body):
    """A replay with a true checksum, as the game would have written it."""
    text = json.dumps(body, separators=(",", ":"))
    return (
        f'{{"version":1,"checksum":"{hashlib.sha256(text.encode()).hexdigest()}","replay":{text}}}'
    )


@pytest.mark.parametrize("mode", [*MODES, "board-steps"])
def test_a_replay(cli, mode, tmp_path):
    path = tmp_path / "fuzzed.json"
    sample = SAMPLES / f"replay-1-{'expedition' if mode == 'board' else mode}.json.gz"
    body = json.loads(gzip.decompress(sample.read_bytes()))["replay"]
    record = body["rounds"][-1 if mode == "board" else 0]  # The finale has a rival too.

    def trial(chance):
        start = chance.randrange(len(record["turns"]) - 3)
        excerpt = record | {key: record[key][start : start + 3] for key in ("turns", "trace")}
        whole = sealed(body | {"rounds": [excerpt]}).encode()
        path.write_bytes(spoiled(chance, whole, lambda text: json.loads(text)["replay"], sealed))
        if plays(cli("replay", path, "--json", "--trace"), path):
            assert plays(cli("replay", path, "--headless"), path)
            show(path)

    fuzz(trial, 25)


@pytest.mark.slow
@each_mode
def test_a_model(cli, mode, tmp_path):
    if mode == "board":
        name = file_name(mode, BOARD.fingerprints(BOARD.scenario(GATE))[0])
        sample, flags = shipped("data", "models", name), match_of(mode)
    else:
        (sample,) = SAMPLES.glob(f"{mode}-*.npz")
        flags = mode, "--scenario", SAMPLES / f"scenario-1-{mode}.yaml"
    path = tmp_path / sample.name
    with np.load(sample) as stored:
        arrays = dict(stored)
    for agent in MODES[mode].agents[:5]:  # The parts that the sample lacks are built here, once.
        cli("watch", *flags, "--models", SAMPLES, "--agent", agent.name, "--json")

    def trial(chance):
        if chance.random() < 0.3:
            path.write_bytes(mangle(chance, sample.read_bytes()))
        else:
            np.savez(path, **mutate_arrays(chance, arrays))
        agent = chance.choice(MODES[mode].agents[:5]).name
        result = cli("watch", *flags, "--models", tmp_path, "--agent", agent, "--json", "--trace")
        if result.code or "so one is being built" not in result.err:  # It may lack a newer part.
            assert plays(result, path) or "build_model" in result.err or "newer" in result.err

    fuzz(trial, 12)


@pytest.mark.parametrize("course", [THRONE_ROAD, LONG_NIGHT], ids=lambda course: course.name)
def test_the_relics_worths(cli, tmp_path, course):
    sample = shipped("data", "models", file_name("expedition", worths_fingerprint(course)))
    flags = "--scenario", course.path, "--bot", "careless", "--models", tmp_path
    with np.load(sample) as stored:
        arrays = dict(stored)

    def trial(chance):
        np.savez(path := tmp_path / sample.name, **mutate_arrays(chance, arrays))
        plays(cli("watch", "expedition", *flags, "--json"), path)

    fuzz(trial, 6 if course is THRONE_ROAD else 2)


def test_a_tour(cli, tmp_path):
    path, whole = tmp_path / "fuzzed.yaml", (SAMPLES / "tour-1.yaml").read_bytes()

    def trial(chance):
        path.write_bytes(spoiled_yaml(chance, whole))
        plays(cli("check", path, "--json"), path)

    fuzz(trial, 15)
