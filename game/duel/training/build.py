"""build_model for the duel.

It learns a counter to each style and a generalist, measures every decision system against every
style, and calibrates the similarity threshold. Everything comes from simulation.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from ai.cdms.profile import calibrate_threshold
from ai.chance import derive_seeds
from ai.mdp.action_values import ActionValues
from game.core.agent import AgentSetup
from game.core.bots import BotAgent
from game.core.building import Built
from game.core.engine import COMPILED
from game.core.match import Match
from game.core.progress import Progress, run_jobs
from game.core.training import Trained, train
from game.duel.agents.tracking import TrackingRival
from game.duel.env import DuelEnv
from game.duel.model import DuelModel, policy_names
from game.duel.scenario import DuelScenario
from game.duel.training.trials import (
    DuelBuild,
    SingleSystem,
    harmful_styles,
    single_systems,
    smoothing,
)

_PLAYERS_PER_STYLE = 300
_SUMMARY_DUELS = 12  # For each style. Few, since the whole rival is plain Python.
_MEASURING_STEPS = 1_500_000  # Roughly, for the progress bar.
_RIDGE = 1.0  # Keeps the payoffs of classes that no player can use much near 0.


def build_duel(scenario: DuelScenario, seed: int, jobs: int, progress: Progress) -> Built:
    build = DuelBuild(scenario, seed, progress)
    steps = scenario.learning.steps_per_style
    progress.total = 2 * steps * len(build.styles) + _MEASURING_STEPS

    progress.stage = "Learning the counters"
    # The generalist meets only players who can hurt it: easy ones would teach it to be careless.
    fighters = np.flatnonzero(harmful_styles(scenario)).tolist()
    tasks = [partial(_learn, build, fighters, steps * len(build.styles))]
    tasks += [partial(_learn, build, [style], steps) for style in build.styles]
    trained = run_jobs(tasks, jobs, progress)
    policies = dict(zip(policy_names(scenario), (each.values for each in trained), strict=True))

    progress.stage = "Measuring the systems"
    model = _measure(build, policies, jobs)
    return Built(model.to_arrays(), trained, _win_rate(build, model))


def _learn(build: DuelBuild, styles: Sequence[int], steps: int) -> Trained:
    learning, players = build.scenario.learning, build.held_out_players(styles, _PLAYERS_PER_STYLE)

    def fitness(values: ActionValues) -> float:
        return float(build.trial(players, SingleSystem.of(values)).rates.mean())

    simulator, borrowing = build.simulator(styles), smoothing(build.scenario)
    return train(
        simulator, steps, learning.discount, borrowing, fitness, build.seed, build.progress
    )


def _measure(build: DuelBuild, policies: dict[str, ActionValues], jobs: int) -> DuelModel:
    systems = single_systems(build.scenario, policies.values())
    players, styles = build.held_out_players(build.styles, _PLAYERS_PER_STYLE), len(build.styles)
    trials = run_jobs(
        [partial(build.trial, players, system) for system in systems], jobs, build.progress
    )
    counts = np.sum([trial.counts for trial in trials], axis=0)
    shares = counts / counts.sum(axis=1, keepdims=True)
    rates = np.stack([trial.rates for trial in trials], axis=1)  # [player, system]
    payoffs = np.linalg.solve(shares.T @ shares + _RIDGE * np.eye(styles), shares.T @ rates)
    features = shares.reshape(styles, -1, styles).mean(axis=1)
    openings = np.concatenate([t.openings.reshape(styles, -1, styles) for t in trials], axis=1)
    return DuelModel(
        policies,
        features,
        rates.reshape(styles, -1, len(systems)).mean(axis=1),
        payoffs,
        calibrate_threshold(openings, features),
    )


def _win_rate(build: DuelBuild, model: DuelModel) -> float:
    players = build.held_out_players(build.styles, _SUMMARY_DUELS)
    rival = TrackingRival(AgentSetup(build.scenario, model, len(players), COMPILED))
    env = DuelEnv(build.scenario, len(players), COMPILED)
    seeds = derive_seeds(len(players), "build", build.seed, "summary")
    match = Match(env, BotAgent(players, COMPILED), rival)
    return float(match.play(seeds, partial(build.progress.advance, len(players))).won.mean())
