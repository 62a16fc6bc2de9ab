"""Who plays in the player's seat: the meaning of `--bot`."""

import re
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ai.arrays import Floats
from game.core.agent import Agent, AgentSetup, ModelPart
from game.core.rules.engine import NONE
from game.storage.errors import InputError, InputWarning
from game.storage.folders import shipped, typed_path, yaml_files
from game.storage.yaml_text import normal_name

# A colon between two players: not the one after a Windows drive letter, or before a class.
_DRIVE = r"(?:(?<=^[A-Za-z])|(?<=(?<!\.[Pp][Yy]):[A-Za-z])):[\\/]"
_CHANGE = re.compile(rf"(?!{_DRIVE})(?<!\.[Pp][Yy]):")


@dataclass(frozen=True, eq=False)
class Player:
    """A bot, or any other agent, that stands in for a person."""

    name: str
    make: Callable[[AgentSetup[Any, Any]], Agent[Any, Any]]
    style_mix: Floats | None = None  # Each class's share of their play.
    needs: Sequence[ModelPart[Any, Any]] = ()
    weapon_class: int = NONE  # Where weapons are dealt, the player takes one of this class.
    file: Any = None  # The bot's file, if an oracle may be told what it says.


@dataclass(frozen=True)
class Entry:
    """Who plays one round."""

    name: str
    players: dict[int, Player]  # By the turn on which each takes over; the first on turn 1.

    @classmethod
    def of(cls, player: Player) -> "Entry":
        return cls(player.name, {1: player})

    def player_on(self, turn: int) -> Player:
        return self.players[max(first for first in self.players if first <= turn)]


def scenario_bots(scenario: Path | None) -> list[Path]:
    """A scenario's own bots are in the folder that is named after its file."""
    return yaml_files(scenario.with_suffix("")) if scenario and scenario.name else []


def named_bots(mode: str, scenario: Path | None = None) -> dict[str, Path]:
    """The shipped bots, then the scenario's own. A shipped name always means the shipped bot."""
    named: dict[str, Path] = {}
    for path in (*yaml_files(shipped("data", "bots", mode)), *scenario_bots(scenario)):
        named.setdefault(normal_name(path.stem), path)
    return named


def parse_lineup(spec: str, load: Callable[[str], Player], turn_limit: int) -> list[Entry]:
    """`a,b` take turns, round by round, and `a:b@15` changes from a to b on turn 15."""
    entries = []
    for names in _split(spec):
        players = {turn: load(name) for turn, name in names.items()}
        changes = (f":{player.name}@{turn}" for turn, player in players.items() if turn > 1)
        entries.append(Entry(players[1].name + "".join(changes), players))
    for late in sorted({turn for entry in entries for turn in entry.players if turn > turn_limit}):
        cause = f"the change on turn {late} never comes, since the turn limit is {turn_limit}"
        warnings.warn(f"--bot {spec}: {cause}", InputWarning, stacklevel=1)
    return entries


def names_in(spec: str) -> list[str]:
    return [name for names in _split(spec) for name in names.values()]


def _split(spec: str) -> list[dict[int, str]]:
    """For each round, the names by the turn on which each takes over."""
    parts = [spec] if is_file(spec) else [part.strip() for part in spec.split(",")]
    return [_split_round(part) for part in parts]


def _split_round(spec: str) -> dict[int, str]:
    first, *changes = [spec] if is_file(spec) else _CHANGE.split(spec)
    if not first:
        raise InputError("--bot: a bot's name is missing")
    names = {1: first}
    for change in changes:
        parts = re.fullmatch(r"(.+)@([0-9]{1,18})", change)
        if not parts or int(parts[2]) <= max(names):
            raise InputError(
                f"--bot {spec}: write a change of style as melee:ranged@15, "
                f"with a turn after turn {max(names)}"
            )
        names[int(parts[2])] = parts[1]
    return names


def is_file(spec: str) -> bool:
    try:
        return typed_path(spec).is_file()
    except (OSError, ValueError):
        return False
