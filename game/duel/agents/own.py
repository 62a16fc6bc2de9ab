"""The user's own class as a duellist. It is shown what the built-in rivals are, with names."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from itertools import compress
from random import Random

import numpy as np

from ai.arrays import Ints
from ai.chance import branch
from game.core.env import Feedback, Seat, Vectors
from game.core.players.own_agent import GameInfo, OwnAgent
from game.core.players.own_class import AgentClass
from game.duel.agents.systems import DecisionSystems, RivalSetup, World
from game.duel.env import DuelObservation, FighterView
from game.duel.records.turns import Reasons
from game.storage.errors import unknown


@dataclass(frozen=True)
class View:
    turn: int
    legal: tuple[str, ...]
    distance: str
    me: FighterView
    player: FighterView
    state: int
    random: Random = field(repr=False)
    ask: Callable[[str], str] = field(repr=False)  # What a decision system would do.
    gain: Callable[[str, str], int] = field(repr=False)  # From its action and the player's.
    observation: Vectors = field(repr=False)
    actions: tuple[str, ...] = field(repr=False)


@dataclass(frozen=True)
class Outcome:
    action: str
    player_action: str
    player_class: str
    gain: int
    ended: bool
    won: bool


class OwnRival(OwnAgent[DuelObservation, Reasons]):
    def __init__(self, source: AgentClass, setup: RivalSetup) -> None:
        scenario = setup.scenario
        self._scenario, self._seat, self._actions = scenario, setup.seat, tuple(scenario.actions)
        self._systems = DecisionSystems(setup)
        classes: dict[str, str | None] = {name: a.style for name, a in scenario.actions.items()}
        super().__init__(source, GameInfo(classes, scenario, setup.model), setup.count)

    def begin(self, seeds: Ints, fights: Ints) -> None:
        """A class that plays against itself has other random draws in each seat."""
        super().begin(seeds if self._seat is Seat.AGENT else branch(seeds, "player"), fights)

    def act(self, observation: DuelObservation) -> Ints:
        actions = np.zeros(len(observation.playing), dtype=np.int64)
        for duel, world in self._systems.worlds(observation):
            view = self._view(observation, duel, world)
            actions[duel] = self._actions.index(self._ask(duel, view, view.legal, view.turn))
        return actions

    def _outcome(self, feedback: Feedback, fight: int) -> Outcome:
        own, theirs, gain, ended, won = feedback.of_fight(fight)
        names = self._actions[own], self._actions[theirs]
        return Outcome(*names, self._scenario.actions[names[1]].style, int(gain), ended, won)

    def _view(self, observation: DuelObservation, duel: int, world: World) -> View:
        actions, systems, gains = self._actions, self._systems.all, cache(world.gains)

        def ask(system: str) -> str:
            if system not in systems:
                raise ValueError(unknown("system", system, systems))
            return actions[systems[system](world)]

        def gain(own: str, players: str) -> int:
            for action in (own, players):
                if action not in actions:
                    raise ValueError(unknown("action", action, actions))
            return int(gains()[actions.index(own), actions.index(players)])

        return View(
            int(observation.turns[duel]) + 1,
            tuple(compress(actions, world.legal)),
            observation.distance(duel),
            observation.fighter(duel, self._seat),
            observation.fighter(duel, self._seat.other),
            world.state,
            self.random[duel],
            ask,
            gain,
            observation.vectors[duel],
            actions,
        )
