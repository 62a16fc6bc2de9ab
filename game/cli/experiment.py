"""`experiment`: reproduces both papers, and tests the claims made for the improved agents."""

import importlib.util
import json
import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from game.cli.agents import factory, load_spec, names_a_file
from game.cli.build_model import model_for
from game.cli.console import say, with_progress
from game.core.mode import Mode
from game.modes import MODES, mode_of
from game.storage.atomic import require_writable
from game.storage.errors import InputError

_LAB_EXTRA = ("scipy", "matplotlib", "gymnasium")

Planned = tuple[Mode, Callable[..., Any]]  # A study, and the mode to run it on.


def run(options: Namespace) -> None:
    if missing := [name for name in _LAB_EXTRA if not importlib.util.find_spec(name)]:
        raise InputError(f"`experiment` needs the `lab` extra. Run: {_installing(missing)}")
    from game.lab import report

    require_writable(options.out)
    studies = []
    for mode, study in _own_study(options) if options.agent is not None else _studies(options):
        scenario = mode.scenario(options.scenario)
        model = model_for(mode, scenario, options.models)
        studies.append(
            with_progress(partial(study, mode, scenario, model, options.seed, options.rounds))
        )
        report.write_report(options.out, studies, _command(options))
        if not options.json:
            print(report.markdown(studies[-1]), flush=True)
    say(f"The report, the figures and the raw rounds are in {options.out}")
    if options.json:
        print(json.dumps({"studies": [report.as_json(study) for study in studies]}))


def _installing(packages: list[str]) -> str:
    """The command for this very environment, which pipx or uv may have made. uv's have no pip."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    has_pip = importlib.util.find_spec("pip")
    install = f"{python} -m pip install" if has_pip else f"uv pip install --python {python}"
    return " ".join([install, *packages])


def _studies(options: Namespace) -> list[Planned]:
    from game.lab.studies import PLANS, run_study

    names = [options.study] if options.study else list(PLANS)
    if options.scenario and not options.study:
        names = [name for name in names if PLANS[name].mode == mode_of(options.scenario).name]
    return [(MODES[PLANS[name].mode], partial(run_study, name)) for name in names]


def _own_study(options: Namespace) -> list[Planned]:
    from game.lab.studies import PLANS, run_comparison

    if not names_a_file(options.agent):
        raise InputError("here --agent takes FILE.py:Class; every study has the built-in agents")
    source = load_spec(options.agent)
    if options.study:
        mode = MODES[PLANS[options.study].mode]
    elif options.scenario:
        mode = mode_of(options.scenario)
    elif source.mode in MODES:
        mode = MODES[source.mode]
    else:
        raise InputError(
            f"{source.path}: which mode does {source.made.__name__} play? Run `experiment implant` "
            "for the boss fight or `experiment cdms` for the duel, or give the class "
            '`mode = "boss"` or `mode = "duel"`'
        )
    own = {source.name: factory(mode, source)}
    return [(mode.including(own), partial(run_comparison, source.name))]


def _command(options: Namespace) -> str:
    words = [
        "adaptive-arena experiment",
        options.study,
        options.agent and f"--agent {Path(options.agent).name}",
        f"--rounds {options.rounds} --seed {options.seed}",
        options.scenario and f"--scenario {options.scenario.name}",
    ]
    return " ".join(filter(None, words)).replace("`", "'")
