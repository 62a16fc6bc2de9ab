"""An agent that plays by a class of the user's own, in any mode."""

import json
import random
from abc import abstractmethod
from collections.abc import Collection, Sequence
from copy import deepcopy
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

import numpy as np

from ai.arrays import Ints
from ai.chance import derive_seed
from game.core.agent import Agent, Memory, ReasonsT
from game.core.env import Feedback, Obs
from game.core.players.own_class import AgentClass, seed_shared_generators
from game.storage.reading import in_words

MOST_MEMORY_BYTES = 1_000_000
_MOST_LISTED = 20  # A message lists at most so many legal actions. A board has thousands.


@dataclass(frozen=True)
class GameInfo:
    """What `begin` is given: the same that the built-in agents are made from."""

    classes: dict[str, str | None]  # Each action's class.
    scenario: Any
    model: Any


def check_own_memory(stored: dict[str, Any]) -> None:
    """Raises ValueError if it is damaged."""
    if not isinstance(text := stored.get("json", "null"), str):
        raise ValueError("its JSON is not text")
    try:
        json.loads(text)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def _listed(legal: Sequence[str], returned: object) -> str:
    """The legal actions, for a message. Of many, it names the few most like what was returned."""
    if len(legal) <= _MOST_LISTED:
        return f"was: {', '.join(legal)}"
    nearest = get_close_matches(returned[:60], legal, cutoff=0) if isinstance(returned, str) else []
    return f"had {len(legal):,} actions, such as: {', '.join(nearest or legal[:3])}"


class OwnAgent(Agent[Obs, ReasonsT]):
    """Plays by an instance of the user's class for each fight. Only `act` is required of those.

    Each mode gives its instances a view to act on, and an outcome to observe.
    """

    def __init__(self, source: AgentClass, game: GameInfo, count: int) -> None:
        self._source = source
        # A copy, so that a class which writes to it changes no rule, and nobody else's results.
        self._game = deepcopy(game) if hasattr(source.made, "begin") else game
        self._instances: dict[int, object] = {}  # Each is made when it is first needed.
        self.random = [random.Random() for _ in range(count)]

    def begin(self, seeds: Ints, fights: Ints) -> None:
        """The instance's seed is a hash of the fight's, so it cannot predict the fight's dice."""
        for fight, fight_seed in zip(fights.tolist(), seeds.tolist(), strict=True):
            seed = derive_seed("own agent", fight_seed)
            self.random[fight].seed(seed)
            seed_shared_generators(seed)
            self._call(fight, "begin", self._game)

    def _ask(self, fight: int, view: object, legal: Collection[str], turn: int) -> str:
        action = self._call(fight, "act", view)
        if not (isinstance(action, str) and action in legal):
            shown = repr(action)[:60] if isinstance(action, str | int | None) else type(action)
            cause = f"returned {shown} on turn {turn}, when view.legal {_listed([*legal], action)}"
            raise self._source.fault("act", cause)
        return action

    def observe(self, feedback: Feedback) -> None:
        for fight in np.flatnonzero(feedback.played).tolist():
            self._call(fight, "observe", self._outcome(feedback, fight))

    @abstractmethod
    def _outcome(self, feedback: Feedback, fight: int) -> object: ...

    def memory(self) -> Memory:
        """The memory is stored as one string, so that it comes back exactly as it was given."""
        if (remembered := self._call(0, "memory")) is None:
            return Memory()
        try:
            text = json.dumps(remembered)
        except (TypeError, ValueError, RecursionError) as error:
            raise self._source.fault("memory", f"must return JSON values: {error}") from None
        if len(text) > MOST_MEMORY_BYTES:
            raise self._source.fault("memory", f"returned over {in_words(MOST_MEMORY_BYTES)}")
        return Memory(own={"json": text})

    def recall(self, memory: Memory, fights: Ints) -> None:
        for fight in fights.tolist():
            self._instances.pop(fight, None)
            if "json" in memory.own:
                self._call(fight, "recall", json.loads(memory.own["json"]))

    def _call(self, fight: int, name: str, *arguments: object) -> Any:
        if fight not in self._instances:
            self._instances[fight] = self._source.instance()
        return self._source.call(self._instances[fight], name, *arguments)
