"""build_model for the boss fight.

It learns the MDPs, counts what each style of partner does, measures and solves the POMDP, and
tunes each ally's tolerance and the baseline's script. Everything comes from simulation.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.implant.advisers import HeldStances, StancePolicy, StyleValues, all_stances
from ai.implant.belief import NO_STYLE, BeliefFilter, PlayerModel, Told
from ai.implant.tap import TAP
from ai.mdp.action_values import ActionValues, Smoothing
from game.boss.agents.baselines import ScriptedAlly
from game.boss.agents.implant import ImplantAlly, style_values
from game.boss.agents.reading import player_model
from game.boss.agents.script import all_scripts
from game.boss.model import BossModel
from game.boss.rules.feature_table import grains
from game.boss.scenario import BossScenario, Learning, Online
from game.boss.training.trials import Ally, BossBuild
from game.core.building import Built
from game.core.progress import Progress, run_jobs
from game.core.training import Trained, train

_TOLERANCES = np.array([0.0, 1.0, 3.0, 6.0])
_STANCE_TOLERANCES = (4.0, 10.0, 20.0)
_FINALISTS = 4
_MEASURING_STEPS = 5_000_000  # Roughly, for the progress bar.


def build_boss(scenario: BossScenario, seed: int, jobs: int, progress: Progress) -> Built:
    # The fingerprint leaves these settings out, so the model must not depend on them.
    learning = scenario.learning.model_copy(update={"tap_decay": Learning().tap_decay})
    scenario = scenario.model_copy(update={"online": Online(), "learning": learning})
    build = BossBuild(scenario, seed, progress)
    steps = learning.steps_per_style
    progress.total = 2 * steps * len(build.styles) + _MEASURING_STEPS

    progress.stage = "Learning the world"
    trained = learn_worlds(build, jobs)
    pooled, *by_style = (each.values for each in trained)

    progress.stage = "Studying the partners"
    likelihood = _observe_partners(build, pooled, by_style)
    reader = player_model(scenario, likelihood)
    searches: list[Callable[[], Any]] = [
        partial(_best_script, build),
        partial(_best_tolerance, build, pooled, reader, [*by_style, pooled]),
        partial(_best_tolerance, build, pooled, reader, None),
        *(partial(_solve_stances, build, pooled, tolerance) for tolerance in _STANCE_TOLERANCES),
    ]
    script, plus_tolerance, plain_tolerance, *pomdps = run_jobs(searches, jobs, progress)
    _, stances, stance_tolerance = max(pomdps, key=lambda solved: solved.fitness)
    tolerances = {
        "implant": plain_tolerance,
        "implant-tap": stance_tolerance,
        "implant-plus": plus_tolerance,
    }
    model = BossModel(pooled, tuple(by_style), likelihood, stances, tolerances, script)

    def default_ally(options: Ints) -> Ally:
        adviser = style_values(model)
        return ImplantAlly(scenario, len(options), pooled, plus_tolerance, reader, adviser)

    win_rate = build.trial("summary", 1, build.styles, 400, default_ally).won.mean()
    return Built(model.to_arrays(), trained, float(win_rate))


def learn_worlds(build: BossBuild, jobs: int) -> list[Trained]:
    """The pooled MDP, and then one for each style."""
    groups = [list(build.styles), *([style] for style in build.styles)]
    return run_jobs([partial(_learn, build, group) for group in groups], jobs, build.progress)


class _FixedBelief(Told):
    """Keeps no TAP either, since nothing in a trial would read it."""

    def record(self, tap: TAP, actions: Ints, contexts: Ints) -> None:
        pass


def _unsure(build: BossBuild) -> Told:
    return _FixedBelief(np.full(len(build.styles), 1 / len(build.styles)))


def _learn(build: BossBuild, styles: Sequence[int]) -> Trained:
    scenario = build.scenario

    def fitness(values: ActionValues) -> float:
        def ally(options: Ints) -> Ally:
            return ImplantAlly(scenario, len(options), values, 0.0, _unsure(build), None)

        return float(build.trial("lessons", 1, styles, 600, ally).fitness.mean())

    learning = scenario.learning
    smoothing = Smoothing(grains(scenario), borrowed_tries=20, fewest_visits=40)
    steps = learning.steps_per_style * len(styles)
    simulator = build.simulator(styles)
    return train(
        simulator, steps, learning.discount, smoothing, fitness, build.seed, build.progress
    )


def _action_styles(scenario: BossScenario) -> Ints:
    classes = [ability.style for ability in scenario.abilities.values()]
    return np.array([scenario.styles.index(name) if name else NO_STYLE for name in classes])


def _observe_partners(
    build: BossBuild, pooled: ActionValues, by_style: list[ActionValues]
) -> Floats:
    """The ally plays for each style in turn, so that every partner meets every set-up."""

    def ally(options: Ints) -> Ally:
        told = _FixedBelief(np.eye(len(by_style))[options])
        return ImplantAlly(
            build.scenario, len(options), pooled, 0.0, told, StyleValues(by_style, 0.0)
        )

    trial = build.trial("likelihood", len(by_style), [*build.styles, NO_STYLE], 200, ally)
    return PlayerModel.fit(trial.seen.sum(axis=0), _action_styles(build.scenario))


def _best_tolerance(
    build: BossBuild, pooled: ActionValues, reader: BeliefFilter, worlds: list[ActionValues] | None
) -> float:
    def ally(options: Ints) -> Ally:
        tolerance = _TOLERANCES[options, None]
        adviser = StyleValues(worlds, tolerance) if worlds else None
        return ImplantAlly(build.scenario, len(options), pooled, tolerance, reader, adviser)

    fitness = build.trial("tolerance", len(_TOLERANCES), build.styles, 400, ally).fitness
    return float(_TOLERANCES[fitness.mean(axis=1).argmax()])


def _screen(build: BossBuild, candidates: Ints | Flags, ally: Callable[[Any], Ally]) -> Floats:
    """A few fights for each of many candidates, to find those worth measuring properly."""
    trial = build.trial(
        "heats", len(candidates), build.styles, 20, lambda picks: ally(candidates[picks])
    )
    return trial.fitness


def _best_script(build: BossBuild) -> Ints:
    def ally(scripts: Ints) -> Ally:
        return ScriptedAlly(build.scenario, len(scripts), _unsure(build), scripts)

    scripts = all_scripts(build.scenario)
    finalists = scripts[np.argsort(-_screen(build, scripts, ally).mean(axis=1))[: 3 * _FINALISTS]]
    final = build.trial(
        "final", len(finalists), build.styles, 200, lambda picks: ally(finalists[picks])
    )
    return finalists[final.fitness.mean(axis=1).argmax()]


class _SolvedPOMDP(NamedTuple):
    fitness: float  # Of each style's best stance, on average.
    policy: StancePolicy
    tolerance: float  # Of the MDP's optimal sets.


def _solve_stances(build: BossBuild, pooled: ActionValues, tolerance: float) -> _SolvedPOMDP:
    scenario = build.scenario

    def ally(held: Flags) -> Ally:
        adviser = HeldStances(held)
        return ImplantAlly(scenario, len(held), pooled, tolerance, _unsure(build), adviser)

    stances = all_stances(len(scenario.abilities))
    leaders = np.argsort(-_screen(build, stances, ally), axis=0)[: _FINALISTS - 1]
    finalists = stances[np.union1d(0, leaders)]  # Stance 0 allows everything.
    final = build.trial(
        "final", len(finalists), build.styles, 150, lambda picks: ally(finalists[picks])
    )
    classes = _action_styles(scenario)[:, None] == np.array([*build.styles, NO_STYLE])
    sightings = final.seen.sum(axis=2) @ classes
    learning = scenario.learning
    policy = StancePolicy.solve(
        finalists, final.fitness.T, sightings, learning.style_drift, learning.discount
    )
    return _SolvedPOMDP(float(final.fitness.max(axis=0).mean()), policy, tolerance)
