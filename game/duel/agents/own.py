"""The user's own class as the rival. It is shown the built-in rivals' `World`, with names."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from itertools import compress
from random import Random

import numpy as np

from ai.cdms.tracking import EVEN
from game.core.own_agent import AgentClass, Game, OwnAgent
from game.duel.agents.rivals import Kit, Unadaptive, World
from game.duel.rules.structs import NPC, PLAYER
from game.duel.rules.turn import state_digits
from game.storage.errors import unknown


@dataclass(frozen=True)
class Fighter:
    health: int
    energy: int
    statuses: tuple[str, ...]


@dataclass(frozen=True)
class View:
    turn: int
    legal: tuple[str, ...]
    distance: str
    me: Fighter
    player: Fighter
    state: int
    random: Random = field(repr=False)
    ask: Callable[[str], str] = field(repr=False)  # What a decision system would do.
    gain: Callable[[str, str], int] = field(repr=False)  # From its action and the player's.


@dataclass(frozen=True)
class Outcome:
    action: str
    player_action: str
    player_class: str
    gain: int
    ended: bool


class OwnRival(Unadaptive):
    def __init__(self, source: AgentClass, kit: Kit) -> None:
        super().__init__(kit, lambda: {source.name: EVEN})
        self._scenario, self._actions = kit.scenario, list(kit.scenario.actions)
        classes: dict[str, str | None] = {n: a.style for n, a in kit.scenario.actions.items()}
        self.agent = OwnAgent(source, Game(classes, kit.scenario, kit.model))
        self._chosen = ""

    def act(self, world: World) -> int:
        view = self._view(world)
        self._chosen = self.agent.act(view, view.legal, view.turn)
        return self._actions.index(self._chosen)

    def tell(self, player_action: int, gain: float, ended: bool) -> None:
        """Pass a turn's outcome on to their class."""
        players = self._actions[player_action]
        shown = self._scenario.actions[players].style
        self.agent.observe(Outcome(self._chosen, players, shown, int(gain), ended))

    def _view(self, world: World) -> View:
        scenario, actions, systems = self._scenario, self._actions, self.systems
        digits = map(int, np.unravel_index(world.state, state_digits(scenario)))
        distance, energy, *bits, player_energy = digits
        gains = cache(world.gains)

        def showing(flags: list[int]) -> tuple[str, ...]:
            return tuple(compress(scenario.statuses, flags))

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
            self.monitor.turn + 1,
            tuple(compress(actions, world.legal)),
            scenario.distances[distance],
            Fighter(world.healths[NPC], energy, showing(bits[0::2])),
            Fighter(world.healths[PLAYER], player_energy, showing(bits[1::2])),
            world.state,
            self.agent.random,
            ask,
            gain,
        )
