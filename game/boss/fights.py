"""A batch of fights, and the kernels that step them all."""

from typing import NamedTuple

import numpy as np

from ai.arrays import Flags, Floats, Ints, Records
from ai.compiling import Kernel, jitable
from game.boss import abstraction
from game.boss.bots import bot_action
from game.boss.heroes import usable_abilities
from game.boss.rules import is_won, play_turn, start, team_health
from game.boss.scenario import BossScenario
from game.boss.structs import ALLY, FIGHT, WAIT, compile_rules
from game.match.engine import BOT_DECIDES, Batch, Engine


class Sight(NamedTuple):
    """All that an ally is shown before it chooses."""

    states: Ints
    legal: Flags  # [fight, ability]
    contexts: Ints


class Step(NamedTuple):
    player_actions: Ints  # WAIT in a fight that was already over.
    rewards: Floats


class Fights(Batch):
    def __init__(self, scenario: BossScenario, count: int, engine: Engine) -> None:
        self.engine = engine
        self.rules = engine.hold(compile_rules(scenario))
        self.fights = engine.hold(np.zeros(count, FIGHT))
        self.over = np.ones(count, dtype=bool)
        self.sight = Sight(
            np.zeros(count, dtype=np.int64),
            np.zeros((count, len(scenario.abilities)), dtype=bool),
            np.zeros(count, dtype=np.int64),
        )

    def begin(self, seeds: Ints, which: Ints | None = None) -> None:
        which = np.arange(len(seeds)) if which is None else which
        self.sight = Sight._make(map(np.copy, self.sight))
        self.engine.function(_begin)(self.rules, self.fights, which, seeds, self.sight)
        self.over[which] = False

    def step(self, bots: Records, player_actions: Ints, ally_actions: Ints) -> Step:
        """Play a turn of each fight that is not over. `bots` is held by the same engine."""
        self.sight = Sight._make(map(np.zeros_like, self.sight))
        step = Step(player_actions.copy(), np.zeros(len(self.over)))
        self.engine.function(_step)(
            self.rules, self.fights, bots, ally_actions, step, self.over, self.sight
        )
        return step

    def results(self) -> tuple[Flags, Floats, Ints]:
        """Whether each fight was won, its score, and its turns."""
        return self.engine.function(_results)(self.rules, self.fights)


@jitable
def _look(rules: Records, fight: Records, index: int, states: Ints, legal: Flags) -> None:
    states[index] = abstraction.state(rules, fight)
    usable = 0 if fight.over else usable_abilities(rules, fight, ALLY)
    for ability in range(rules.ability_count):
        legal[index, ability] = usable >> ability & 1


@Kernel
def _begin(table: Records, fights: Records, which: Ints, seeds: Ints, sight: Sight) -> None:
    rules = table[0]
    for place, index in enumerate(which):
        start(rules, fights[index], int(seeds[place]))
        _look(rules, fights[index], index, sight.states, sight.legal)
        sight.contexts[index] = abstraction.context(rules, fights[index])


@Kernel
def _step(
    table: Records,
    fights: Records,
    bots: Records,
    ally_actions: Ints,
    step: Step,
    over: Flags,
    sight: Sight,
) -> None:
    rules = table[0]
    player_actions, rewards = step
    states, legal, contexts = sight
    for index in range(len(fights)):
        fight, action = fights[index], int(player_actions[index])
        if fight.over:
            player_actions[index] = WAIT
            continue
        if action == BOT_DECIDES:
            action = bot_action(rules, fight, bots[index])
        before = abstraction.standing(rules, fight)
        player_actions[index] = play_turn(rules, fight, action, int(ally_actions[index]))
        rewards[index] = abstraction.standing(rules, fight) - before
        over[index] = fight.over
        _look(rules, fight, index, states, legal)
        contexts[index] = abstraction.context(rules, fight)


@Kernel
def _results(table: Records, fights: Records) -> tuple[Flags, Floats, Ints]:
    won, scores = np.zeros(len(fights), dtype=np.bool_), np.zeros(len(fights))
    turns = np.zeros(len(fights), dtype=np.int64)
    for index in range(len(fights)):
        heroes, foes = team_health(table[0], fights[index])
        won[index], scores[index] = is_won(fights[index]), heroes - foes
        turns[index] = fights[index].turn - 1
    return won, scores, turns
