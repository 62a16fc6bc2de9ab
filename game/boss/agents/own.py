"""The user's own class as a hero. It is shown what the built-in allies are, with names."""

from dataclasses import dataclass, field
from itertools import compress
from random import Random

import numpy as np

from ai.arrays import Ints
from ai.implant.tap import NO_ACTION
from game.ally.own import OwnWithTap
from game.ally.reading import own_seeds
from game.ally.reasons import Reading
from game.boss.agents.partner import AllySetup, BossPartner
from game.boss.env import BossObservation, action_names
from game.boss.rules.feature_table import (
    HERO_CAN_FINISH,
    NO_HELPER,
    PARTNER_CAN_FINISH,
    TARGETING_HELPER,
    contexts,
    decode,
)
from game.core.env import Feedback, Vectors
from game.core.players.own_agent import GameInfo
from game.core.players.own_class import AgentClass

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
    observation: Vectors = field(repr=False)
    actions: tuple[str, ...] = field(repr=False)


@dataclass(frozen=True)
class Outcome:
    action: str | None
    player_action: str | None
    player_class: str | None
    invited: str | None
    unavailable: str | None
    reward: float
    ended: bool
    won: bool


class OwnAlly(OwnWithTap[BossObservation]):
    def __init__(self, source: AgentClass, setup: AllySetup) -> None:
        scenario, model = setup.scenario, setup.model
        classes = {name: ability.style for name, ability in scenario.abilities.items()}
        super().__init__(source, GameInfo(classes, scenario, model), setup.count)
        self._scenario, self._values, self._seat = scenario, model.pooled, setup.seat
        self._partner, self._actions = BossPartner.of(setup), action_names(scenario, setup.seat)
        self._chosen = np.full(setup.count, NO_ACTION)

    def begin(self, seeds: Ints, fights: Ints) -> None:
        super().begin(own_seeds(seeds, self._seat), fights)

    def observe(self, feedback: Feedback) -> None:
        self._noticed = self._partner.noticed(feedback)
        self._partner.record(self._partner.tap, *self._noticed)
        super().observe(feedback)

    def _outcome(self, feedback: Feedback, fight: int) -> Outcome:
        _, _, reward, ended, won = feedback.of_fight(fight)
        ability, context = (part[fight] for part in self._noticed)
        own, theirs = self._name(self._chosen[fight]), self._name(ability)
        style = self._scenario.abilities[theirs].style if theirs else None
        invited, unavailable = contexts(self._scenario)[int(context)]
        return Outcome(own, theirs, style, invited, unavailable, reward, ended, won)

    def _name(self, action: int) -> str | None:
        return None if action == NO_ACTION else self._actions[action]

    def act(self, observation: BossObservation) -> Ints:
        self._partner.look(observation)
        fights = np.flatnonzero(observation.legal.any(axis=1))
        states = observation.states[fights]
        digits = {name: each.tolist() for name, each in decode(self._scenario, states).items()}
        rows = zip(
            fights.tolist(),
            self._partner.readings(fights, ""),
            self._values.look_up(states),
            strict=True,
        )
        self._chosen = np.full_like(self._chosen, NO_ACTION)
        for place, (fight, reading, values) in enumerate(rows):
            seen = {name: each[place] for name, each in digits.items()}
            view = self._view(observation, fight, seen, reading, values.tolist())
            action = self._ask(fight, view, view.legal, view.turn)
            self._chosen[fight] = self._actions.index(action)
        return self._chosen

    def _view(
        self,
        observation: BossObservation,
        fight: int,
        seen: dict[str, int],
        reading: Reading,
        values: list[float],
    ) -> View:
        statuses = self._scenario.statuses
        marks = {name: seen[f"status.{name}"] for name in statuses}
        set_ups = [name for name, status in statuses.items() if status.finisher]
        legal = tuple(compress(self._actions, observation.legal[fight]))
        worths = dict(zip(self._partner.abilities, values, strict=True))
        return View(
            turn=int(observation.turns[fight]) + 1,
            legal=legal,
            distance=_DISTANCES[seen["distance"]],
            health=_HEALTHS[seen["ally_health"]],
            player_health=_HEALTHS[seen["player_health"]],
            helper_alive=seen["helpers"] != NO_HELPER,
            targeting_helper=seen["helpers"] == TARGETING_HELPER,
            can_finish=tuple(name for name in set_ups if marks[name] & HERO_CAN_FINISH),
            player_can_finish=tuple(name for name in set_ups if marks[name] & PARTNER_CAN_FINISH),
            statuses=tuple(name for name in marks if marks[name] and name not in set_ups),
            phase=seen["phase"] + 1,
            tap=reading.tap,
            belief=reading.belief,
            # The MDP has no value for the player's steps and waits, so they get the lowest.
            values={name: worths.get(name, min(values)) for name in legal},
            state=int(observation.states[fight]),
            random=self.random[fight],
            observation=observation.vectors[fight],
            actions=self._actions,
            **{name: bool(seen[name]) for name in _FLAGS},
        )
