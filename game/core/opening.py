"""From what the user asked for to a session: the files are read, and a missing model is built."""

from dataclasses import dataclass, replace
from typing import Any

from game.core.agent import AgentSpec, Memory, ModelPart
from game.core.host import Host
from game.core.memory.saving import PlayerSave
from game.core.mode import AnyGame, AnyMode, Game
from game.core.models.coaching import Coach, CoachSetup
from game.core.models.finding import model_for
from game.core.overrides import overridden
from game.core.players.lineup import Entry
from game.core.records.replay import ReplayWriter
from game.core.rules.engine import INTERPRETED, Engine
from game.core.session import AnySession, Session
from game.core.setup import Setup
from game.core.stores import Stores
from game.storage.errors import InputError

_NO_RELICS = (
    "--relic is for a board fight, so give one with --scenario, such as data/scenarios/forge.yaml"
)


@dataclass(frozen=True)
class Opening:
    """A setup that has been checked. Making one is quick, so bad input is reported at once."""

    mode: AnyMode
    setup: Setup
    written: Any  # The scenario as written,
    scenario: Any  # and as played.
    agent: AgentSpec[Any, Any, Any]
    lineup: list[Entry]
    memory: Memory | None = None  # What the agent starts with, in place of the save's memory.

    @classmethod
    def of(cls, mode: AnyMode, setup: Setup, written: Any = None) -> "Opening":
        """`written` is the setup's scenario, if that has been read already."""
        written, own = written or mode.scenario(setup.scenario), setup.own_agents
        scenario = overridden(mode.at_difficulty(written, setup.difficulty), setup.overrides)
        if setup.relics:
            if not mode.carrying:
                raise InputError(_NO_RELICS)
            scenario = mode.carrying(scenario, setup.relics)
        agent = mode.agent(setup.agent, scenario, setup.difficulty, own)
        lineup = [] if setup.bot is None else mode.lineup(setup.bot, scenario, setup.scenario, own)
        return cls(mode, setup, written, scenario, agent, lineup)

    def opposite(self) -> "Opening":
        """The same for the `versus` agent, whose fights are not recorded."""
        setup = replace(self.setup, agent=self.setup.versus, versus=None, record=None)
        agent = self.mode.agent(setup.agent, self.scenario, setup.difficulty, setup.own_agents)
        if agent.name == self.agent.name and setup.agent in setup.own_agents:
            agent = replace(agent, name=f"{agent.name} (2)")  # Two versions of one file.
        return replace(self, setup=setup, agent=agent)

    @property
    def difficulty(self) -> str:
        """The name of the one being played, chosen or not. Empty if the fight is none of them."""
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

    def game(self, host: Host) -> AnyGame:
        """Its model has whatever the agent has learned for this player alone."""
        model = model_for(self.mode, self.written, host, self.setup.models, self.needs)
        game = Game(self.mode, self.scenario, model)
        if self.agent.uses_counters and (coach := self.coach(model, host)):
            with host.storing("The rival goes without what it learned of this player."):
                return replace(game, model=coach.personal_model())
        return game

    def coach(self, model: Any, host: Host) -> Coach[Any] | None:
        """None if the mode has no coach, or the player no name."""
        player, models = self.setup.player, self.setup.models
        if not (player and self.mode.coach):
            return None

        def memory(agent: AgentSpec[Any, Any, Any]) -> Memory:
            return PlayerSave(player, self.mode, self.written, agent, host.notify).load()

        return self.mode.coach(CoachSetup(self.written, model, player, host, memory, models))

    def session(
        self,
        game: AnyGame,
        host: Host,
        *,
        trace: bool,
        record: bool,
        keeps_latest: bool = False,
        engine: Engine = INTERPRETED,
    ) -> AnySession:
        """One series, with the save and the replay that the setup names."""
        setup, stores = self.setup, Stores(host, keeps_latest=keeps_latest)
        if setup.player:
            stores.save = PlayerSave(setup.player, self.mode, self.written, self.agent, host.notify)
        if setup.record:
            stores.replay, stores.rounds = ReplayWriter(setup.record, setup.seed), setup.rounds
        return Session(
            game,
            self.agent,
            self.lineup,
            [setup.seed],
            engine,
            trace=trace,
            record=record,
            stores=stores,
            difficulty=self.difficulty,
            memory=self.memory,
        )
