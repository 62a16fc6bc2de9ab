"""Saves a game as a scenario file with its bots, which the commands and the menu can run."""

import os
import sys
from itertools import count
from pathlib import Path

from game.core.game import AnyGame
from game.core.overrides import settable
from game.storage.atomic import write_atomically
from game.storage.folders import command_line, user_folder
from game.storage.yaml_writing import as_yaml, tree_of


def save(game: AnyGame) -> tuple[Path, str]:
    """In a new file of the user's folder. Returns it, and the command that plays it."""
    names = (user_folder("scenarios", f"workshop-{number}.yaml") for number in count(1))
    path = next(p for p in names if not (os.path.lexists(p) or os.path.lexists(p.with_suffix(""))))
    written, played, bot = game.written, game.scenario, game.setup.mixed_bot
    assert bot is not None
    tree = tree_of(written)
    for key in game.setup.overrides:
        section = settable(written)[key]
        tree.setdefault(section, {})[key] = getattr(getattr(played, section), key)
    for name, keys in bot.files(game.mode, written).items():
        write_atomically(path.with_suffix("") / f"{name}.yaml", as_yaml(keys).encode())
    command = _command(game, path, bot.spec(written))
    lines = ["Saved by the workshop. Add `--series 2000 --headless` for its tally.", command]
    heading = "".join(f"# {line}\n" for text in lines for line in text.splitlines())
    write_atomically(path, (heading + as_yaml(tree)).encode(errors="replace"))
    return path, command


def _command(game: AnyGame, scenario: Path, bot: str) -> str:
    setup = game.setup
    program = ["python", "run.py"] if Path(sys.argv[0]).name == "run.py" else ["adaptive-arena"]
    flags = [
        ("--scenario", scenario),
        ("--bot", bot),
        ("--agent", game.agent.name),
        ("--seed", setup.seed),
        ("--difficulty", setup.difficulty),
        ("--models", setup.models),
        *(("--relic", relic) for relic in setup.relics),
    ]
    words = [str(word) for flag in flags if flag[1] is not None for word in flag]
    return command_line([*program, "watch", setup.mode, *words])
