"""The CDMS study: how a player who cannot be read fares against `cdms-plus`."""

from collections import Counter
from functools import partial

import numpy as np

from ai.arrays import Ints
from ai.chance import derive_seed, pick
from game.core.agent import Agent
from game.core.session import AnySession
from game.duel.agents.systems import Setup
from game.duel.env import DuelObservation
from game.lab.duel.bench import PLUS, DuelBench
from game.lab.duel.equilibrium import Equilibrium, solve_duel
from game.lab.statistics import wins_text
from game.lab.text import WithCode


class EquilibriumPlayer(Agent[DuelObservation, None]):
    def __init__(self, solution: Equilibrium, seed: int, session: AnySession, _: Setup) -> None:
        self._solution, self._env = solution, session.match.env
        self._random = np.random.default_rng(seed)

    def act(self, observation: DuelObservation) -> Ints:
        strategy = self._solution.strategy_in(self._env)
        # The solution takes both fighters to be hurt, so it may offer a heal that is not legal.
        return pick((strategy + 1e-9) * observation.legal, self._random.random(len(strategy)))


def against_equilibrium(bench: DuelBench) -> None:
    bench, scenario = bench.under("equilibrium"), bench.scenario
    solution = solve_duel(scenario, bench.progress)
    player = partial(EquilibriumPlayer, solution, derive_seed("equilibrium", bench.seed))
    played = bench.play_onlooker(PLUS, "equilibrium", player, trace=True)
    actions = (turn["player_action"] for trace in played.traces for turn in trace)
    used = Counter(scenario.actions[action].style for action in actions)
    bench.study.table(
        "What an equilibrium player does",
        WithCode(
            "Its share of turns by class against `cdms-plus`: a class that it uses is worth using. "
            f"A best reply to this solution gains {solution.gap:.2f} health on an average turn."
        ),
        scenario.styles,
        [[f"{used[style] / used.total():.1%}" for style in scenario.styles]],
    )
    won = played.scores < 0
    goal = WithCode("an equilibrium player wins 45% against `cdms-plus`")
    bench.study.target("Still a game", goal, wins_text(won), won.mean() >= 0.45)
