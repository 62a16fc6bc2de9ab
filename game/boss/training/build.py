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
from ai.implant.belief import NO_STYLE, PlayerModel, Reader, Told
from ai.implant.tap import TAP
from ai.mdp.action_values import ActionValues, Smoothing
from game.boss.agents.allies import ALLIES, Ally, Kit, implant, player_model, scripted
from game.boss.agents.script import all_scripts
from game.boss.model import BossModel
from game.boss.rules.features import grains
from game.boss.scenario import BossScenario, Online
from game.boss.training.trials import Gym
from game.core.building import Built
from game.core.progress import Progress, run_jobs
from game.core.training import Trained, train

_TOLERANCES = np.array([0.0, 1.0, 3.0, 6.0])
_STANCE_TOLERANCES = (4.0, 10.0, 20.0)
_FINALISTS = 4
_MEASURING_STEPS = 5_000_000  # Roughly, for the progress bar.


def build_boss(scenario: BossScenario, seed: int, jobs: int, progress: Progress) -> Built:
    # The fingerprint leaves the online settings out, so the model must not depend on them.
    scenario = scenario.model_copy(update={"online": Online()})
    gym = Gym(scenario, seed, progress)
    steps = scenario.learning.steps_per_style
    progress.total = 2 * steps * len(gym.styles) + _MEASURING_STEPS

    progress.stage = "Learning the world"
    trained = learn_worlds(gym, jobs)
    pooled, *by_style = (each.values for each in trained)

    progress.stage = "Studying the partners"
    likelihood = _observe_partners(gym, pooled, by_style)
    reader = player_model(scenario, likelihood)
    searches: list[Callable[[], Any]] = [
        partial(_best_script, gym),
        partial(_best_tolerance, gym, pooled, reader, [*by_style, pooled]),
        partial(_best_tolerance, gym, pooled, reader, None),
        *(partial(_solve_stances, gym, pooled, tolerance) for tolerance in _STANCE_TOLERANCES),
    ]
    script, plus_tolerance, plain_tolerance, *pomdps = run_jobs(searches, jobs, progress)
    _, stances, stance_tolerance = max(pomdps, key=lambda solved: solved.merit)
    tolerances = {
        "implant": plain_tolerance,
        "implant-tap": stance_tolerance,
        "implant-plus": plus_tolerance,
    }
    model = BossModel(pooled, tuple(by_style), likelihood, stances, tolerances, script)

    def default_ally(options: Ints) -> Ally:
        return ALLIES["implant-plus"](Kit(scenario, model, len(options), _unsure(gym)))

    win_rate = gym.trial("summary", 1, gym.styles, 400, default_ally).won.mean()
    return Built(model.to_arrays(), trained, float(win_rate))


def learn_worlds(gym: Gym, jobs: int) -> list[Trained]:
    """The pooled MDP, and then one for each style."""
    groups = [list(gym.styles), *([style] for style in gym.styles)]
    return run_jobs([partial(_learn, gym, group) for group in groups], jobs, gym.progress)


class _Briefed(Told):
    """Keeps no TAP either, since nothing in a trial would read it."""

    def record(self, tap: TAP, actions: Ints, contexts: Ints) -> None:
        pass


def _unsure(gym: Gym) -> Told:
    return _Briefed(np.full(len(gym.styles), 1 / len(gym.styles)))


def _learn(gym: Gym, styles: Sequence[int]) -> Trained:
    scenario = gym.scenario

    def merit(values: ActionValues) -> float:
        def ally(options: Ints) -> Ally:
            return implant(scenario, len(options), values, 0.0, _unsure(gym), None)

        return float(gym.trial("lessons", 1, styles, 600, ally).merit.mean())

    learning = scenario.learning
    smoothing = Smoothing(grains(scenario), borrowed_tries=20, fewest_visits=40)
    steps = learning.steps_per_style * len(styles)
    simulator = gym.simulator(styles)
    return train(simulator, steps, learning.discount, smoothing, merit, gym.seed, gym.progress)


def _action_styles(scenario: BossScenario) -> Ints:
    classes = [ability.style for ability in scenario.abilities.values()]
    return np.array([scenario.styles.index(name) if name else NO_STYLE for name in classes])


def _observe_partners(gym: Gym, pooled: ActionValues, by_style: list[ActionValues]) -> Floats:
    """The ally plays for each style in turn, so that every partner meets every set-up."""

    def ally(options: Ints) -> Ally:
        told = _Briefed(np.eye(len(by_style))[options])
        return implant(gym.scenario, len(options), pooled, 0.0, told, StyleValues(by_style, 0.0))

    trial = gym.trial("likelihood", len(by_style), [*gym.styles, NO_STYLE], 200, ally)
    return PlayerModel.fit(trial.seen.sum(axis=0), _action_styles(gym.scenario))


def _best_tolerance(
    gym: Gym, pooled: ActionValues, reader: Reader, worlds: list[ActionValues] | None
) -> float:
    def ally(options: Ints) -> Ally:
        tolerance = _TOLERANCES[options, None]
        adviser = StyleValues(worlds, tolerance) if worlds else None
        return implant(gym.scenario, len(options), pooled, tolerance, reader, adviser)

    merit = gym.trial("tolerance", len(_TOLERANCES), gym.styles, 400, ally).merit
    return float(_TOLERANCES[merit.mean(axis=1).argmax()])


def _heats(gym: Gym, entrants: Ints | Flags, ally: Callable[[Any], Ally]) -> Floats:
    """A few fights for each of many entrants, to find those worth measuring properly."""
    trial = gym.trial("heats", len(entrants), gym.styles, 20, lambda picks: ally(entrants[picks]))
    return trial.merit


def _best_script(gym: Gym) -> Ints:
    def ally(scripts: Ints) -> Ally:
        return scripted(gym.scenario, len(scripts), _unsure(gym), scripts)

    scripts = all_scripts(gym.scenario)
    finalists = scripts[np.argsort(-_heats(gym, scripts, ally).mean(axis=1))[: 3 * _FINALISTS]]
    final = gym.trial(
        "final", len(finalists), gym.styles, 200, lambda picks: ally(finalists[picks])
    )
    return finalists[final.merit.mean(axis=1).argmax()]


class _SolvedPOMDP(NamedTuple):
    merit: float  # Of each style's best stance, on average.
    policy: StancePolicy
    tolerance: float  # Of the MDP's optimal sets.


def _solve_stances(gym: Gym, pooled: ActionValues, tolerance: float) -> _SolvedPOMDP:
    scenario = gym.scenario

    def ally(held: Flags) -> Ally:
        adviser = HeldStances(held)
        return implant(scenario, len(held), pooled, tolerance, _unsure(gym), adviser)

    stances = all_stances(len(scenario.abilities))
    leaders = np.argsort(-_heats(gym, stances, ally), axis=0)[: _FINALISTS - 1]
    finalists = stances[np.union1d(0, leaders)]  # Stance 0 allows everything.
    final = gym.trial(
        "final", len(finalists), gym.styles, 150, lambda picks: ally(finalists[picks])
    )
    classes = _action_styles(scenario)[:, None] == np.array([*gym.styles, NO_STYLE])
    sightings = final.seen.sum(axis=2) @ classes
    learning = scenario.learning
    policy = StancePolicy.solve(
        finalists, final.merit.T, sightings, learning.style_drift, learning.discount
    )
    return _SolvedPOMDP(float(final.merit.max(axis=0).mean()), policy, tolerance)
