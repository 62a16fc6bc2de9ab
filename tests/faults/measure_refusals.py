"""What refusing a huge file costs, on Linux: `python -m tests.faults.measure_refusals`."""

import hashlib
import os
import subprocess
import tempfile
import zipfile
from pathlib import Path

from game.storage.folders import shipped
from game.storage.players import save_path
from tests.faults.process import start

ALIASES = "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))


def write(path, opening, filler, times, ending=b""):
    """Piece by piece, since a child's peak memory starts from this process's."""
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


def model_bomb(folder):
    model = next(shipped("data", "models").glob("duel-*.npz"))
    (path := folder / model.name).write_bytes(model.read_bytes())
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as zipped, zipped.open("a", "w") as entry:
        entry.writelines([bytes(10**6)] * 600)
    return folder


def commands(folder):
    watch, file = ("watch", "duel", "--json"), folder / "file"
    yield "(a tiny bad file)", (*watch, "--scenario", write(file, b"", b"", 0))
    yield "YAML, 100 MB", (*watch, "--scenario", write(file, b"", b"#", 10**8))
    yield "YAML, nested", (*watch, "--scenario", write(file, b"a: ", b"[", 200_000))
    yield "YAML, many values", (*watch, "--scenario", write(file, b"a: [", b"a,", 120_000, b"]"))
    yield (
        "YAML, aliases",
        (*watch, "--scenario", write(file, b"a0: &a0 x\n", b"", 0, ALIASES.encode())),
    )
    yield "replay, 100 MB", ("replay", write(file, b"", b" ", 10**8))
    yield "replay, 21 million lists", ("replay", dense_replay(file))
    yield "model, 600 MB unpacked", (*watch, "--models", model_bomb(folder))
    save_path("A").parent.mkdir()
    write(save_path("A"), b"", b" ", 10**8)
    yield "save, 100 MB", (*watch, "--player", "A")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["ADAPTIVE_ARENA_HOME"] = home
        for label, command in commands(Path(home)):
            _, status, usage = os.wait4(start(*command, stderr=subprocess.DEVNULL).pid, 0)
            seconds, code = usage.ru_utime + usage.ru_stime, os.waitstatus_to_exitcode(status)
            print(f"{label:26} exit {code}, {seconds:.2f} s of CPU, {usage.ru_maxrss // 1000} MB")
