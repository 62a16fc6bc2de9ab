"""The bots that a study can use in a scenario. A shipped bot may name things that it lacks."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

from game.core.mode import AnyMode
from game.core.players.lineup import Player, named_bots, scenario_bots
from game.storage.errors import InputError, InputWarning
from game.storage.folders import shipped

USUAL_BOTS = ("melee", "ranged", "healer")


def lab_bots(folder: str) -> list[str]:
    return sorted(path.stem for path in shipped("data", "lab", folder).glob("*.yaml"))


@dataclass(frozen=True)
class Roster:
    players: Mapping[str, Player]  # Every bot that fits, by name. The lab's own are among them.
    shipped: Sequence[str]  # Those that `--bot` knows in the mode, whether or not they fit.
    own: Sequence[str]  # The scenario's own that fit,
    faults: Sequence[str]  # and what is wrong with each of the others.

    @classmethod
    def of(cls, mode: AnyMode, scenario: Any, source: Path | None = None) -> "Roster":
        """`source` is the scenario's file. Its own bots are used even if their names are taken."""
        named, players, own, faults = named_bots(mode.name), {}, [], []
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            for path in (*named.values(), *sorted(shipped("data", "lab").rglob("*.yaml"))):
                spec = path.stem if path in named.values() else str(path)
                try:
                    players[path.stem] = mode.player(spec, scenario)
                except InputError:
                    continue
        for path in scenario_bots(source):
            try:
                player = mode.player(str(path), scenario)
            except InputError as error:
                faults.append(str(error))
                continue
            own.append(name := unused_name(player.name, players))
            players[name] = replace(player, name=name)
        return cls(players, list(dict.fromkeys([*USUAL_BOTS, *named])), own, faults)

    @property
    def main(self) -> list[str]:
        """The bots that every agent is measured with: the usual three, and the scenario's own."""
        return [*self.fitting(USUAL_BOTS), *self.own]

    def fitting(self, names: Iterable[str]) -> list[str]:
        """The shipped bots among these that fit the scenario."""
        return [name for name in names if name in self.players and name not in self.own]


def unused_name(name: str, taken: Iterable[str]) -> str:
    names = set(taken)
    numbered = (f"{name} ({number})" for number in count(2))
    return name if name not in names else next(each for each in numbered if each not in names)


def counted(bots: Sequence[str]) -> str:
    """Such as "the three bots", for a table's note."""
    return {1: "the one bot", 2: "the two bots", 3: "the three bots"}.get(
        len(bots), f"the {len(bots)} bots"
    )
