"""What a game mode offers to the commands, the window and the experiments."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from ai.arrays import Flags, Floats, Ints
from game.core.bot_file import Bot, BotFile, Vocabulary, compile_bot
from game.core.building import Built
from game.core.engine import Engine
from game.core.lineup import Entry, named_bots, parse_lineup
from game.core.progress import Progress
from game.storage.errors import InputError, unknown
from game.storage.folders import shipped, typed_path
from game.storage.model_file import Arrays
from game.storage.schema import File, Schema, validate
from game.storage.yaml_text import normal_name, read_document


class Match(Protocol):
    """One agent in a batch of fights. It keeps what it learns from one `begin` to the next."""

    @property
    def stage(self) -> Any:
        """What stays the same through a fight."""

    @property
    def over(self) -> Flags: ...

    def seat(self, bot: Bot | None) -> None:
        """Put a bot in the player's place, from the coming turn on. None stands for a person."""

    def begin(self, seeds: Ints) -> None: ...

    def step(self, action: str | None = None) -> None:
        """Play a turn, with a person's action or else the bot's."""

    def results(self) -> tuple[Flags, Floats, Ints]:
        """For each fight: whether the agent's side won, its score, and the turns played."""

    def traces(self, which: Ints) -> list[dict[str, Any]]:
        """The last turn of these fights, as `--trace` gives it."""

    def summary(self, index: int) -> dict[str, Any]:
        """What the JSON says of a series besides its rounds."""

    def memory(self) -> dict[str, Any]:
        """What the first fight's agent knows of its player, as JSON values."""

    def recall(self, stored: dict[str, Any]) -> None:
        """The inverse of `memory`. Raises ValueError, and changes nothing, if it is damaged."""

    def frame(self) -> Any:
        """The first fight as it stands."""

    def turn(self) -> Any:
        """The record of the first fight's last turn."""


@dataclass(frozen=True)
class Mode:
    name: str
    agents: Mapping[str, Any]  # Each one's factory. The first is the default.
    scenario_schema: type[File]
    bot_schema: type[BotFile]
    vocabulary: Callable[[Any], Vocabulary]
    bot_layout: np.dtype[Any]
    fingerprint: Callable[[Any], str]
    build: Callable[[Any, int, int, Progress], Built]  # Scenario, seed, jobs.
    unpack_model: Callable[[Any, Arrays], Any]
    match: Callable[[Any, Any, Any, int, Engine], Match]  # Scenario, model, agent, count.
    own_agent: Callable[..., Any]  # A factory, once it is given the class of the user's own.
    # The scenario to play at a difficulty. The model is still that of the scenario as written.
    at_difficulty: Callable[[Any, str | None], Any] = lambda scenario, _: scenario
    agent_by_difficulty: Mapping[str, str] = field(default_factory=dict)
    # Where an agent can learn a policy for one player.
    coach: Any = None

    def scenario(self, path: Path | None = None) -> Any:
        return self._read(path or shipped("data", f"{self.name}.yaml"), self.scenario_schema, None)

    def including(self, agents: Mapping[str, Any]) -> "Mode":
        return replace(self, agents={**self.agents, **agents})

    def agent_name(self, given: str | None, difficulty: str | None = None) -> str:
        if given is not None and given in self.agents:
            return given
        default = self.agent_by_difficulty.get(difficulty or "", next(iter(self.agents)))
        name = normal_name(given).replace("_", "-") if given else default
        if name not in self.agents:
            raise InputError(
                f"{unknown(f'{self.name} agent', name, self.agents)} (or FILE.py:Class)"
            )
        return name

    def bot_file(self, path: Path, scenario: Any) -> BotFile:
        return self._read(path, self.bot_schema, self.vocabulary(scenario))

    def lineup(self, spec: str, scenario: Any, source: Path | None = None) -> list[Entry]:
        """What a `--bot` spec means. `source` is the scenario's file."""
        return parse_lineup(
            spec, lambda name: self.bot(name, scenario, source), scenario.turn_limit
        )

    def bot(self, name: str, scenario: Any, source: Path | None = None) -> Bot:
        """One of the `named_bots`, or any bot by its file."""
        known = named_bots(self.name, source)
        path = known.get(normal_name(name), typed_path(name))
        if not (path.suffix or path.is_file()):
            raise InputError(f"{unknown('bot', name, known)} (or give a bot file)")
        return compile_bot(
            self.bot_file(path, scenario), self.vocabulary(scenario), self.bot_layout
        )

    def _read(self, path: Path, schema: type[Schema], context: Vocabulary | None) -> Schema:
        document = read_document(path)
        given = document.tree.get("mode")
        if isinstance(given, str) and normal_name(given) != self.name:
            raise document.error(("mode",), f"expected {self.name!r} here, not {given!r}")
        return validate(document, schema, context)
