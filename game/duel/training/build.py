"""build_model for the duel.

It solves the duel, learns a counter to each style and a generalist, measures those and the scripts
against every style, and calibrates the similarity threshold. Everything comes from simulation.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ai.cdms.profile import calibrate_threshold
from ai.chance import derive_seeds
from ai.mdp.action_values import ActionValues
from game.core.agent import AgentSetup
from game.core.jobs.parallel import in_processes, on_threads
from game.core.jobs.progress import Progress
from game.core.match import Match
from game.core.models.building import Built
from game.core.models.training import Trained, train
from game.core.players.bots import BotAgent
from game.core.rules.engine import COMPILED
from game.duel.agents.improved import ImprovedRival
from game.duel.env import DuelEnv
from game.duel.equilibrium import Equilibrium
from game.duel.model import GENERALIST, DuelModel, policy_names, system_names
from game.duel.scenario import DuelScenario
from game.duel.training.generalist import generalist_steps, train_generalist
from game.duel.training.solving import solve_duel
from game.duel.training.trials import (
    PLAYERS_PER_STYLE,
    DuelBuild,
    SingleSystem,
    single_systems,
    smoothing,
)

_SUMMARY_DUELS = 25  # For each style.
_MEASURING_STEPS = 1_500_000  # Roughly, for the progress bar.


def build_duel(scenario: DuelScenario, seed: int, jobs: int, progress: Progress) -> Built:
    scenario = scenario.evenly_matched()
    build = DuelBuild(scenario, seed, progress)
    steps = scenario.learning.steps_per_style
    progress.total = steps * len(build.styles) + generalist_steps(scenario) + _MEASURING_STEPS

    progress.stage = "Solving the duel and learning the counters"
    tasks: list[Callable[[Progress], Any]] = [
        partial(_solve_and_counter, scenario, seed, max(1, jobs - 1)),
        partial(_generalist, scenario, seed),
    ]
    (equilibrium, *counters), generalist = in_processes(tasks, jobs, progress)
    trained = [generalist, *counters]
    policies = dict(zip(policy_names(scenario), (each.values for each in trained), strict=True))

    progress.stage = "Measuring the systems"
    model = _measure(build, policies, equilibrium, jobs)
    return Built(model.to_arrays(), trained, _win_rate(build, model))


def _generalist(scenario: DuelScenario, seed: int, progress: Progress) -> Trained:
    return train_generalist(DuelBuild(scenario, seed, progress))


def _solve_and_counter(
    scenario: DuelScenario, seed: int, jobs: int, progress: Progress
) -> list[Any]:
    """The equilibrium, and then a counter to each style."""
    build, steps = DuelBuild(scenario, seed, progress), scenario.learning.steps_per_style
    tasks: list[Callable[[], Any]] = [partial(_learn, build, s, steps) for s in build.styles]
    return on_threads([partial(solve_duel, scenario, progress), *tasks], jobs, progress)


def _learn(build: DuelBuild, style: int, steps: int) -> Trained:
    learning, players = build.scenario.learning, build.held_out_players([style], PLAYERS_PER_STYLE)

    def fitness(values: ActionValues) -> float:
        return float(build.trial(players, SingleSystem.of(values)).rates.mean())

    simulator, fallback = build.simulator([style]), smoothing(build.scenario)
    return train(simulator, steps, learning.discount, fallback, fitness, build.seed, build.progress)


def _measure(
    build: DuelBuild, policies: dict[str, ActionValues], equilibrium: Equilibrium, jobs: int
) -> DuelModel:
    systems = single_systems(build.scenario, policies.values())
    players, styles = build.held_out_players(build.styles, PLAYERS_PER_STYLE), len(build.styles)
    trials = on_threads(
        [partial(build.trial, players, system) for system in systems], jobs, build.progress
    )
    rates = np.stack([trial.rates for trial in trials], axis=1)  # [player, system]
    # The generalist can be built again on its own, so the profiles must not depend on it.
    del trials[system_names(build.scenario).index(GENERALIST)]
    counts = np.sum([trial.counts for trial in trials], axis=0)
    shares = counts / counts.sum(axis=1, keepdims=True)
    features = shares.reshape(styles, -1, styles).mean(axis=1)
    openings = np.concatenate([t.openings.reshape(styles, -1, styles) for t in trials], axis=1)
    return DuelModel(
        policies,
        features,
        rates.reshape(styles, -1, len(systems)).mean(axis=1),
        calibrate_threshold(openings, features),
        equilibrium,
    )


def _win_rate(build: DuelBuild, model: DuelModel) -> float:
    players = build.held_out_players(build.styles, _SUMMARY_DUELS)
    rival = ImprovedRival(AgentSetup(build.scenario, model, len(players), COMPILED))
    env = DuelEnv(build.scenario, len(players), COMPILED)
    seeds = derive_seeds(len(players), "build", build.seed, "summary")
    match = Match(env, BotAgent(players, COMPILED), rival)
    return float(match.play(seeds, partial(build.progress.advance, len(players))).won.mean())
