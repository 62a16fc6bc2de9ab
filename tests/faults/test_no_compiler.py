"""Where numba cannot be imported, all but builds and long series work."""

import json

from tests.faults.process import ROOT, finish, start

# One process runs every command. In the window, a person waits or guards to the end of the fight.
PROGRAM = """
import contextlib, io, json

class Blocker:
    def find_spec(self, name, *_):
        if name.split(".")[0] in ("numba", "llvmlite"):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)

sys.meta_path.insert(0, Blocker())
import ai
from game.cli.main import main
from game.ui.scenes.fight import FightScene
import pygame

def play_out(scene, _):
    if scene.session.record.over:
        pygame.event.post(pygame.event.Event(pygame.QUIT))
    while not scene.session.record.over:
        scene._step("wait" if scene.session.record.mode == "boss" else "guard")

FightScene.update = play_out
results = []
for command in json.loads(sys.argv[1]):
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        results.append([main(command), out.getvalue(), err.getvalue()])
print(json.dumps(results))
sys.exit()
"""


def test_only_builds_need_numba_and_they_say_so(tmp_path):
    working, refused = [], []
    for mode in ("boss", "duel"):
        working += [
            ["play", mode, "--player", "Ann", "--seed", "1"],
            ["watch", mode, "--headless", "--player", "Ann", "--record", "r.json"],
            ["replay", "r.json", "--headless"],
            ["check", str(ROOT / "data" / f"{mode}.yaml")],
        ]
        refused.append(["build_model", mode])
    working.append(["watch", "boss", "--series", "200", "--json"])
    working.append(["players", "--json"])
    code, out, err = finish(start(json.dumps(working + refused), prelude=PROGRAM, cwd=tmp_path))
    assert (code, err) == (0, "")
    results = json.loads(out)
    assert [(code, err) for code, _, err in results[: len(working)]] == [(0, "")] * len(working)
    (ann,) = json.loads(results[len(working) - 1][1])["players"]
    assert [past["played"] for past in ann["modes"].values()] == [2, 2]
    for code, out, err in results[len(working) :]:
        assert (code, out, "pip install numba" in err.splitlines()[-1]) == (2, "", True)
