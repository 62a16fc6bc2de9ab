"""The user's own class as a hero on a board."""

from dataclasses import dataclass, field
from random import Random
from typing import NoReturn

import numpy as np

from ai.arrays import Ints
from ai.chance import branch
from game.ally.reasons import Reasons
from game.board.env import BoardObservation, action_names
from game.board.model import AllySetup
from game.core.env import Feedback, Vectors
from game.core.players.own_agent import AgentClass, GameInfo, OwnAgent


@dataclass(frozen=True)
class View:
    turn: int
    legal: tuple[str, ...]
    random: Random = field(repr=False)
    observation: Vectors = field(repr=False)
    actions: tuple[str, ...] = field(repr=False)

    def __getattr__(self, name: str) -> NoReturn:
        """An ally that was written for the boss fight asks for what only that view has."""
        raise AttributeError(
            f'a board\'s view has no {name!r}; see "On a board" in docs/agents.md for an example'
        )


@dataclass(frozen=True)
class Outcome:
    action: str
    player_action: str  # The other hero's.
    player_class: str | None
    reward: float
    ended: bool
    won: bool


class OwnHero(OwnAgent[BoardObservation, Reasons]):
    def __init__(self, source: AgentClass, setup: AllySetup) -> None:
        scenario, self._seat = setup.scenario, setup.seat
        self._actions = action_names(scenario)
        self._classes = {name: ability.style for name, ability in scenario.abilities.items()}
        game = GameInfo(self._classes, scenario, setup.model)
        super().__init__(source, game, setup.count)

    def begin(self, seeds: Ints, fights: Ints) -> None:
        super().begin(branch(seeds, self._seat.name), fights)

    def act(self, observation: BoardObservation) -> Ints:
        chosen = np.zeros(len(observation.playing), dtype=np.int64)
        for fight in np.flatnonzero(observation.legal.any(axis=1)).tolist():
            legal = {self._actions[n]: n for n in np.flatnonzero(observation.legal[fight])}
            turn, random = int(observation.turns[fight]) + 1, self.random[fight]
            view = View(turn, tuple(legal), random, observation.vectors[fight], self._actions)
            chosen[fight] = legal[self._ask(fight, view, view.legal, turn)]
        return chosen

    def _outcome(self, feedback: Feedback, fight: int) -> Outcome:
        own, theirs, reward, ended, won = feedback.of_fight(fight)
        names = self._actions[own], self._actions[theirs]
        return Outcome(*names, self._classes.get(names[1].split()[1]), reward, ended, won)
