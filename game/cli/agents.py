"""The meaning of `--agent` and `--versus`. The user's code is loaded here, and nowhere else."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from game.core.mode import Mode
from game.core.own_agent import AgentClass, load_class
from game.storage.errors import InputError
from game.storage.folders import typed_path


def names_a_file(spec: str) -> bool:
    return spec.lower().endswith(".py") or any(sign in spec for sign in ":/\\")


def split_spec(spec: str) -> tuple[Path, str]:
    """The class follows the last colon, unless that is a Windows drive's. It may be missing."""
    file, colon, name = spec.rpartition(":")
    if not (colon and (name.strip().isidentifier() or not name)):
        file, name = spec, ""
    return typed_path(file), name.strip()


def load_spec(spec: str) -> AgentClass:
    return load_class(*split_spec(spec))


def factory(mode: Mode, source: AgentClass) -> Any:
    if source.mode not in (None, mode.name):
        raise InputError(
            f"{source.path}: {source.made.__name__} has `mode = {source.mode!r}`, "
            f"so it cannot play {mode.name!r}"
        )
    return partial(mode.own_agent, source)


class Agents:
    """Turns flags into agents' names, and collects those that are the user's own."""

    def __init__(self, mode: Mode) -> None:
        self._mode = mode
        self.own: dict[str, Any] = {}

    def name(self, spec: str | None, difficulty: str | None = None) -> str:
        if spec is None or not names_a_file(spec):
            return self._mode.agent_name(spec, difficulty)
        source = load_spec(spec)
        if source.name in self.own:  # Two versions of one file, side by side.
            source = replace(source, name=f"{source.name} (2)")
        self.own[source.name] = factory(self._mode, source)
        return source.name
