"""The models that conditions need, and fights started from them."""

from collections.abc import Sequence
from typing import Any

from game.core.host import Host
from game.core.mode import AnyGame, Game
from game.core.models.finding import model_for
from game.core.rules.engine import INTERPRETED, Engine
from game.core.session import AnySession, Session
from game.workshop.condition import Condition


class ModelCache:
    """It keeps those that it has loaded, so that a change of condition reads no file."""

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
    return f"{condition.mode_name} {condition.mode.fingerprints(condition.written)[0]}"
