"""The mode contract: all that the commands, the window and the lab know of a game mode."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from game.core.agent import Agent, AgentSetup, AgentSpec, Memory, ModelT, ReasonsT, nothing
from game.core.jobs.progress import Progress
from game.core.match import EnvT
from game.core.memory.habits import Habit
from game.core.models.building import Built, ScenarioT
from game.core.models.coaching import Coach, CoachSetup
from game.core.players.bot_file import Vocabulary
from game.core.players.lineup import Entry, Player, is_file, named_bots, parse_lineup
from game.core.players.own_class import AgentClass
from game.core.records.fight import AnyRecord, Recorder
from game.core.rules.engine import Engine
from game.storage.counts import Counts, Occurrence
from game.storage.errors import InputError, unknown
from game.storage.folders import shipped, typed_path
from game.storage.model_file import Arrays
from game.storage.save_format import Forecasts
from game.storage.schema import File, validate
from game.storage.yaml_text import normal_name, read_document

_File = TypeVar("_File")
OwnAgents = Mapping[str, AgentClass]  # By what the user called each.


def unchanged(value: _File, *_: object) -> _File:
    return value


@dataclass(frozen=True, kw_only=True, eq=False)
class Mode(Generic[ScenarioT, ModelT, EnvT, ReasonsT]):
    name: str
    typed_as: str  # In commands, files and JSON. If it is another name, files add `rules: <name>`.
    agent_role: str  # What the agent is to the player.

    # Its rules.
    scenario_schema: type[ScenarioT]
    usual_scenario: str | None = None  # Its file in data/, unless that is named after the mode.
    env: Callable[[ScenarioT, int, Engine], EnvT]  # For so many fights.
    # The scenario to play at a difficulty. The model is still that of the scenario as written.
    at_difficulty: Callable[[ScenarioT, str | None], ScenarioT] = unchanged
    carrying: Callable[[ScenarioT, Sequence[str]], ScenarioT] | None = None  # With these relics.
    as_shown: Callable[[ScenarioT], ScenarioT] = unchanged  # Without what the agent may not see.
    # So many fights take longer to play as plain Python than the rules take to compile.
    worth_compiling: int = 200

    # Its bots.
    bot_schema: type[File]
    bot_player: Callable[[Any, Vocabulary], Player]  # From a file of that schema.
    vocabulary: Callable[[ScenarioT], Vocabulary]
    # The body of a bot file that plays a mix of classes, but for a share of random moves.
    mixed_bot: Callable[[ScenarioT, Mapping[str, float], float], dict[str, Any]]
    players: Sequence[Player] = ()  # Those that `--bot` knows by name, and that need no file.

    # Its agents. The first is the default, and a scenario may define more.
    agents: Sequence[AgentSpec[ScenarioT, ModelT, ReasonsT]]
    scenario_agents: Callable[[ScenarioT], Iterable[AgentSpec[ScenarioT, ModelT, Any]]] | None = (
        None
    )
    agent_by_difficulty: Mapping[str, str] = field(default_factory=dict)
    # The default that a scenario names for itself, at every difficulty.
    usual_agent: Callable[[ScenarioT], str | None] = nothing
    own_agent: Callable[[AgentClass, AgentSetup[ScenarioT, ModelT]], Agent[Any, ReasonsT]]
    read_memory: Callable[[Memory], Memory]  # Upgrades an old one. ValueError if it is damaged.

    # For the dossier: what a fight's trace shows of the player; what the counts of that, and the
    # character's memory, say of them; and for each forecast in a trace, whether it was right, and
    # among how many possibilities.
    observations: Callable[[ScenarioT, Sequence[dict[str, Any]]], Iterable[Occurrence]]
    habits: Callable[[Counts, Memory], Iterable[Habit | None]]
    forecasts: Callable[[ScenarioT, Sequence[dict[str, Any]]], Iterable[tuple[bool, int]]]

    # Its model. It is stored under the first fingerprint, and also looked for under the others.
    fingerprints: Callable[[ScenarioT], Sequence[str]]
    build: Callable[[ScenarioT, int, int, Progress], Built]  # With a seed, on so many threads.
    unpack_model: Callable[[ScenarioT, Arrays], ModelT]
    coach: Callable[[CoachSetup[ScenarioT, ModelT]], Coach[ModelT]] | None = None

    # Its records.
    recorder: Callable[[EnvT, str], Recorder[ReasonsT]]  # With the agent's name.
    record_type: Any  # `FightRecord`, with this mode's stage, frame and turn.
    # Upgrades an old one. Raises ValueError if its parts do not fit.
    read_record: Callable[[AnyRecord], AnyRecord]
    narrate: Callable[[Any, Any, Any], list[str]]  # From the stage, a frame and the next turn.

    def scenario(self, path: Path | None = None, **keys: str) -> ScenarioT:
        """`keys` take the place of the file's."""
        path = path or shipped("data", self.usual_scenario or f"{self.name}.yaml")
        return self._read(path, self.scenario_schema, path, **keys)

    def agents_in(self, scenario: ScenarioT) -> dict[str, AgentSpec[ScenarioT, ModelT, ReasonsT]]:
        table: dict[str, AgentSpec[ScenarioT, ModelT, ReasonsT]] = {}
        for spec in (
            *self.agents,
            *(self.scenario_agents(scenario) if self.scenario_agents else ()),
        ):
            table.setdefault(spec.name, spec)
        return table

    def agent(
        self,
        given: str | None,
        scenario: ScenarioT,
        difficulty: str | None = None,
        own: OwnAgents | None = None,
    ) -> AgentSpec[ScenarioT, ModelT, ReasonsT]:
        """What `--agent` means."""
        if own and given and given in own:
            return self._own(own[given])
        table = self.agents_in(scenario)
        default = self.agent_by_difficulty.get(difficulty or "", self.agents[0].name)
        name = _agent_name(given) if given else self.usual_agent(scenario) or default
        if name not in table:
            raise InputError(f"{unknown(f'{self.name} agent', name, table)} (or FILE.py:Class)")
        return table[name]

    def lineup(
        self,
        spec: str,
        scenario: ScenarioT,
        source: Path | None = None,
        own: OwnAgents | None = None,
    ) -> list[Entry]:
        """What `--bot` means. `source` is the scenario's file."""
        load = partial(self.player, scenario=scenario, source=source, own=own)
        return parse_lineup(spec, load, scenario.turn_limit)

    def player(
        self,
        name: str,
        scenario: ScenarioT,
        source: Path | None = None,
        own: OwnAgents | None = None,
    ) -> Player:
        """One of the `named_bots`, any bot by its file, or else any agent."""
        bots, agents = named_bots(self.name, source), self.agents_in(scenario)
        path = bots.get(normal_name(name), typed_path(name))
        is_bot = normal_name(name) in bots or is_file(name)
        coded = {player.name: player for player in self.players}
        if not is_bot and normal_name(name) in coded:
            return coded[normal_name(name)]
        if (own and name in own) or (not is_bot and _agent_name(name) in agents):
            agent = self.agent(name, scenario, own=own)
            return Player(agent.name, agent.make, needs=agent.needs)
        if not (is_bot or path.suffix):
            advice = "or give a bot file, an agent's name or FILE.py:Class"
            raise InputError(f"{unknown('bot', name, [*bots, *coded])} ({advice})")
        file: File | None
        try:
            file = self.bot_file(path, scenario)
        except InputError:
            if not (file := self._namesake(normal_name(name), scenario)):
                raise
        return self.bot_player(file, self.vocabulary(scenario))

    def forecasts_in(
        self, scenario: ScenarioT, trace: Sequence[dict[str, Any]]
    ) -> Forecasts | None:
        if not (made := list(self.forecasts(scenario, trace))):
            return None
        by_chance = round(sum(1 / possibilities for _, possibilities in made), 2)
        return Forecasts(made=len(made), right=sum(right for right, _ in made), by_chance=by_chance)

    def bot_file(self, path: Path, scenario: ScenarioT) -> File:
        return self._read(path, self.bot_schema, self.vocabulary(scenario))

    def _namesake(self, name: str, scenario: ScenarioT) -> File | None:
        """For a shipped bot that does not fit the scenario: another of its name that does."""
        for path in sorted(shipped("data", "bots", self.name).glob("*/*.yaml")):
            if path.stem == name:
                with suppress(InputError):
                    return self.bot_file(path, scenario)
        return None

    def _own(self, source: AgentClass) -> AgentSpec[ScenarioT, ModelT, ReasonsT]:
        if source.mode not in (None, self.typed_as):
            raise InputError(
                f"{source.path}: {source.made.__name__} has `mode = {source.mode!r}`, "
                f"so it cannot play {self.typed_as!r}"
            )
        make = partial(self.own_agent, source)
        return AgentSpec(source.name, make, "your own", "An agent of your own.")

    def _read(
        self, path: Path, schema: type[_File], context: Vocabulary | Path, **keys: str
    ) -> _File:
        document = read_document(path)
        document = replace(document, tree=document.tree | keys)
        given = document.tree.get("mode")
        if isinstance(given, str) and normal_name(given) != self.typed_as:
            raise document.error(("mode",), f"expected {self.typed_as!r} here, not {given!r}")
        if self.name != self.typed_as and "rules" not in document.tree:
            cause = f"this file is for other rules, as it does not say `rules: {self.name}`"
            raise document.error(("mode",), cause)
        if self.name == self.typed_as and isinstance(rules := document.tree.get("rules"), str):
            cause = f"a file with `rules: {rules}` cannot be used with the usual {self.name} rules"
            raise document.error(("rules",), cause)
        return validate(document, schema, context)  # type: ignore[type-var]


AnyMode = Mode[Any, Any, Any, Any]


def _agent_name(typed: str) -> str:
    return normal_name(typed).replace("_", "-")
