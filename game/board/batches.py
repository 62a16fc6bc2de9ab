"""Plays many board fights at once, each with its own relics."""

from collections.abc import Sequence

import numpy as np

from ai.arrays import Ints
from game.board.agents.implant import BoardAlly
from game.board.env import BoardEnv
from game.board.model import BoardModel
from game.board.scenario import BoardScenario
from game.core.agent import AgentSetup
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
) -> Results:
    """Each kit meets each seed, beside `implant-plus`. The results are [kit, seed]."""
    count = len(kits) * len(seeds)
    env = BoardEnv(scenario, count, COMPILED, kits)
    setup = AgentSetup(scenario, model, count, COMPILED)
    match = Match(env, player.make(setup), BoardAlly(setup))
    match.begin(np.tile(seeds, len(kits)))
    env.deal(np.arange(count) // len(seeds), np.arange(count))
    while not env.over.all():
        match.step()
    (won, scores, turns), shape = env.results(), (len(kits), len(seeds))
    return Results(won.reshape(shape), scores.reshape(shape), turns.reshape(shape))
