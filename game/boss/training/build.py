"""build_model for the boss fight.

For the paper's allies it learns the MDPs, counts what each style of partner does, measures and
solves the POMDP, and tunes their tolerances. Beside that, it learns the value network of
`implant-plus` and tunes the scripts. Everything comes from simulation.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.implant.advisers import HeldStances, StancePolicy, StyleValues, all_stances
from ai.implant.belief import NO_STYLE, BeliefFilter, PlayerModel, Told
from ai.implant.tap import TAP
from ai.mdp.action_values import ActionValues, Smoothing
from ai.values.network import ValueNetwork
from game.boss.agents.adaptive_script import AdaptiveScript, all_habits
from game.boss.agents.baselines import ScriptedAlly
from game.boss.agents.implant import BossAlly, TableAlly, implant
from game.boss.agents.partner import AllySetup, BossPartner, player_model
from game.boss.agents.script import all_scripts
from game.boss.model import BossModel, PlusModel
from game.boss.rules.feature_table import grains
from game.boss.scenario import BossScenario
from game.boss.training.trials import Ally, BossBuild, Trial
from game.boss.training.values import learn_network, network_steps, typical_taps
from game.core.agent import AgentSetup, required
from game.core.jobs.parallel import in_processes, on_threads
from game.core.jobs.progress import Checkpoint, Progress
from game.core.models.building import Built
from game.core.models.training import Trained, train
from game.core.overrides import with_default_settings
from game.core.rules.engine import COMPILED
from game.storage.model_file import Arrays

_TOLERANCES = np.array([0.0, 1.0, 3.0, 6.0])
_STANCE_TOLERANCES = (4.0, 10.0, 20.0)
_FINALISTS = 4
_SCREENING_FIGHTS, _SCRIPT_FIGHTS, _STANCE_FIGHTS = 20, 200, 150  # For each candidate and style.
# For the progress bar, roughly: the turns of the trials, and how many a network's turn is worth.
_MEASURING_STEPS, _NETWORK_WEIGHT = 5_000_000, 4

_AllyOf = Callable[[Any], Ally]  # From the candidate in each fight of a batch.


def build_boss(scenario: BossScenario, seed: int, jobs: int, progress: Progress) -> Built:
    build = _build(scenario, seed, progress)
    scenario = build.scenario
    progress.total = 2 * scenario.learning.steps_per_style * len(build.styles) + _MEASURING_STEPS
    progress.total += _NETWORK_WEIGHT * network_steps(scenario)
    progress.stage = "Learning the fight"
    tasks: list[Callable[[Progress], Any]] = [
        partial(_build_tables, scenario, seed, max(1, jobs - 1)),
        partial(_learn_plus, scenario, seed),
    ]
    (model, trained), (plus, turns) = in_processes(tasks, jobs, progress)
    parts = {**plus.to_arrays(), "adaptive_script": required(model.adaptive_script)}
    model = model.with_parts(scenario, parts)

    def default_ally(options: Ints) -> Ally:
        return BossAlly(AgentSetup(scenario, model, len(options), COMPILED))

    win_rate = build.trial("summary", 1, build.styles, 400, default_ally).won.mean()
    return Built({**model.to_arrays(), **parts}, trained, float(win_rate), turns)


def build_plus(scenario: BossScenario, seed: int, jobs: int, progress: Progress) -> Arrays:
    progress.stage, progress.total = "Learning the fight", _NETWORK_WEIGHT * network_steps(scenario)
    plus, _ = _learn_plus(scenario, seed, progress)
    return plus.to_arrays()


def build_blind(scenario: BossScenario, seed: int, jobs: int, progress: Progress) -> Arrays:
    progress.stage, progress.total = "Learning the fight", network_steps(scenario)
    return learn_network(scenario, seed, progress.advance, reads_tap=False).to_arrays("blind")


def build_adaptive_script(
    scenario: BossScenario, seed: int, jobs: int, progress: Progress
) -> Arrays:
    progress.stage = "Trying scripts"
    progress.total = _MEASURING_STEPS // 5
    return {"adaptive_script": _best_habits(_build(scenario, seed, progress))}


def _build(scenario: BossScenario, seed: int, progress: Progress) -> BossBuild:
    return BossBuild(with_default_settings(scenario), seed, progress)


def _learn_plus(scenario: BossScenario, seed: int, progress: Progress) -> tuple[PlusModel, int]:
    """The model of `implant-plus`, and the number of turns that it learned from."""
    build, turns = _build(scenario, seed, progress), []

    def on_steps(steps: int) -> None:
        turns.append(steps)
        build.progress.advance(_NETWORK_WEIGHT * steps)

    def show(network: ValueNetwork, steps: int, budget: int) -> None:
        agent = partial(_network_ally, network)
        build.progress.show(Checkpoint("The value network", steps, budget, agent))

    network = learn_network(build.scenario, build.seed, on_steps, show, reads_tap=True)
    return PlusModel(network, typical_taps(build.scenario, network, build.seed)), sum(turns)


def _network_ally(network: ValueNetwork, setup: AllySetup) -> Ally:
    plus = PlusModel(network, typical_taps=np.zeros(0))  # Only an oracle needs those.
    return BossAlly(replace(setup, model=replace(setup.model, plus=plus)))


def _build_tables(
    scenario: BossScenario, seed: int, jobs: int, progress: Progress
) -> tuple[BossModel, list[Trained]]:
    """Every part of the model but the networks, and the MDPs that were learned for it.

    Each style's own MDP serves only to observe the partners.
    """
    build = _build(scenario, seed, progress)
    groups = [list(build.styles), *([style] for style in build.styles)]
    trained = on_threads([partial(learn_mdp, build, each) for each in groups], jobs, build.progress)
    pooled, *by_style = (each.values for each in trained)

    likelihood = _observe_partners(build, pooled, by_style)
    searches: list[Callable[[], Any]] = [
        partial(_best_habits, build),
        partial(_best_script, build),
        partial(_best_tolerance, build, pooled, player_model(build.scenario, likelihood)),
        *(partial(_solve_stances, build, pooled, tolerance) for tolerance in _STANCE_TOLERANCES),
    ]
    habits, script, plain_tolerance, *pomdps = on_threads(searches, jobs, build.progress)
    _, stances, stance_tolerance = max(pomdps, key=lambda solved: solved.fitness)
    tolerances = {"implant": plain_tolerance, "implant-tap": stance_tolerance}
    model = BossModel(pooled, likelihood, stances, tolerances, script, adaptive_script=habits)
    return model, trained


class _FixedBelief(Told):
    """A given belief that records no TAP, since nothing in a trial would read one."""

    def record(self, tap: TAP, actions: Ints, contexts: Ints) -> None:
        pass


def _unsure(build: BossBuild) -> Told:
    return _FixedBelief(np.full(len(build.styles), 1 / len(build.styles)))


def learn_mdp(build: BossBuild, styles: Sequence[int]) -> Trained:
    scenario = build.scenario

    def fitness(values: ActionValues) -> float:
        def ally(options: Ints) -> Ally:
            return TableAlly(scenario, len(options), values, 0.0, _unsure(build), None)

        return float(build.trial("lessons", 1, styles, 600, ally).fitness.mean())

    learning = scenario.learning
    smoothing = Smoothing(grains(scenario), borrowed_tries=20, fewest_visits=40)
    steps = learning.steps_per_style * len(styles)
    simulator = build.simulator(styles)
    shown = ("The MDP", _mdp_ally) if list(styles) == list(build.styles) else None
    return train(
        simulator, steps, learning.discount, smoothing, fitness, build.seed, build.progress, shown
    )


def _mdp_ally(values: ActionValues, setup: AllySetup) -> Ally:
    return implant(replace(setup, model=replace(setup.model, pooled=values)), "implant")


def _action_styles(scenario: BossScenario) -> Ints:
    classes = [ability.style for ability in scenario.abilities.values()]
    return np.array([scenario.styles.index(name) if name else NO_STYLE for name in classes])


def _observe_partners(
    build: BossBuild, pooled: ActionValues, by_style: list[ActionValues]
) -> Floats:
    """The player model's likelihood, from counts of what generated partners do.

    The ally plays for each style in turn, so that every partner meets every set-up.
    """

    def ally(options: Ints) -> Ally:
        told = _FixedBelief(np.eye(len(by_style))[options])
        return TableAlly(
            build.scenario, len(options), pooled, 0.0, told, StyleValues(by_style, 0.0)
        )

    trial = build.trial("likelihood", len(by_style), [*build.styles, NO_STYLE], 200, ally)
    return PlayerModel.fit(trial.seen.sum(axis=0), _action_styles(build.scenario))


def _best_tolerance(build: BossBuild, pooled: ActionValues, reader: BeliefFilter) -> float:
    def ally(options: Ints) -> Ally:
        tolerance = _TOLERANCES[options, None]
        return TableAlly(build.scenario, len(options), pooled, tolerance, reader, None)

    fitness = build.trial("tolerance", len(_TOLERANCES), build.styles, 400, ally).fitness
    return float(_TOLERANCES[fitness.mean(axis=1).argmax()])


def _try_each(
    build: BossBuild, purpose: str, fights: int, candidates: Ints | Flags, ally: _AllyOf
) -> Trial:
    """So many fights for each candidate beside each style. `purpose` picks the seeds."""
    return build.trial(
        purpose, len(candidates), build.styles, fights, lambda picks: ally(candidates[picks])
    )


def _screen(build: BossBuild, candidates: Ints | Flags, ally: _AllyOf) -> Floats:
    """[candidate, style]: a rough fitness, to find the candidates worth measuring properly."""
    return _try_each(build, "heats", _SCREENING_FIGHTS, candidates, ally).fitness


def _best_script(build: BossBuild) -> Ints:
    def ally(scripts: Ints) -> Ally:
        return ScriptedAlly(
            build.scenario, BossPartner(build.scenario, len(scripts), _unsure(build)), scripts
        )

    scripts = all_scripts(build.scenario)
    finalists = scripts[np.argsort(-_screen(build, scripts, ally).mean(axis=1))[: 3 * _FINALISTS]]
    final = _try_each(build, "final", _SCRIPT_FIGHTS, finalists, ally)
    return finalists[final.fitness.mean(axis=1).argmax()]


def _best_habits(build: BossBuild) -> Ints:
    """[class, habit]: those that do best beside partners of each style."""

    def ally(habits: Ints) -> Ally:
        even = Told(np.full(len(build.styles), 1 / len(build.styles)))
        return AdaptiveScript(
            build.scenario, BossPartner(build.scenario, len(habits), even), habits[:, None]
        )

    habits = all_habits(build.scenario)
    finalists = habits[np.unique(np.argsort(-_screen(build, habits, ally), axis=0)[:_FINALISTS])]
    final = _try_each(build, "final", _SCRIPT_FIGHTS, finalists, ally)
    return finalists[final.fitness.argmax(axis=0)]


class _SolvedPOMDP(NamedTuple):
    fitness: float  # Of each style's best stance, on average.
    policy: StancePolicy
    tolerance: float  # Of the MDP's optimal sets.


def _solve_stances(build: BossBuild, pooled: ActionValues, tolerance: float) -> _SolvedPOMDP:
    """Measure what the most promising stances earn beside each style, and solve the POMDP."""
    scenario = build.scenario

    def ally(held: Flags) -> Ally:
        adviser = HeldStances(held)
        return TableAlly(scenario, len(held), pooled, tolerance, _unsure(build), adviser)

    stances = all_stances(len(scenario.abilities))
    leaders = np.argsort(-_screen(build, stances, ally), axis=0)[: _FINALISTS - 1]
    finalists = stances[np.union1d(0, leaders)]  # Stance 0 allows everything.
    final = _try_each(build, "final", _STANCE_FIGHTS, finalists, ally)
    classes = _action_styles(scenario)[:, None] == np.array([*build.styles, NO_STYLE])
    sightings = final.seen.sum(axis=2) @ classes
    learning = scenario.learning
    policy = StancePolicy.solve(
        finalists, final.fitness.T, sightings, learning.style_drift, learning.discount
    )
    return _SolvedPOMDP(float(final.fitness.max(axis=0).mean()), policy, tolerance)
