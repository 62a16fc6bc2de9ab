"""`build_model`, and the build that another command starts when it finds no model."""

import json
from argparse import Namespace
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from game.cli.console import say, with_progress
from game.match.mode import Mode
from game.match.models import BuildReport, build_model, find_model
from game.modes import MODES, mode_of


def run(options: Namespace) -> None:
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


def _summary(report: BuildReport) -> str:
    return (
        f"{report.mode}: {report.path}\n"
        f"  {report.steps:,} steps, {report.states:,} states, {report.backups:,} backups, "
        f"{report.seconds:.1f} s\n"
        f"  win rate {report.win_rate:.0%}, with generated players that it did not train on"
    )
