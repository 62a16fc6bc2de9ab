"""The agents of an evaluation: their names, and which of them have dropped out with a fault."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from game.core.game import AnyGame
from game.core.players.own_class import (
    AgentError,
    load_classes,
    names_a_class,
    seed_shared_generators,
    split_spec,
)
from game.lab.bench import AnySpec
from game.lab.roster import unused_name
from game.storage.errors import InputError


class Entrants:
    def __init__(self, game: AnyGame, given: Sequence[str]) -> None:
        """This runs the users' files. An unknown built-in name raises before any file is run."""
        built_in = {s: game.mode.agent(s, game.scenario) for s in given if not names_a_class(s)}
        names = {spec: agent.name for spec, agent in built_in.items()}
        names |= class_names([spec for spec in given if spec not in built_in])
        self._entered: dict[str, AnySpec | str] = {}  # By name: the agent, or else its fault.
        self._module_names: dict[str, str] = {}
        for spec in given:
            name = unused_name(names[spec], self._entered)
            try:
                agent = built_in.get(spec) or self._load(game, spec, name)
                self._entered[name] = replace(agent, name=name)
            except InputError as error:
                self._entered[name] = str(error)

    @property
    def agents(self) -> list[AnySpec]:
        """The agents that have had no fault so far, in the order given."""
        return [each for each in self._entered.values() if not isinstance(each, str)]

    @property
    def faults(self) -> dict[str, str]:
        """Each message by its agent's name, in the order given."""
        return {name: each for name, each in self._entered.items() if isinstance(each, str)}

    @contextmanager
    def catching(self, agent: AnySpec, circumstance: str) -> Iterator[None]:
        """Record a fault of this agent's.

        A bot's fault would spoil every result, so it is raised.
        """
        try:
            yield
        except AgentError as error:
            if error.module_name != self._module_names.get(agent.name):
                raise
            self._entered[agent.name] = f"{circumstance}: {error}"

    def _load(self, game: AnyGame, spec: str, name: str) -> AnySpec:
        seed_shared_generators(0)  # So what a file draws as it loads is independent of the others.
        own = load_classes([spec])
        self._module_names[name] = own[spec].module.__name__
        return game.mode.agent(spec, game.scenario, own=own)


def class_names(specs: Sequence[str]) -> dict[str, str]:
    """FILE.py:Class for each. If two files have one name, all get their folders.

    The folders that all of them are in are left out.
    """
    split = {spec: split_spec(spec) for spec in specs}
    # A link keeps the name that was typed, which `resolve` would lose.
    files = {spec: Path(os.path.abspath(path)) for spec, (path, _) in split.items()}  # noqa: PTH100
    has_namesakes = len({file.name for file in files.values()}) < len(set(files.values()))
    levels = zip(*(file.parent.parts for file in files.values()), strict=False)
    shared = len(list(takewhile(lambda folders: len(set(folders)) == 1, levels)))
    names = {}
    for spec, file in files.items():
        shown = Path(*file.parts[shared:]).as_posix() if has_namesakes else file.name
        names[spec] = f"{shown}:{split[spec][1]}".removesuffix(":")
    return names
