"""A batch of fights, and the kernels that step them all."""

from typing import NamedTuple

import numpy as np

from ai.arrays import Flags, Floats, Ints, Record, Records
from ai.compiling import Kernel, jitable, lean_kernel
from ai.prefetching import prefetch
from game.boss.rules import features as abstraction
from game.boss.rules.bots import bot_action
from game.boss.rules.heroes import usable_abilities
from game.boss.rules.structs import ALLY, FIGHT, PLAYER, WAIT, compile_rules
from game.boss.rules.turn import is_won, play_turn, start, team_health
from game.boss.scenario import BossScenario
from game.core.engine import BOT_DECIDES, Engine


class Sight(NamedTuple):
    """All that an ally is shown before it chooses."""

    states: Ints
    legal: Flags  # [fight, ability]
    contexts: Ints


class Step(NamedTuple):
    player_actions: Ints  # WAIT in a fight that was already over.
    rewards: Floats
    ended: Flags  # On this turn.


_BUSY_BYTES = 1216  # The start of a FIGHT or a BOT, which holds most of what a turn reads.
_NO_SEEDS = np.zeros(0, dtype=np.int64)


class Fights:
    def __init__(self, scenario: BossScenario, count: int, engine: Engine) -> None:
        self.engine = engine
        self.rules = engine.hold(compile_rules(scenario))
        self.fights = engine.hold(np.zeros(count, FIGHT))
        self.over = np.ones(count, dtype=bool)
        self._shape = (count, len(scenario.abilities))
        self.sight = self._blank_sight()

    def begin(self, seeds: Ints) -> None:
        self.sight = self._blank_sight()
        self.engine.function(_begin)(self.rules, self.fights, seeds, *self.sight)
        self.over[:] = False

    def step(
        self, bots: Records, player_actions: Ints, ally_actions: Ints, next_seeds: Ints = _NO_SEEDS
    ) -> Step:
        """Play a turn of each fight that is not over. `bots` is held by the same engine.

        A fight that ends starts again at once from one of `next_seeds`, taken in order.
        """
        count, self.sight = len(self.over), self._blank_sight()
        step = Step(player_actions.copy(), np.zeros(count), np.zeros(count, dtype=bool))
        self.engine.function(_step)(
            self.rules, self.fights, bots, ally_actions, next_seeds, self.over, *step, *self.sight
        )
        return step

    def results(self) -> tuple[Flags, Floats, Ints]:
        """Whether each fight was won, its score, and its turns."""
        return self.engine.function(_results)(self.rules, self.fights)

    def _blank_sight(self) -> Sight:
        count = self._shape[0]
        return Sight(
            np.zeros(count, np.int64), np.zeros(self._shape, bool), np.zeros(count, np.int64)
        )


@jitable
def _start(rules: Record, fight: Record, seed: int) -> None:
    start(rules, fight, seed)
    fight.standing = abstraction.standing(rules, fight)


@jitable
def _look(
    rules: Record, fight: Record, index: int, states: Ints, legal: Flags, contexts: Ints
) -> None:
    fight.player_usable = usable_abilities(rules, fight, PLAYER)
    states[index] = abstraction.state(rules, fight)
    contexts[index] = abstraction.context(rules, fight)
    usable = 0 if fight.over else usable_abilities(rules, fight, ALLY)
    for ability in range(rules.ability_count):
        legal[index, ability] = usable >> ability & 1


@lean_kernel
def _begin(
    table: Records, fights: Records, seeds: Ints, states: Ints, legal: Flags, contexts: Ints
) -> None:
    for index in range(len(fights)):
        _start(table[0], fights[index], int(seeds[index]))
        _look(table[0], fights[index], index, states, legal, contexts)


@lean_kernel
def _step(
    table: Records,
    fights: Records,
    bots: Records,
    ally_actions: Ints,
    next_seeds: Ints,
    over: Flags,
    player_actions: Ints,
    rewards: Floats,
    ended: Flags,
    states: Ints,
    legal: Flags,
    contexts: Ints,
) -> None:
    rules, restarted = table[0], 0
    for index in range(len(fights)):
        prefetch(fights, index + 1, _BUSY_BYTES)
        prefetch(bots, index + 1, _BUSY_BYTES)
        fight, action = fights[index], int(player_actions[index])
        if fight.over:
            player_actions[index] = WAIT
            continue
        if action == BOT_DECIDES:
            action = bot_action(rules, fight, bots[index])
        player_actions[index] = play_turn(rules, fight, action, int(ally_actions[index]))
        before, fight.standing = fight.standing, abstraction.standing(rules, fight)
        rewards[index], ended[index] = fight.standing - before, fight.over
        if fight.over and restarted < len(next_seeds):
            _start(rules, fight, int(next_seeds[restarted]))
            restarted += 1
        over[index] = fight.over
        _look(rules, fight, index, states, legal, contexts)


@Kernel
def _results(table: Records, fights: Records) -> tuple[Flags, Floats, Ints]:
    won, scores = np.zeros(len(fights), dtype=np.bool_), np.zeros(len(fights))
    turns = np.zeros(len(fights), dtype=np.int64)
    for index in range(len(fights)):
        heroes, foes = team_health(table[0], fights[index])
        won[index], scores[index] = is_won(fights[index]), heroes - foes
        turns[index] = fights[index].turn - 1
    return won, scores, turns
