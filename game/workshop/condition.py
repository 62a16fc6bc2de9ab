"""A condition of an experiment: the scenario, the agent with its settings, and the bot."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from game.core.engine import INTERPRETED, Engine
from game.core.host import Host
from game.core.mode import AnyGame, AnyMode, Game
from game.core.models import model_for
from game.core.opening import Opening
from game.core.session import AnySession, Session
from game.core.setup import Setup
from game.modes import ALL_MODES, mode_for
from game.workshop.mixed_bot import MixedBot


@dataclass(frozen=True)
class Condition:
    """It can be sent to another process. It names no player, so it never touches a save."""

    rules: str  # The name of its mode or variant.
    written: Any = field(compare=False)  # The scenario, as it was when it was read.
    setup: Setup
    bot: MixedBot | None = None  # In place of the setup's. With neither, a person plays.

    @classmethod
    def read(cls, setup: Setup) -> Self:
        """Its bot is the setup's, or else a mixed one that fits the scenario."""
        mode = mode_for(setup.mode, setup.scenario)
        written = mode.scenario(setup.scenario)
        bot = None if setup.bot else MixedBot.usual(written)
        return cls(mode.name, written, replace(setup, player=None, record=None, guest=True), bot)

    @property
    def mode(self) -> AnyMode:
        return ALL_MODES[self.rules]

    @cached_property
    def opening(self) -> Opening:
        opening = Opening.of(self.mode, self.setup, self.written)
        if self.bot:
            return replace(opening, lineup=[self.bot.entry(self.mode, opening.scenario)])
        return opening

    def with_setup(self, **changes: Any) -> Self:
        return replace(self, setup=replace(self.setup, **changes))

    def __getstate__(self) -> dict[str, Any]:
        """An opening holds functions, which cannot be pickled."""
        return {key: value for key, value in vars(self).items() if key != "opening"}


class Models:
    """Those that have been loaded, so that a change of condition reads no file."""

    def __init__(self) -> None:
        self._loaded: dict[str, Any] = {}

    def has(self, condition: Condition) -> bool:
        model = self._loaded.get(_key(condition))
        return model is not None and all(part.is_in(model) for part in condition.opening.needs)

    def load(self, condition: Condition, host: Host) -> None:
        """Whatever is missing is built first. The parts that were loaded before are kept."""
        if self.has(condition):
            return
        mode, before = condition.mode, self._loaded.get(_key(condition))
        every = (part for agent in mode.agents for part in agent.needs)
        needs = [*condition.opening.needs, *(p for p in every if before and p.is_in(before))]
        model = model_for(mode, condition.written, host, condition.setup.models, needs)
        self._loaded[_key(condition)] = model

    def game(self, condition: Condition) -> AnyGame:
        self.load(condition, Host())
        return Game(condition.mode, condition.opening.scenario, self._loaded[_key(condition)])

    def session(
        self, condition: Condition, seeds: Sequence[int], engine: Engine, trace: bool
    ) -> AnySession:
        game, opening = self.game(condition), condition.opening
        return Session(game, opening.agent, opening.lineup, seeds, engine, trace=trace)

    def fight(self, condition: Condition) -> AnySession:
        """One fight that has begun, with a record for the screen."""
        game, opening, seeds = self.game(condition), condition.opening, [condition.setup.seed]
        session = Session(game, opening.agent, opening.lineup, seeds, INTERPRETED, record=True)
        session.next_round()
        return session


def _key(condition: Condition) -> str:
    return f"{condition.rules} {condition.mode.fingerprints(condition.written)[0]}"
