"""Who plays in the player's place: the meaning of `--bot`."""

import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from game.storage.errors import InputError, InputWarning
from game.storage.folders import shipped, typed_path, yaml_files
from game.storage.yaml_text import normal_name

# A colon between two bots, and not the one after a Windows drive letter.
_CHANGE = re.compile(r"(?<!^[A-Za-z])(?<!:[A-Za-z]):")


@dataclass(frozen=True)
class Entry:
    """The player of one round."""

    name: str
    bots: dict[int, Any]  # By the turn on which each takes over; the first on turn 1.


def scenario_bots(scenario: Path | None) -> list[Path]:
    """A scenario's own bots are in the folder that is named after its file."""
    return yaml_files(scenario.with_suffix("")) if scenario and scenario.name else []


def named_bots(mode: str, scenario: Path | None = None) -> dict[str, Path]:
    """The shipped bots, then the scenario's own. A shipped name always means the shipped bot."""
    named: dict[str, Path] = {}
    for path in (*yaml_files(shipped("data", "bots", mode)), *scenario_bots(scenario)):
        named.setdefault(normal_name(path.stem), path)
    return named


def parse_lineup(
    spec: str, load: Callable[[str], Any], turn_limit: int | None = None
) -> list[Entry]:
    """`a,b` take turns, round by round, and `a:b@15` changes from a to b on turn 15."""
    parts = [spec] if _is_file(spec) else [part.strip() for part in spec.split(",")]
    entries = [_entry(part, load) for part in parts]
    last = max(max(entry.bots) for entry in entries)
    if turn_limit and last > turn_limit:
        cause = f"the change on turn {last} never comes, since the turn limit is {turn_limit}"
        warnings.warn(f"--bot {spec}: {cause}", InputWarning, stacklevel=1)
    return entries


def _entry(spec: str, load: Callable[[str], Any]) -> Entry:
    first, *changes = [spec] if _is_file(spec) else _CHANGE.split(spec)
    if not first:
        raise InputError("--bot: a bot's name is missing")
    bots = {1: load(first)}
    name = bots[1].name
    for change in changes:
        parts = re.fullmatch(r"(.+)@([0-9]{1,6})", change)
        if not parts or int(parts[2]) <= max(bots):
            raise InputError(
                f"--bot {spec}: write a change of style as melee:ranged@15, "
                f"with a turn after turn {max(bots)}"
            )
        bot = bots[int(parts[2])] = load(parts[1])
        name += f":{bot.name}@{int(parts[2])}"
    return Entry(name, bots)


def _is_file(spec: str) -> bool:
    try:
        return typed_path(spec).is_file()
    except (OSError, ValueError):
        return False
