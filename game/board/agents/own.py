"""The user's own class as a hero on a board."""

from dataclasses import dataclass, field
from functools import cache
from itertools import product
from random import Random
from typing import NoReturn

import numpy as np

from ai.arrays import Ints
from ai.chance import branch
from game.ally.reasons import Reasons
from game.board.env import BoardObservation
from game.board.model import AllySetup
from game.board.moves import move_name, move_of
from game.board.rules.grid import TILES, tile_name
from game.board.rules.structs import MOST_ABILITIES, UNITS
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
        self._scenario, self._actions = scenario, _simple_actions(scenario.ability_names)
        self._classes = {name: ability.style for name, ability in scenario.abilities.items()}
        game = GameInfo(self._classes, scenario, setup.model)
        super().__init__(source, game, setup.count)

    def begin(self, seeds: Ints, fights: Ints) -> None:
        super().begin(branch(seeds, self._seat.name), fights)

    def act(self, observation: BoardObservation) -> Ints:
        chosen = np.zeros(len(observation.playing), dtype=np.int64)
        for fight in np.flatnonzero(observation.playing).tolist():
            if not (legal := observation.whole_actions(fight)):
                continue
            turn, random = int(observation.turns[fight]) + 1, self.random[fight]
            view = View(turn, tuple(legal), random, observation.vectors[fight], self._actions)
            chosen[fight] = legal[self._ask(fight, view, view.legal, turn)]
        return chosen

    def _outcome(self, feedback: Feedback, fight: int) -> Outcome:
        own, theirs, reward, ended, won = feedback.of_fight(fight)
        mine, other = move_of(self._scenario, own), move_of(self._scenario, theirs)
        styles = (self._classes[step.ability] for step in reversed(other) if step.ability)
        names = move_name(mine, int(self._seat)), move_name(other, int(self._seat.other))
        return Outcome(*names, next(filter(None, styles), None), reward, ended, won)


@cache
def _simple_actions(abilities: tuple[str, ...]) -> tuple[str, ...]:
    """Each move with each use of one ability on a unit. A number means the same on any board."""
    padded = abilities + ("none",) * (MOST_ABILITIES + 1 - len(abilities))
    parts = product(map(tile_name, range(TILES)), padded, range(UNITS))
    return tuple(f"{tile} {ability} {target}" for tile, ability, target in parts)
