"""The second stage of what to play: a setup whose files are read, and whose names are checked."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, Self, cast

from game.core.agent import Agent, AgentSetup, AgentSpec, Memory, ModelPart, ModelT, ReasonsT
from game.core.env import Seat
from game.core.host import Host
from game.core.match import EnvT, Match, Vacant
from game.core.memory.saving import PlayerSave
from game.core.mode import AnyMode, Mode
from game.core.models.building import ScenarioT
from game.core.models.coaching import Coach, CoachSetup
from game.core.models.finding import model_for
from game.core.overrides import overridden
from game.core.players.lineup import Entry
from game.core.players.seating import Seating
from game.core.rules.engine import Engine
from game.core.setup import Setup
from game.storage.errors import InputError

_NO_RELICS = (
    "--relic is for a board fight, so give one with --scenario, such as data/scenarios/forge.yaml"
)


@dataclass(frozen=True)
class Game(Generic[ScenarioT, ModelT, EnvT, ReasonsT]):
    """Making one is quick, so bad input is reported at once. It has no model until `loaded`."""

    mode: Mode[ScenarioT, ModelT, EnvT, ReasonsT]
    setup: Setup
    written: ScenarioT = field(compare=False)  # The scenario as written,
    scenario: ScenarioT = field(compare=False)  # and as played.
    agent: AgentSpec[ScenarioT, ModelT, ReasonsT] = field(compare=False)
    lineup: Sequence[Entry] = field(compare=False)  # Empty for a person.
    model: ModelT = field(default=cast(Any, None), compare=False)
    # What the agent starts with, in place of the save's memory.
    memory: Memory | None = field(default=None, compare=False)

    @classmethod
    def of(cls, mode: AnyMode, setup: Setup, written: Any = None) -> "AnyGame":
        """`written` is the setup's scenario, if that has been read already."""
        written, own = written or mode.scenario(setup.scenario), setup.own_agents
        scenario = overridden(mode.at_difficulty(written, setup.difficulty), setup.overrides)
        if setup.relics:
            if not mode.carrying:
                raise InputError(_NO_RELICS)
            scenario = mode.carrying(scenario, setup.relics)
        agent = mode.agent(setup.agent, scenario, setup.difficulty, own)
        lineup = [] if setup.bot is None else mode.lineup(setup.bot, scenario, setup.scenario, own)
        if setup.mixed_bot:
            lineup = [setup.mixed_bot.entry(mode, scenario)]
        return Game(mode, setup, written, scenario, agent, lineup)

    def with_setup(self, **changes: Any) -> "AnyGame":
        """Its scenario is not read again."""
        return self.of(self.mode, replace(self.setup, **changes), self.written)

    def between(
        self, agent: AgentSpec[ScenarioT, ModelT, ReasonsT], lineup: Sequence[Entry]
    ) -> Self:
        return replace(self, agent=agent, lineup=lineup)

    def opposite(self) -> Self:
        """The same for the `versus` agent, whose fights are not recorded."""
        setup = replace(self.setup, agent=self.setup.versus, versus=None, record=None)
        agent = self.mode.agent(setup.agent, self.scenario, setup.difficulty, setup.own_agents)
        if agent.name == self.agent.name and setup.agent in setup.own_agents:
            agent = replace(agent, name=f"{agent.name} (2)")  # Two versions of one file.
        return replace(self, setup=setup, agent=agent)

    @cached_property
    def difficulty(self) -> str:
        """The name of the one being played, chosen or not. Empty if the fight is none of them."""
        if self.mode.usual_agent(self.written):
            return self.setup.difficulty or "normal"
        if by_name := self.mode.agent_by_difficulty:
            return next((name for name, its in by_name.items() if its == self.agent.name), "")
        is_normal = self.mode.at_difficulty(self.written, "normal") == self.written
        return self.setup.difficulty or ("normal" if is_normal else "")

    @property
    def needs(self) -> list[ModelPart[Any, Any]]:
        """The parts of the model that anyone in either seat needs, the `versus` agent included."""
        players = (player for entry in self.lineup for player in entry.players.values())
        versus = () if self.setup.versus is None else self.opposite().agent.needs
        return [*self.agent.needs, *versus, *(part for each in players for part in each.needs)]

    def loaded(self, host: Host) -> Self:
        """With its model, built if need be, and whatever the agent has learned for this player."""
        model = model_for(self.mode, self.written, host, self.setup.models, self.needs)
        game = replace(self, model=model)
        if self.agent.uses_counters and (coach := game.coach(host)):
            with host.storing("The rival goes without what it learned of this player."):
                return replace(game, model=coach.personal_model())
        return game

    def coach(self, host: Host) -> Coach[Any] | None:
        """None if the mode has no coach, or the player no name."""
        player, models = self.setup.player, self.setup.models
        if not (player and self.mode.coach):
            return None

        def memory(agent: AgentSpec[Any, Any, Any]) -> Memory:
            return PlayerSave(player, self.mode, self.written, agent, host.notify).load()

        return self.mode.coach(CoachSetup(self.written, self.model, player, host, memory, models))

    def match(
        self, count: int, engine: Engine, has_agent: bool = True
    ) -> Match[EnvT, Seating, ReasonsT]:
        """For a batch of fights. The player's seat is empty until its `seat` is called."""
        env = self.mode.env(self.scenario, count, engine)
        seating = Seating(env, AgentSetup(self.scenario, self.model, count, engine))
        agent: Agent[Any, ReasonsT] = self.agent_for(env, seating) if has_agent else Vacant()
        seating.face(agent)
        return Match(env, seating, agent)

    def agent_for(self, env: EnvT, seating: Seating) -> Agent[Any, ReasonsT]:
        """A new one, which is given the scenario without what it may not see."""
        shown, told = self.mode.as_shown(self.scenario), (seating.true_style, seating.true_players)
        return self.agent.make(
            AgentSetup(shown, self.model, env.count, env.engine, Seat.AGENT, *told)
        )


AnyGame = Game[Any, Any, Any, Any]
