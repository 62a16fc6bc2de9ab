"""The duel as an environment. A turn's reward is the change in that side's lead in health."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.compiling import Kernel
from ai.records import Table, new_table
from game.core.env import Env, Observation, Results, Seat, Step, Vectors
from game.core.rules.engine import Engine
from game.core.rules.features import feature_names, offsets, place_values, table_of
from game.duel.rules.bots import Bot, bot_action
from game.duel.rules.cues import Cue, write_cues
from game.duel.rules.features import Offsets, Places, state, vector_features, write_vector
from game.duel.rules.structs import NPC, PLAYER, SIDES, Duel, Rules, compile_rules
from game.duel.rules.turn import (
    gain,
    legal_actions,
    made_legal,
    margin,
    play_turn,
    start,
    weapon_bonus,
)
from game.duel.scenario import DuelScenario


class DuelEnv(Env["DuelObservation"]):
    """An illegal action becomes the first legal one that gains the most energy."""

    announces = False

    def __init__(self, scenario: DuelScenario, count: int, engine: Engine) -> None:
        super().__init__(count, engine)
        groups = vector_features(scenario)
        self.scenario, self.feature_names = scenario, feature_names(groups)
        self.rules = engine.hold(compile_rules(scenario))
        self.places = engine.hold(table_of(Places, place_values(scenario.state_features)))
        self.offsets = engine.hold(table_of(Offsets, offsets(groups)))
        self.fights = engine.hold(new_table(Duel, count))

    def actions(self, seat: Seat) -> tuple[str, ...]:
        return tuple(self.scenario.actions)

    def observe(self, seat: Seat, announced: Ints | None = None) -> "DuelObservation":
        return DuelObservation(self, seat, ~self.over, self.turns.copy())

    def results(self, seat: Seat = Seat.AGENT) -> Results:
        margins = self.observe(seat).healths @ np.array([1.0, -1.0])
        return Results(margins > 0, margins, self.turns.copy())

    def _start(self, seeds: Ints, fights: Ints) -> None:
        self.run(_start, seeds, fights)

    def _play(self, step: Step) -> None:
        self.run(_play, *step)


@dataclass(frozen=True)
class FighterView:
    health: int
    energy: int
    statuses: tuple[str, ...]


@dataclass(frozen=True)
class DuelObservation(Observation):
    """Both sides see the whole duel between turns, but for the player's weapon."""

    _env: DuelEnv

    @cached_property
    def legal(self) -> Flags:
        return self._legal_for(self.seat)

    @cached_property
    def foe_legal(self) -> Flags:
        return self._legal_for(self.seat.other)

    @cached_property
    def states(self) -> Ints:
        states = np.zeros(self._env.count, dtype=np.int64)
        self._env.run(_states, self._env.places, int(self.seat), states)
        return states

    @cached_property
    def vectors(self) -> Vectors:
        vectors = np.zeros((self._env.count, len(self._env.feature_names)), dtype=np.float32)
        self._env.run(_vectors, self._env.offsets, int(self.seat), vectors)
        return vectors

    @cached_property
    def healths(self) -> Ints:
        """[duel, 2]: its own, then the foe's."""
        healths = np.zeros((self._env.count, len(SIDES)), dtype=np.int64)
        self._env.run(_healths, int(self.seat), healths)
        return healths

    @property
    def distances(self) -> Ints:
        return self._situations[0]

    @property
    def conditions(self) -> Ints:
        """[duel, 2, 1 + status]: its own energy and each status's turns left, then the foe's."""
        return self._situations[1]

    @property
    def foe_statuses(self) -> Ints:
        """[duel, status]: the turns left of each of the foe's."""
        return self.conditions[:, 1, 1:]

    @cached_property
    def _situations(self) -> tuple[Ints, Ints]:
        count, statuses = self._env.count, len(self._env.scenario.statuses)
        distances = np.zeros(count, dtype=np.int64)
        conditions = np.zeros((count, len(SIDES), 1 + statuses), dtype=np.int64)
        self._env.run(_situations, int(self.seat), distances, conditions)
        return distances, conditions

    def distance(self, duel: int) -> str:
        return self._env.scenario.distances[self._env.fights[duel].distance]

    def fighter(self, duel: int, seat: Seat) -> FighterView:
        fighter, names = self._env.fights[duel].fighters[seat], self._env.scenario.statuses
        showing = (name for name, left in zip(names, fighter.statuses, strict=False) if left)
        return FighterView(int(fighter.health), int(fighter.energy), tuple(showing))

    @cached_property
    def weapon_bonuses(self) -> Ints:
        """[duel, action]: what this seat's own weapon adds to each action's damage."""
        bonuses = np.zeros((self._env.count, len(self._env.scenario.actions)), dtype=np.int64)
        if self.seat is Seat.PLAYER:
            self._env.run(_weapon_bonuses, bonuses)
        return bonuses

    def cues(self, seat: Seat) -> Ints:
        """[duel, cue]: what that seat's choice may depend on."""
        cues = np.zeros((self._env.count, len(Cue)), dtype=np.int64)
        self._env.run(_cues, int(seat), cues)
        return cues

    def gains(self, duel: int) -> Ints:
        """[its action, the foe's]: what each pair would do at once to its lead in one duel."""
        actions = len(self._env.scenario.actions)
        gains = np.zeros((actions, actions), dtype=np.int64)
        self._env.run(_gains, int(self.seat), duel, gains)
        return gains

    def bot_actions(self, bots: Table[Bot]) -> Ints:
        actions = np.zeros(self._env.count, dtype=np.int64)
        self._env.run(_bot_actions, bots, int(self.seat), self.playing, actions)
        return actions

    def _legal_for(self, seat: Seat) -> Flags:
        legal = np.zeros((self._env.count, len(self._env.scenario.actions)), dtype=bool)
        self._env.run(_legal, int(seat), legal)
        return legal


@Kernel
def _start(rules: Table[Rules], duels: Table[Duel], seeds: Ints, which: Ints) -> None:
    for place in range(len(which)):
        start(rules[0], duels[which[place]], int(seeds[place]))


@Kernel
def _play(
    table: Table[Rules],
    duels: Table[Duel],
    actions: Ints,
    rewards: Floats,
    won: Flags,
    played: Flags,
    terminated: Flags,
    truncated: Flags,
) -> None:
    rules = table[0]
    for index in range(len(duels)):
        if not played[index]:
            continue
        duel = duels[index]
        before = margin(duel, NPC)
        for side in SIDES:
            actions[side, index] = made_legal(rules, duel, side, int(actions[side, index]))
        play_turn(rules, duel, int(actions[PLAYER, index]), int(actions[NPC, index]))
        rewards[NPC, index] = margin(duel, NPC) - before
        rewards[PLAYER, index] = before - margin(duel, NPC)
        for side in SIDES:
            won[side, index] = duel.over and margin(duel, side) > 0
        terminated[index] = duel.fighters[PLAYER].health == 0 or duel.fighters[NPC].health == 0
        truncated[index] = duel.over and not terminated[index]


@Kernel
def _legal(rules: Table[Rules], duels: Table[Duel], side: int, legal: Flags) -> None:
    for index in range(len(duels)):
        bits = legal_actions(rules[0], duels[index], side)
        for action in range(legal.shape[1]):
            legal[index, action] = bits >> action & 1


@Kernel
def _states(
    rules: Table[Rules], duels: Table[Duel], places: Table[Places], side: int, states: Ints
) -> None:
    for index in range(len(duels)):
        states[index] = state(rules[0], places[0], duels[index], side)


@Kernel
def _vectors(
    rules: Table[Rules], duels: Table[Duel], at: Table[Offsets], side: int, vectors: Vectors
) -> None:
    for index in range(len(duels)):
        write_vector(rules[0], at[0], duels[index], side, vectors[index])


@Kernel
def _healths(rules: Table[Rules], duels: Table[Duel], side: int, healths: Ints) -> None:
    for index in range(len(duels)):
        healths[index, 0] = duels[index].fighters[side].health
        healths[index, 1] = duels[index].fighters[1 - side].health


@Kernel
def _situations(
    rules: Table[Rules], duels: Table[Duel], side: int, distances: Ints, conditions: Ints
) -> None:
    for index in range(len(duels)):
        distances[index] = duels[index].distance
        for whose in SIDES:
            fighter, place = duels[index].fighters[whose], int(whose != side)
            conditions[index, place, 0] = fighter.energy
            for status in range(rules[0].status_count):
                conditions[index, place, 1 + status] = fighter.statuses[status]


@Kernel
def _weapon_bonuses(rules: Table[Rules], duels: Table[Duel], bonuses: Ints) -> None:
    for index in range(len(duels)):
        for action in range(bonuses.shape[1]):
            bonuses[index, action] = weapon_bonus(rules[0], duels[index], action)


@Kernel
def _cues(rules: Table[Rules], duels: Table[Duel], side: int, cues: Ints) -> None:
    for index in range(len(duels)):
        write_cues(rules[0], duels[index], side, cues[index])


@Kernel
def _gains(rules: Table[Rules], duels: Table[Duel], side: int, index: int, gains: Ints) -> None:
    for action in range(len(gains)):
        for other in range(len(gains)):
            gains[action, other] = gain(rules[0], duels[index], side, action, other)


@Kernel
def _bot_actions(
    rules: Table[Rules],
    duels: Table[Duel],
    bots: Table[Bot],
    side: int,
    playing: Flags,
    actions: Ints,
) -> None:
    for index in range(len(duels)):
        if playing[index]:
            actions[index] = bot_action(rules[0], duels[index], side, bots[index % len(bots)])
