"""`build_model`, and the build that another command starts when it finds no model."""

import json
from argparse import Namespace
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from game.cli.console import say, with_progress
from game.core.mode import Mode
from game.core.models import BuildReport, build_model, find_model
from game.duel.counters.coach import Coach
from game.modes import DUEL, MODES, mode_of
from game.storage.errors import InputError, unknown
from game.storage.players import all_players, load_player


def run(options: Namespace) -> None:
    if options.player is not None:
        _learn_player(options)
        return
    if options.mode:
        modes = [MODES[options.mode]]
    else:
        modes = [mode_of(options.scenario)] if options.scenario else list(MODES.values())
    reports = []
    for mode in modes:
        scenario = mode.scenario(options.scenario)
        settings = {"folder": options.out, "seed": options.seed, "jobs": options.jobs}
        say(f"Building the {mode.name} model.")
        reports.append(with_progress(partial(build_model, mode, scenario, **settings)))
        if not options.json:
            print(_summary(reports[-1]))
    if options.json:
        print(json.dumps({"models": [asdict(report) for report in reports]}))


def model_for(mode: Mode, scenario: Any, folder: Path | None) -> Any:
    if (model := find_model(mode, scenario, folder)) is not None:
        return model
    say(f"No {mode.name} model fits this scenario and these rules, so one is being built.")
    say(_summary(with_progress(partial(build_model, mode, scenario))))
    return find_model(mode, scenario, folder)


def personal_model(
    mode: Mode, scenario: Any, model: Any, agent: str, player: str | None, folder: Path | None
) -> Any:
    """The model, with whatever this agent has learned for this player alone."""
    if not (player and mode.coach and agent in mode.coach.agents):
        return model
    coach = mode.coach(scenario, model, player, say, folder)
    if coach.is_outdated():
        with_progress(coach.relearn)
    return coach.personal_model()


def _learn_player(options: Namespace) -> None:
    if options.mode not in (None, DUEL.name):
        raise InputError(
            "only the duel's rival learns a policy for one player, so use `build_model duel "
            "--player NAME`. The boss fight's ally adapts as it plays"
        )
    scenario, save = DUEL.scenario(options.scenario), load_player(options.player, say)
    if not save.modes:
        names = [other.name for other in all_players(say)]
        fault = unknown("player", save.name, names) if names else f"unknown player {save.name!r}"
        raise InputError(f"{fault} (`play duel` and `watch duel` record duels under --player NAME)")
    model = model_for(DUEL, scenario, options.models)
    coach = Coach(scenario, model, save.name, say, options.models)
    report = with_progress(
        partial(coach.learn, seed=options.seed, jobs=options.jobs, out=options.out)
    )
    if options.json:
        print(json.dumps({"models": [asdict(report)]}))
        return
    print(f"duel: {report.path}\n  {_effort(report)}\n  The stand-in, from {report.duels} duels:")
    print(*(f"    {habit}" for habit in report.habits), f"  {report.outcome}", sep="\n")


def _effort(report: BuildReport) -> str:
    return (
        f"{report.steps:,} steps, {report.states:,} states, {report.backups:,} backups, "
        f"{report.seconds:.1f} s"
    )


def _summary(report: BuildReport) -> str:
    return (
        f"{report.mode}: {report.path}\n  {_effort(report)}\n"
        f"  win rate {report.win_rate:.0%}, with generated players that it did not train on"
    )
