"""`experiment`: reproduces both papers, and tests the claims made for the improved agents."""

import importlib.util
import json
import shlex
import sys
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from game.cli.console import TERMINAL, print_while_working, say
from game.core.game import AnyGame, Game
from game.core.jobs.progress import Progress
from game.core.mode import AnyMode
from game.core.models.finding import model_for
from game.core.players.own_class import AgentClass, load_classes, names_a_class
from game.core.records.replay import EXPEDITION
from game.core.setup import Setup
from game.expedition.course import read_course
from game.expedition.models import RunModels
from game.lab.bench import Bench, Plan
from game.lab.findings import Study
from game.lab.roster import Roster
from game.modes import MODES, mode_of
from game.storage.atomic import require_writable
from game.storage.errors import InputError, one_line

# The modules that import these are themselves imported only once they are known to be there.
_LAB_EXTRA = ("scipy", "matplotlib", "gymnasium")


@dataclass(frozen=True)
class _Prepared:
    """A study whose input has been read and checked."""

    plan: Plan
    game: AnyGame
    roster: Roster


@dataclass(frozen=True)
class Options:
    study: str | None
    agent: str | None
    out: Path
    rounds: int
    seed: int
    scenario: Path | None
    models: Path | None
    json: bool


def run(options: Options) -> None:
    if missing := [name for name in _LAB_EXTRA if not importlib.util.find_spec(name)]:
        raise InputError(f"`experiment` needs the `lab` extra. Run: {_installing(missing)}")
    from game.lab import report

    if options.study == EXPEDITION:
        _expedition(options)
        return
    prepared = (
        [_own_study(options, options.agent)]
        if options.agent is not None
        else _paper_studies(options)
    )
    require_writable(options.out)
    for each in prepared:
        report.require_replaceable(options.out, each.plan.name, each.plan.figures)
    studies = []
    for each in prepared:
        mode, scenario = each.game.mode, each.game.scenario
        needs = [part for spec in mode.agents_in(scenario).values() for part in spec.needs]
        game = replace(each.game, model=model_for(mode, scenario, TERMINAL, options.models, needs))
        studies.append(study := TERMINAL.run(partial(_carry_out, each, game, options)))
        report.write_report(options.out, studies, _arguments(options))
        if not options.json:
            print_while_working(report.for_console(study))
        elif study.notes:
            say("Parts of this study do not apply to the scenario. The report says which.")
    say(f"The report, the figures and the raw rounds are in {options.out}")
    if options.json:
        print(json.dumps({"studies": [report.as_json(study) for study in studies]}))


def _expedition(options: Options) -> None:
    from game.lab import report
    from game.lab.expedition import one_ability, two_abilities

    if options.agent is not None:
        raise InputError("`experiment expedition` takes no --agent; try `evaluate`")
    course = read_course(options.scenario)
    require_writable(options.out)
    report.require_replaceable(options.out, EXPEDITION, ())
    models = RunModels(course, TERMINAL, options.models)
    models.load_all()
    carry_out = (two_abilities if course.common.player.uses > 1 else one_ability).carry_out
    study = TERMINAL.run(partial(carry_out, models, options.seed, options.rounds))
    report.write_report(options.out, [study], _arguments(options))
    say(f"The report and the raw rounds are in {options.out}")
    as_json = json.dumps({"studies": [report.as_json(study)]})
    print(as_json if options.json else report.for_console(study))


def _carry_out(each: _Prepared, game: AnyGame, options: Options, progress: Progress) -> Study:
    study = Study(each.plan.name, each.plan.title)
    each.plan.run(Bench(game, each.roster, options.seed, options.rounds, study, progress))
    return study


def _installing(packages: list[str]) -> str:
    """The command for this very environment, which pipx or uv may have made. uv's have no pip."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    has_pip = importlib.util.find_spec("pip")
    install = f"{python} -m pip install" if has_pip else f"uv pip install --python {python}"
    return " ".join([install, *packages])


def _chosen_mode(options: Options) -> AnyMode | None:
    from game.lab.studies import PLANS

    if options.scenario and mode_of(options.scenario).name not in PLANS:
        raise InputError(
            f"{options.scenario}: is a board fight, so measure it with `evaluate boss`"
        )
    if options.study:
        return next(MODES[mode] for mode, plan in PLANS.items() if plan.name == options.study)
    return mode_of(options.scenario) if options.scenario else None


def _paper_studies(options: Options) -> list[_Prepared]:
    from game.lab.studies import PLANS

    chosen, prepared = _chosen_mode(options), []
    for mode in [chosen] if chosen else map(MODES.__getitem__, PLANS):
        game = Game.of(mode, Setup(mode.typed_as, scenario=options.scenario))
        prepared.append(
            _Prepared(PLANS[mode.name], game, Roster.of(mode, game.scenario, options.scenario))
        )
    return prepared


def _own_study(options: Options, spec: str) -> _Prepared:
    from game.lab.own_agent import compared_bots, comparison_plan

    if not names_a_class(spec):
        raise InputError("here --agent takes FILE.py:Class; every study has the built-in agents")
    own = load_classes([spec])
    mode = _chosen_mode(options) or _declared_mode(own[spec])
    game = Game.of(mode, Setup(mode.typed_as, spec, scenario=options.scenario, own_agents=own))
    roster = Roster.of(mode, game.scenario, options.scenario)
    if options.scenario and not compared_bots(roster):
        cause = (
            f"{options.scenario}: no bot fits this scenario, so there is nobody to measure the "
            f"agent with. Put a bot file for it in the folder {options.scenario.with_suffix('')}"
        )
        raise InputError(one_line("; ".join([cause, *roster.faults])))
    return _Prepared(comparison_plan(mode.name, game.agent), game, roster)


def _declared_mode(source: AgentClass) -> AnyMode:
    from game.lab.studies import PLANS

    if source.mode in PLANS:
        return MODES[source.mode]
    commands = " or ".join(f"`experiment {plan.name}` for {mode}" for mode, plan in PLANS.items())
    fields = " or ".join(f'`mode = "{mode}"`' for mode in PLANS)
    raise InputError(
        f"{source.path}: which mode does {source.made.__name__} play? Run {commands}, "
        f"or give the class {fields}"
    )


def _arguments(options: Options) -> str:
    """Those that decide the results. Folders are left out, since a report may be shared."""
    words = [options.study] if options.study else []
    if options.agent:
        words += ["--agent", Path(options.agent).name]
    words += ["--rounds", str(options.rounds), "--seed", str(options.seed)]
    if options.scenario:
        words += ["--scenario", options.scenario.name]
    return shlex.join(words)
