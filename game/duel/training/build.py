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
from game.core.bot_file import Bot
from game.core.building import Built
from game.core.engine import Engine
from game.core.progress import Progress, run_jobs
from game.core.training import Trained, train
from game.duel.agents.rivals import RIVALS
from game.duel.match import DuelMatch
from game.duel.model import DuelModel, policy_names
from game.duel.scenario import DuelScenario
from game.duel.training.trials import Gym, System, harmful_styles, smoothing

_JUDGES_PER_STYLE = 300
_SUMMARY_DUELS = 12  # For each style. Few, since the whole rival is plain Python.
_MEASURING_STEPS = 1_500_000  # Roughly, for the progress bar.
_RIDGE = 1.0  # Keeps the payoffs of classes that no player can use much near 0.


def build_duel(scenario: DuelScenario, seed: int, jobs: int, progress: Progress) -> Built:
    gym = Gym(scenario, seed, progress)
    steps = scenario.learning.steps_per_style
    progress.total = 2 * steps * len(gym.styles) + _MEASURING_STEPS

    progress.stage = "Learning the counters"
    # The generalist meets only players who can hurt it: easy ones would teach it to be careless.
    fighters = np.flatnonzero(harmful_styles(scenario)).tolist()
    lessons = [partial(_learn, gym, fighters, steps * len(gym.styles))]
    lessons += [partial(_learn, gym, [style], steps) for style in gym.styles]
    trained = run_jobs(lessons, jobs, progress)
    policies = dict(zip(policy_names(scenario), (each.values for each in trained), strict=True))

    progress.stage = "Measuring the systems"
    model = _measure(gym, policies, jobs)
    return Built(model.to_arrays(), trained, _win_rate(gym, model))


def _learn(gym: Gym, styles: Sequence[int], steps: int) -> Trained:
    learning, judges = gym.scenario.learning, gym.judges(styles, _JUDGES_PER_STYLE)

    def merit(values: ActionValues) -> float:
        return float(gym.trial(judges, values).rates.mean())

    simulator, borrowing = gym.simulator(styles), smoothing(gym.scenario)
    return train(simulator, steps, learning.discount, borrowing, merit, gym.seed, gym.progress)


def _measure(gym: Gym, policies: dict[str, ActionValues], jobs: int) -> DuelModel:
    systems: list[System] = [*range(len(gym.scenario.scripts)), *policies.values()]
    judges, styles = gym.judges(gym.styles, _JUDGES_PER_STYLE), len(gym.styles)
    trials = run_jobs(
        [partial(gym.trial, judges, system) for system in systems], jobs, gym.progress
    )
    counts = np.sum([trial.counts for trial in trials], axis=0)
    shares = counts / counts.sum(axis=1, keepdims=True)
    rates = np.stack([trial.rates for trial in trials], axis=1)  # [judge, system]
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


def _win_rate(gym: Gym, model: DuelModel) -> float:
    players = gym.judges(gym.styles, _SUMMARY_DUELS)
    rival = RIVALS["cdms-plus"]
    match = DuelMatch(gym.scenario, model, rival, len(players), Engine(compiled=True))
    match.seat(Bot("generated", players, np.zeros(len(gym.styles))))
    match.begin(derive_seeds(len(players), "build", gym.seed, "summary"))
    while not match.over.all():
        match.step()
        gym.progress.advance(len(players))
    return float(match.results()[0].mean())
