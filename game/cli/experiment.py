"""`experiment`: reproduces both papers, and tests the claims made for the improved agents."""

import importlib.util
import json
import shlex
import sys
from argparse import Namespace
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from game.cli.console import TERMINAL, print_while_working, say
from game.core.mode import AnyGame, AnyMode, Game
from game.core.models.finding import model_for
from game.core.players.own_agent import AgentClass, load_classes, names_a_class
from game.core.progress import Progress
from game.core.records.replay import EXPEDITION
from game.expedition.models import RunModels
from game.lab.bench import Bench
from game.lab.findings import Study
from game.lab.plan import Plan
from game.lab.roster import Roster
from game.modes import MODES, mode_of
from game.storage.atomic import require_writable
from game.storage.errors import InputError, one_line

# The modules that import these are themselves imported only once they are known to be there.
_LAB_EXTRA = ("scipy", "matplotlib", "gymnasium")


@dataclass(frozen=True)
class _Job:
    """A study whose input has been read and checked."""

    plan: Plan
    mode: AnyMode
    scenario: Any
    roster: Roster


def run(options: Namespace) -> None:
    if missing := [name for name in _LAB_EXTRA if not importlib.util.find_spec(name)]:
        raise InputError(f"`experiment` needs the `lab` extra. Run: {_installing(missing)}")
    from game.lab import report

    if options.study == EXPEDITION:
        _expedition(options)
        return
    jobs = [_own_job(options)] if options.agent is not None else _paper_jobs(options)
    require_writable(options.out)
    for job in jobs:
        report.require_replaceable(options.out, job.plan.name, job.plan.figures)
    studies = []
    for job in jobs:
        needs = [part for spec in job.mode.agents_in(job.scenario).values() for part in spec.needs]
        model = model_for(job.mode, job.scenario, TERMINAL, options.models, needs)
        game = Game(job.mode, job.scenario, model)
        studies.append(study := TERMINAL.run(partial(_carry_out, job, game, options)))
        report.write_report(options.out, studies, _arguments(options))
        if not options.json:
            print_while_working(report.for_console(study))
        elif study.notes:
            say("Parts of this study do not apply to the scenario. The report says which.")
    say(f"The report, the figures and the raw rounds are in {options.out}")
    if options.json:
        print(json.dumps({"studies": [report.as_json(study) for study in studies]}))


def _expedition(options: Namespace) -> None:
    from game.lab import report
    from game.lab.expedition.study import carry_out

    if options.agent is not None or options.scenario:
        raise InputError("`experiment expedition` takes no --agent or --scenario; try `evaluate`")
    require_writable(options.out)
    report.require_replaceable(options.out, EXPEDITION, ())
    models = RunModels(TERMINAL, options.models)
    models.load_all()
    study = TERMINAL.run(partial(carry_out, models, options.seed, options.rounds))
    report.write_report(options.out, [study], _arguments(options))
    say(f"The report and the raw rounds are in {options.out}")
    as_json = json.dumps({"studies": [report.as_json(study)]})
    print(as_json if options.json else report.for_console(study))


def _carry_out(job: _Job, game: AnyGame, options: Namespace, progress: Progress) -> Study:
    study = Study(job.plan.name, job.plan.title)
    job.plan.run(Bench(game, job.roster, options.seed, options.rounds, study, progress))
    return study


def _installing(packages: list[str]) -> str:
    """The command for this very environment, which pipx or uv may have made. uv's have no pip."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    has_pip = importlib.util.find_spec("pip")
    install = f"{python} -m pip install" if has_pip else f"uv pip install --python {python}"
    return " ".join([install, *packages])


def _chosen_mode(options: Namespace) -> AnyMode | None:
    from game.lab.studies import PLANS

    if options.scenario and mode_of(options.scenario).variant_of:
        raise InputError(
            f"{options.scenario}: is a board fight, so measure it with `evaluate boss`"
        )
    if options.study:
        return next(MODES[mode] for mode, plan in PLANS.items() if plan.name == options.study)
    return mode_of(options.scenario) if options.scenario else None


def _paper_jobs(options: Namespace) -> list[_Job]:
    from game.lab.studies import PLANS

    chosen, jobs = _chosen_mode(options), []
    for mode in [chosen] if chosen else MODES.values():
        scenario = mode.scenario(options.scenario)
        roster = Roster.of(mode, scenario, options.scenario)
        jobs.append(_Job(PLANS[mode.name], mode, scenario, roster))
    return jobs


def _own_job(options: Namespace) -> _Job:
    from game.lab.comparison import compared_bots, comparison_plan

    if not names_a_class(options.agent):
        raise InputError("here --agent takes FILE.py:Class; every study has the built-in agents")
    own = load_classes([options.agent])
    mode = _chosen_mode(options) or _declared_mode(own[options.agent])
    scenario = mode.scenario(options.scenario)
    agent = mode.agent(options.agent, scenario, own=own)
    roster = Roster.of(mode, scenario, options.scenario)
    if not compared_bots(roster):
        cause = (
            f"{options.scenario}: no bot fits this scenario, so there is nobody to measure the "
            f"agent with. Put a bot file for it in the folder {options.scenario.with_suffix('')}"
        )
        raise InputError(one_line("; ".join([cause, *roster.faults])))
    return _Job(comparison_plan(mode.name, agent), mode, scenario, roster)


def _declared_mode(source: AgentClass) -> AnyMode:
    from game.lab.studies import PLANS

    if source.mode in MODES:
        return MODES[source.mode]
    commands = " or ".join(f"`experiment {plan.name}` for {mode}" for mode, plan in PLANS.items())
    fields = " or ".join(f'`mode = "{mode}"`' for mode in MODES)
    raise InputError(
        f"{source.path}: which mode does {source.made.__name__} play? Run {commands}, "
        f"or give the class {fields}"
    )


def _arguments(options: Namespace) -> str:
    """Those that decide the results. Folders are left out, since a report may be shared."""
    words = [options.study] if options.study else []
    if options.agent:
        words += ["--agent", Path(options.agent).name]
    words += ["--rounds", str(options.rounds), "--seed", str(options.seed)]
    if options.scenario:
        words += ["--scenario", options.scenario.name]
    return shlex.join(words)
