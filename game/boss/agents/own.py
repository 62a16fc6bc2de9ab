"""The user's own class as the ally. It is shown the built-in allies' `Sight`, with names."""

from dataclasses import dataclass, field
from itertools import compress
from random import Random

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.implant.tap import NO_ACTION
from game.boss.agents.allies import Baseline, Kit
from game.boss.rules.features import decode
from game.core.own_agent import AgentClass, Game, OwnAgent

_DISTANCES = ("adjacent", "near", "far")
_HEALTHS = ("fallen", "low", "hurt", "healthy")
_FLAGS = (
    "threatened",
    "player_threatened",
    "player_adjacent",
    "same_target",
    "hunted",
    "wind_up_next",
    "fury",
)


@dataclass(frozen=True)
class View:
    turn: int
    legal: tuple[str, ...]
    distance: str
    health: str
    player_health: str
    helper_alive: bool
    targeting_helper: bool
    can_finish: tuple[str, ...]
    player_can_finish: tuple[str, ...]
    statuses: tuple[str, ...]
    phase: int
    threatened: bool
    player_threatened: bool
    player_adjacent: bool
    same_target: bool
    hunted: bool
    wind_up_next: bool
    fury: bool
    tap: dict[str, float]
    belief: dict[str, float]
    values: dict[str, float]
    state: int
    random: Random = field(repr=False)


@dataclass(frozen=True)
class Outcome:
    action: str | None
    player_action: str | None
    player_class: str | None
    invited: str | None
    unavailable: str | None
    reward: float


class OwnAlly(Baseline):
    """An instance of their class for each fight of the batch."""

    def __init__(self, source: AgentClass, kit: Kit) -> None:
        super().__init__(kit.scenario, kit.count, kit.reader, self._ask_each)
        self._scenario, self._values = kit.scenario, kit.model.pooled
        self._classes = {name: ability.style for name, ability in kit.scenario.abilities.items()}
        self._abilities = list(self._classes)
        game = Game(dict(self._classes), kit.scenario, kit.model)
        self.agents = [OwnAgent(source, game) for _ in range(kit.count)]
        self._chosen = np.full(kit.count, NO_ACTION)

    def begin(self, seeds: Ints) -> None:
        super().begin(seeds)
        for agent, seed in zip(self.agents, seeds.tolist(), strict=True):
            agent.begin(seed)

    def observe(self, player_actions: Ints, contexts: Ints, rewards: Floats) -> None:
        super().observe(player_actions, contexts, rewards)
        classes = (None, *self._scenario.styles)
        for index in np.flatnonzero(~np.isnan(rewards)):
            own, players = self._name(self._chosen[index]), self._name(player_actions[index])
            shown = self._classes[players] if players else None
            invited, shut = (classes[n] for n in divmod(contexts[index], len(classes)))
            outcome = Outcome(own, players, shown, invited, shut, float(rewards[index]))
            self.agents[index].observe(outcome)

    def _name(self, action: int) -> str | None:
        return None if action == NO_ACTION else self._abilities[action]

    def _ask_each(self, states: Ints, legal: Flags, _luck: Floats) -> Ints:
        digits = {name: each.tolist() for name, each in decode(self._scenario, states).items()}
        numbers = np.hstack([self.tap.weights, self._values.look_up(states), self.belief]).tolist()
        self._chosen = np.full(len(states), NO_ACTION)
        for index in np.flatnonzero(legal.any(axis=1)):
            seen, agent = {name: each[index] for name, each in digits.items()}, self.agents[index]
            usable = tuple(compress(self._abilities, legal[index]))
            view = self._view(int(states[index]), seen, usable, numbers[index], agent.random)
            self._chosen[index] = self._abilities.index(agent.act(view, usable, view.turn))
        return self._chosen

    def _view(
        self,
        state: int,
        seen: dict[str, int],
        legal: tuple[str, ...],
        numbers: list[float],
        luck: Random,
    ) -> View:
        scenario, count = self._scenario, len(self._abilities)
        marks = {name: seen[f"status.{name}"] for name in scenario.statuses}
        set_ups = [name for name, status in scenario.statuses.items() if status.finisher]
        values = dict(zip(self._abilities, numbers[count:], strict=False))
        return View(
            turn=self._turn + 1,
            legal=legal,
            distance=_DISTANCES[seen["distance"]],
            health=_HEALTHS[seen["ally_health"]],
            player_health=_HEALTHS[seen["player_health"]],
            helper_alive=seen["helpers"] > 0,
            targeting_helper=seen["helpers"] == 2,
            can_finish=tuple(name for name in set_ups if marks[name] & 2),
            player_can_finish=tuple(name for name in set_ups if marks[name] & 1),
            statuses=tuple(name for name in marks if marks[name] and name not in set_ups),
            phase=seen["phase"] + 1,
            tap=dict(zip(self._abilities, numbers, strict=False)),
            belief=dict(zip(scenario.styles, numbers[2 * count :], strict=True)),
            values={name: values[name] for name in legal},
            state=state,
            random=luck,
            **{name: bool(seen[name]) for name in _FLAGS},
        )
