"""A batch of duels, and the kernels that step them all."""

from typing import NamedTuple

import numpy as np

from ai.arrays import Flags, Floats, Ints, Records
from ai.compiling import Kernel, jitable, lean_kernel
from game.core.bot_file import compile_bot
from game.core.engine import BOT_DECIDES, Engine, SeedSupply, stacked
from game.duel.rules.bots import BOT, bot_action
from game.duel.rules.structs import DUEL, NPC, PLAYER, compile_rules
from game.duel.rules.turn import legal_actions, npc_gain, npc_state, play_turn, start
from game.duel.scenario import DuelScenario


class Sight(NamedTuple):
    """What a rival is shown before it chooses. Each turn overwrites it."""

    states: Ints
    legal: Flags  # [duel, action]
    scripted: Ints  # [duel, script]: what each of its scripts would do.
    healths: Ints  # [duel, side]


class Duels:
    def __init__(
        self, scenario: DuelScenario, count: int, engine: Engine, scripted: bool = True
    ) -> None:
        """A batch that is not `scripted` saves the time of asking the rival's scripts."""
        files = scenario.script_files.values()
        scripts = stacked([compile_bot(file, scenario.vocabulary, BOT).record for file in files])
        self.engine = engine
        self.rules = engine.hold(compile_rules(scenario))
        self.duels = engine.hold(np.zeros(count, DUEL))
        self._scripts = engine.hold(scripts if scripted else scripts[:0])
        self.state_count = scenario.state_count
        self.over = np.ones(count, dtype=bool)
        self.turns = np.zeros(count, dtype=np.int64)
        self.sight = Sight(
            np.zeros(count, dtype=np.int64),
            np.zeros((count, len(scenario.actions)), dtype=bool),
            np.zeros((count, len(self._scripts)), dtype=np.int64),
            np.zeros((count, 2), dtype=np.int64),
        )

    @property
    def margins(self) -> Ints:
        """The rival's health less the player's."""
        return self.sight.healths[:, NPC] - self.sight.healths[:, PLAYER]

    def gains(self, index: int) -> Ints:
        """[the rival's action, the player's]: what each pair would do to one duel's margin."""
        return self.engine.function(_gains)(self.rules, self.duels, index)

    def player_legal(self) -> Flags:
        """[duel, action], for players that are not bots."""
        return self.engine.function(_player_legal)(self.rules, self.duels)

    def begin(self, seeds: Ints, which: Ints | None = None) -> None:
        which = np.arange(len(seeds)) if which is None else which
        begin = self.engine.function(_begin)
        begin(self.rules, self.duels, self._scripts, which, seeds, self.sight)
        self.over[which], self.turns[which] = False, 0

    def step_endlessly(
        self, bots: Records, npc_actions: Ints, seeds: SeedSupply
    ) -> tuple[Ints, Floats]:
        """Play a turn between bots and the rival, and start again each duel that ends.

        Returns the states that the turn led to, before any restart, and the rival's gains. It is
        always compiled, and does not count `turns`.
        """
        arrivals, gains = np.empty(len(bots), dtype=np.int64), np.empty(len(bots))
        ready = seeds.at_least(len(bots))
        arrays = (bots, npc_actions, ready, arrivals, gains)
        seeds.take(_step_endlessly(self.rules, self.duels, self._scripts, *arrays, self.sight))
        return arrivals, gains

    def step(self, bots: Records, player_actions: Ints | int, npc_actions: Ints) -> Ints:
        """Play a turn of each duel that is not over. Returns what each player did."""
        done = np.full(len(self.over), player_actions, dtype=np.int64)
        self.turns += ~self.over
        step = self.engine.function(_step)
        step(self.rules, self.duels, self._scripts, bots, done, npc_actions, self.over, self.sight)
        return done


@jitable
def _look(rules: Records, duel: Records, scripts: Records, index: int, sight: Sight) -> None:
    sight.states[index] = npc_state(rules, duel)
    legal = legal_actions(rules, duel, NPC)
    for action in range(rules.action_count):
        sight.legal[index, action] = legal >> action & 1
    for script in range(len(scripts)):
        sight.scripted[index, script] = bot_action(rules, duel, NPC, scripts[script])
    sight.healths[index, PLAYER] = duel.fighters[PLAYER].health
    sight.healths[index, NPC] = duel.fighters[NPC].health


@Kernel
def _gains(table: Records, duels: Records, index: int) -> Ints:
    rules = table[0]
    gains = np.zeros((rules.action_count, rules.action_count), dtype=np.int64)
    for action in range(rules.action_count):
        for other in range(rules.action_count):
            gains[action, other] = npc_gain(rules, duels[index], action, other)
    return gains


@Kernel
def _player_legal(table: Records, duels: Records) -> Flags:
    rules = table[0]
    legal = np.zeros((len(duels), rules.action_count), dtype=np.bool_)
    for index in range(len(duels)):
        bits = legal_actions(rules, duels[index], PLAYER)
        for action in range(rules.action_count):
            legal[index, action] = bits >> action & 1
    return legal


@lean_kernel
def _begin(
    table: Records, duels: Records, scripts: Records, which: Ints, seeds: Ints, sight: Sight
) -> None:
    for place, index in enumerate(which):
        start(table[0], duels[index], int(seeds[place]))
        _look(table[0], duels[index], scripts, index, sight)


@lean_kernel
def _step(
    table: Records,
    duels: Records,
    scripts: Records,
    bots: Records,
    player_actions: Ints,
    npc_actions: Ints,
    over: Flags,
    sight: Sight,
) -> None:
    rules = table[0]
    for index in range(len(duels)):
        duel = duels[index]
        if duel.over:
            continue
        if player_actions[index] == BOT_DECIDES:
            player_actions[index] = bot_action(rules, duel, PLAYER, bots[index])
        play_turn(rules, duel, int(player_actions[index]), int(npc_actions[index]))
        over[index] = duel.over
        _look(rules, duel, scripts, index, sight)


@lean_kernel
def _step_endlessly(
    table: Records,
    duels: Records,
    scripts: Records,
    bots: Records,
    npc_actions: Ints,
    seeds: Ints,
    arrivals: Ints,
    gains: Floats,
    sight: Sight,
) -> int:
    """Returns how many of the seeds it used."""
    rules, restarted = table[0], 0
    for index in range(len(duels)):
        duel = duels[index]
        player, npc = duel.fighters[PLAYER], duel.fighters[NPC]
        before = npc.health - player.health
        play_turn(rules, duel, bot_action(rules, duel, PLAYER, bots[index]), npc_actions[index])
        arrivals[index], gains[index] = npc_state(rules, duel), npc.health - player.health - before
        if duel.over:
            start(rules, duel, seeds[restarted])
            restarted += 1
        _look(rules, duel, scripts, index, sight)
    return restarted
