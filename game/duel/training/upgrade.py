"""What a model from version 0.1 lacks: the equilibrium, and a generalist trained to win."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from ai.mdp.action_values import ActionValues
from game.core.agent import ModelPart, has_part
from game.core.jobs.parallel import on_threads
from game.core.jobs.progress import Progress
from game.duel.equilibrium import Equilibrium
from game.duel.model import GENERALIST, DuelModel, system_names
from game.duel.scenario import DuelScenario
from game.duel.training.generalist import generalist_steps, train_generalist
from game.duel.training.solving import solve_duel
from game.duel.training.trials import PLAYERS_PER_STYLE, DuelBuild, SingleSystem
from game.storage.model_file import Arrays, checked


def _build(scenario: DuelScenario, seed: int, jobs: int, progress: Progress) -> Arrays:
    scenario = scenario.evenly_matched()
    build = DuelBuild(scenario, seed, progress)
    progress.stage, progress.total = "Solving the duel", generalist_steps(scenario)
    tasks: list[Callable[[], Any]] = [
        partial(solve_duel, scenario, progress),
        partial(train_generalist, build),
    ]
    equilibrium, generalist = on_threads(tasks, jobs, progress)
    players = build.held_out_players(build.styles, PLAYERS_PER_STYLE)
    rates = build.trial(players, SingleSystem.of(generalist.values)).rates
    return {
        **equilibrium.to_arrays(),
        **generalist.values.to_arrays(GENERALIST),
        "rates": rates.reshape(len(build.styles), -1).mean(axis=1),
    }


def _add(scenario: DuelScenario, model: DuelModel, arrays: Arrays) -> DuelModel:
    generalist = ActionValues.from_arrays(arrays, GENERALIST, len(scenario.actions))
    rates, column = model.rates.copy(), system_names(scenario).index(GENERALIST)
    rates[:, column] = checked(arrays, "rates", "f", (len(rates),))
    return replace(
        model,
        policies=model.policies | {GENERALIST: generalist},
        rates=rates,
        equilibrium=Equilibrium.from_arrays(scenario, arrays),
    )


SOLUTION = ModelPart[DuelScenario, DuelModel](
    "equilibrium", "equilibrium", partial(has_part, "equilibrium"), _build, _add
)
