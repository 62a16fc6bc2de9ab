"""The boss fight as an environment. Both heroes get the same reward."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.compiling import Kernel
from ai.records import Table, new_table
from game.boss.rules.bots import Bot, bot_action
from game.boss.rules.combat import partner
from game.boss.rules.compiling import compile_rules
from game.boss.rules.feature_table import vector_features
from game.boss.rules.features import Places, compile_places, context, state
from game.boss.rules.heroes import usable_abilities
from game.boss.rules.inputs import Layout, compile_layout, input_count, write_inputs
from game.boss.rules.movement import is_free
from game.boss.rules.planning import SetUpCounts, action_value, copy_visible, count_last_turn
from game.boss.rules.structs import ALLY, DIRECTIONS, PLAYER, Fight, Rules, wait_action
from game.boss.rules.turn import is_decided, is_won, play_turn, potential, start, team_health
from game.boss.rules.vector import Offsets, write_vector
from game.boss.scenario import MOVES, BossScenario
from game.core.env import Env, Observation, Results, Seat, Step, Vectors
from game.core.rules.engine import NONE, Engine
from game.core.rules.features import feature_names, offsets, table_of


def action_names(scenario: BossScenario, seat: Seat) -> tuple[str, ...]:
    """The ally only chooses abilities, and walks when the one that it chose is out of range."""
    return (*scenario.abilities, *((*MOVES, "wait") if seat is Seat.PLAYER else ()))


class BossEnv(Env["BossObservation"]):
    """An action that cannot be taken is a wait."""

    announces = True

    def __init__(self, scenario: BossScenario, count: int, engine: Engine) -> None:
        super().__init__(count, engine)
        groups = vector_features(scenario)
        self.scenario, self.feature_names = scenario, feature_names(groups)
        self.rules = engine.hold(compile_rules(scenario))
        self.places = engine.hold(compile_places(scenario))
        self.offsets = engine.hold(table_of(Offsets, offsets(groups)))
        self.layout, self.input_count = engine.hold(compile_layout(scenario)), input_count(scenario)
        self.fights = engine.hold(new_table(Fight, count))

    def actions(self, seat: Seat) -> tuple[str, ...]:
        return action_names(self.scenario, seat)

    def observe(self, seat: Seat, announced: Ints | None = None) -> "BossObservation":
        return BossObservation(self, seat, ~self.over, self.turns.copy(), announced)

    def results(self, seat: Seat = Seat.AGENT) -> Results:
        won, scores = np.zeros(self.count, dtype=bool), np.zeros(self.count)
        self.run(_results, won, scores)
        return Results(won, scores, self.turns.copy())

    def branch_from(self, real: "BossEnv", fights: Ints, seeds: Ints) -> None:
        """Become copies of those fights, with other dice: `seeds[2, fight]`. Both are compiled."""
        copies: Any = self.fights
        np.take(np.asarray(real.fights), fights, out=copies, mode="clip")
        copies["dice"]["seed"], copies["bot_dice"]["seed"] = seeds
        self.over[:], self.turns[:] = real.over[fights], real.turns[fights]

    def _start(self, seeds: Ints, fights: Ints) -> None:
        self.run(_start, seeds, fights)

    def _play(self, step: Step) -> None:
        self.run(_play, *step)


@dataclass(frozen=True)
class BossObservation(Observation):
    _env: BossEnv
    announced: Ints | None  # The partner's choice for the coming turn, if it is shown.

    @cached_property
    def legal(self) -> Flags:
        """An ability that is out of range is legal, and means a step toward its aim."""
        legal = np.zeros((self._env.count, len(self._env.actions(self.seat))), dtype=bool)
        self._env.run(_legal, int(self.seat), self.playing, legal)
        return legal

    @cached_property
    def states(self) -> Ints:
        states = np.zeros(self._env.count, dtype=np.int64)
        self._env.run(_states, self._env.places, int(self.seat), self.playing, states)
        return states

    @cached_property
    def contexts(self) -> Ints:
        """The TAP's context for the partner's coming action, in each fight."""
        contexts = np.zeros(self._env.count, dtype=np.int64)
        self._env.run(_contexts, partner(int(self.seat)), self.playing, contexts)
        return contexts

    @cached_property
    def vectors(self) -> Vectors:
        env = self._env
        vectors = np.zeros((env.count, len(env.feature_names)), dtype=np.float32)
        env.run(_vectors, env.offsets, int(self.seat), self._announced, vectors)
        return vectors

    @cached_property
    def inputs(self) -> Vectors:
        """[fight, input], for the value network. They are zeros in a fight that is not played."""
        env = self._env
        inputs = np.zeros((env.count, env.input_count), dtype=np.float32)
        env.run(_inputs, env.layout, int(self.seat), self.playing, inputs)
        return inputs

    @cached_property
    def healths(self) -> Ints:
        """[fight, unit], in the order of the scenario's units."""
        healths = np.zeros((self._env.count, len(self._env.scenario.units)), dtype=np.int64)
        self._env.run(_healths, healths)
        return healths

    @property
    def legal_abilities(self) -> Flags:
        """`legal` without the steps and the wait, which only the player's seat has."""
        return self.legal[:, : len(self._env.scenario.abilities)]

    def bot_actions(self, bots: Table[Bot]) -> Ints:
        """Bots are written for the player's seat."""
        actions = np.zeros(self._env.count, dtype=np.int64)
        self._env.run(_bot_actions, bots, self.playing, actions)
        return actions

    def rollout_values(
        self, imagined: Table[Rules], copy: Table[Fight], tallies: Table[SetUpCounts]
    ) -> Floats:
        """[fight, action] for the player's seat, and −inf where it is not legal.

        The rollouts follow the `imagined` rules, and are played on `copy`. Ask once a turn, since
        the last turn is added to each fight's tally.
        """
        values = np.full(self.legal.shape, -np.inf)
        self._env.run(_rollout_values, imagined, copy, tallies, self._announced, self.legal, values)
        return values

    @property
    def _announced(self) -> Ints:
        return np.full(self._env.count, NONE) if self.announced is None else self.announced


@Kernel
def _start(rules: Table[Rules], fights: Table[Fight], seeds: Ints, which: Ints) -> None:
    for place in range(len(which)):
        start(rules[0], fights[which[place]], int(seeds[place]))


@Kernel
def _play(
    rules: Table[Rules],
    fights: Table[Fight],
    actions: Ints,
    rewards: Floats,
    won: Flags,
    played: Flags,
    terminated: Flags,
    truncated: Flags,
) -> None:
    for index in range(len(fights)):
        if played[index]:
            fight = fights[index]
            before = potential(rules[0], fight)
            done = play_turn(
                rules[0], fight, int(actions[PLAYER, index]), int(actions[ALLY, index])
            )
            actions[PLAYER, index], actions[ALLY, index] = done
            rewards[PLAYER, index] = rewards[ALLY, index] = potential(rules[0], fight) - before
            won[PLAYER, index] = won[ALLY, index] = is_won(fight)
            terminated[index] = is_decided(fight)
            truncated[index] = fight.over and not is_decided(fight)


@Kernel
def _legal(
    table: Table[Rules], fights: Table[Fight], hero: int, playing: Flags, legal: Flags
) -> None:
    rules = table[0]
    for index in range(len(fights)):
        if not playing[index]:
            continue
        fight = fights[index]
        usable = usable_abilities(rules, fight, hero)
        for ability in range(rules.ability_count):
            legal[index, ability] = usable >> ability & 1
        if hero == PLAYER:
            for direction in range(DIRECTIONS):
                tile = rules.neighbours[fight.units[hero].tile, direction]
                legal[index, rules.ability_count + direction] = is_free(rules, fight, tile)
            legal[index, wait_action(rules)] = True


@Kernel
def _states(
    rules: Table[Rules],
    fights: Table[Fight],
    places: Table[Places],
    hero: int,
    playing: Flags,
    states: Ints,
) -> None:
    for index in range(len(fights)):
        if playing[index]:
            states[index] = state(rules[0], places[0], fights[index], hero)


@Kernel
def _contexts(
    rules: Table[Rules], fights: Table[Fight], hero: int, playing: Flags, contexts: Ints
) -> None:
    for index in range(len(fights)):
        if playing[index]:
            contexts[index] = context(rules[0], fights[index], hero)


@Kernel
def _vectors(
    rules: Table[Rules],
    fights: Table[Fight],
    at: Table[Offsets],
    hero: int,
    announced: Ints,
    vectors: Vectors,
) -> None:
    for index in range(len(fights)):
        write_vector(rules[0], at[0], fights[index], hero, announced[index], vectors[index])


@Kernel
def _inputs(
    rules: Table[Rules],
    fights: Table[Fight],
    at: Table[Layout],
    hero: int,
    playing: Flags,
    inputs: Vectors,
) -> None:
    for index in range(len(fights)):
        if playing[index]:
            write_inputs(rules[0], at[0], fights[index], hero, inputs[index])


@Kernel
def _healths(rules: Table[Rules], fights: Table[Fight], healths: Ints) -> None:
    for index in range(len(fights)):
        for unit in range(rules[0].unit_count):
            healths[index, unit] = fights[index].units[unit].health


@Kernel
def _bot_actions(
    rules: Table[Rules], fights: Table[Fight], bots: Table[Bot], playing: Flags, actions: Ints
) -> None:
    for index in range(len(fights)):
        if playing[index]:
            actions[index] = bot_action(rules[0], fights[index], bots[index % len(bots)])


@Kernel
def _rollout_values(
    rules: Table[Rules],
    fights: Table[Fight],
    imagined: Table[Rules],
    copy: Table[Fight],
    tallies: Table[SetUpCounts],
    announced: Ints,
    legal: Flags,
    values: Floats,
) -> None:
    for index in range(len(fights)):
        fight, tally, ally_action = fights[index], tallies[index], int(announced[index])
        if legal[index].any():
            count_last_turn(rules[0], fight, tally)
        for action in range(legal.shape[1]):
            if legal[index, action]:
                copy_visible(rules[0], fight, copy[0])
                values[index, action] = action_value(
                    imagined[0], copy[0], tally, action, ally_action
                )


@Kernel
def _results(rules: Table[Rules], fights: Table[Fight], won: Flags, scores: Floats) -> None:
    for index in range(len(fights)):
        heroes, foes = team_health(rules[0], fights[index])
        won[index], scores[index] = is_won(fights[index]), heroes - foes
