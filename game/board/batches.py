"""Plays many board fights at once, each with its own relics."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ai.arrays import Ints
from game.board.agents.implant import BoardAlly
from game.board.agents.simulator import Simulator
from game.board.bot_file import compile_bot, vocabulary
from game.board.env import BoardEnv, BoardObservation
from game.board.model import BoardModel
from game.board.scenario import BoardScenario
from game.board.training import glance
from game.core.agent import Agent, AgentSetup
from game.core.env import Results
from game.core.match import Match
from game.core.players.lineup import Player
from game.core.rules.engine import COMPILED


def play_kits(
    scenario: BoardScenario,
    model: BoardModel,
    player: Player,
    kits: Sequence[list[str]],
    seeds: Ints,
    is_quick: bool = False,
) -> Results:
    """Each kit meets each seed, beside `implant-plus`. The results are [kit, seed].

    If it `is_quick`, the ally is the one that the build learns with, which is told its partner.
    """
    count = len(kits) * len(seeds)
    env = BoardEnv(scenario, count, COMPILED, kits)
    setup = AgentSetup(scenario.as_shown(), model, count, COMPILED)
    ally = _QuickAlly(env, model, player) if is_quick else BoardAlly(setup)
    match = Match(env, player.make(setup), ally)
    match.begin(np.tile(seeds, len(kits)))
    env.deal(np.arange(count) // len(seeds))
    while not env.over.all():
        match.step()
    (won, scores, turns), shape = env.results(), (len(kits), len(seeds))
    return Results(won.reshape(shape), scores.reshape(shape), turns.reshape(shape))


class _QuickAlly(Agent[BoardObservation, Any]):
    def __init__(self, env: BoardEnv, model: BoardModel, player: Player) -> None:
        self._env, self._network = env, model.values
        self._simulator = Simulator(env.rules, COMPILED)
        self._bot = compile_bot(player.file, vocabulary(env.scenario))

    def act(self, observation: BoardObservation) -> Ints:
        actions, options = glance(self._simulator, self._env, self._bot)
        return actions[np.arange(len(actions)), self._network.values(options).argmax(axis=1)]
