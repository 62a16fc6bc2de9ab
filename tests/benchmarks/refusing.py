"""What the real command spends on refusing a file that is far past a limit."""

import hashlib
import os
import tempfile
import zipfile
from pathlib import Path
from unittest.mock import patch

from game.storage.folders import shipped
from game.storage.players import save_path
from tests.benchmarks.measuring import Row, run_game

ALIASES = "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))


def rows():
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, ADAPTIVE_ARENA_HOME=home):
        costs = {
            label: min(run_game(*command, expected_code=2) for _ in range(3))
            for label, command in commands(Path(home))
        }
    slowest, memory = max(costs, key=costs.get), max(peak for _, peak in costs.values())
    yield Row(
        f"Refusing a file past a limit, the worst of {len(costs)} kinds",
        f"{costs[slowest][0]:.1f} s ({slowest}); {memory / 1e6:.0f} MB",
    )


def write(path, opening, filler, times, ending=b""):
    with path.open("wb") as file:
        file.writelines([opening, *[filler * 1000] * (times // 1000), ending])
    return path


def dense_replay(path):
    opening, ending = b'{"seed":1,"rounds":[', b'0],"summary":{}}'
    digest = hashlib.sha256(opening)
    for piece in [*[b"[]," * 1000] * 21_000, ending]:
        digest.update(piece)
    header = b'{"version":1,"checksum":"%s","replay":' % digest.hexdigest().encode()
    return write(path, header + opening, b"[],", 21_000_000, ending + b"}")


def bad_turns(path):
    opening = b'{"version":1,"checksum":"","replay":{"seed":1,"rounds":[{"mode":"boss","turns":['
    return write(path, opening, b"{},", 950_000, b'0],"played":0,"agent_wins":0}]}}')


def model_bomb(folder):
    model = max(shipped("data", "models").glob("duel-*.npz"), key=lambda path: path.stat().st_size)
    (path := folder / model.name).write_bytes(model.read_bytes())
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as zipped, zipped.open("a", "w") as entry:
        entry.writelines([bytes(10**6)] * 600)
    return folder


def commands(folder):
    watch, file = ("watch", "duel", "--json"), folder / "file"
    yield "YAML, 100 MB", (*watch, "--scenario", write(file, b"", b"#", 10**8))
    yield "YAML, nested", (*watch, "--scenario", write(file, b"a: ", b"[", 200_000))
    yield "YAML, many values", (*watch, "--scenario", write(file, b"a: [", b"a,", 120_000, b"]"))
    yield (
        "YAML, aliases",
        (*watch, "--scenario", write(file, b"a0: &a0 x\n", b"", 0, ALIASES.encode())),
    )
    yield "replay, 100 MB", ("replay", write(file, b"", b" ", 10**8))
    yield "replay, 21 million lists", ("replay", dense_replay(file))
    yield "replay, a million bad turns", ("replay", bad_turns(file))
    yield "model, 600 MB unpacked", (*watch, "--models", model_bomb(folder))
    save_path("A").parent.mkdir()
    write(save_path("A"), b"", b" ", 10**8)
    yield "save, 100 MB", (*watch, "--player", "A")
