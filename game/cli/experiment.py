"""`experiment`: reproduces both papers, and tests the claims made for the improved agents."""

import importlib.util
import json
from argparse import Namespace
from functools import partial

from game.cli.build_model import model_for
from game.cli.console import say, with_progress
from game.modes import MODES, mode_of
from game.storage.atomic import require_writable
from game.storage.errors import InputError

_LAB_EXTRA = ("scipy", "matplotlib", "gymnasium")


def run(options: Namespace) -> None:
    if missing := [name for name in _LAB_EXTRA if not importlib.util.find_spec(name)]:
        raise InputError(
            f"`experiment` needs {', '.join(missing)}. In the project's folder, run: "
            'pip install ".[lab]"'
        )
    from game.lab import report
    from game.lab.studies import PLANS, run_study

    names = [options.study] if options.study else list(PLANS)
    if options.scenario and not options.study:
        names = [name for name in names if PLANS[name].mode == mode_of(options.scenario).name]
    require_writable(options.out)
    command = ["adaptive-arena experiment", options.study, f"--rounds {options.rounds}"]
    command += [
        f"--seed {options.seed}",
        options.scenario and f"--scenario {options.scenario.name}",
    ]
    studies = []
    for name in names:
        mode = MODES[PLANS[name].mode]
        scenario = mode.scenario(options.scenario)
        model = model_for(mode, scenario, options.models)
        work = partial(run_study, name, mode, scenario, model, options.seed, options.rounds)
        studies.append(with_progress(work))
        report.write_report(options.out, studies, " ".join(filter(None, command)))
        if not options.json:
            print(report.markdown(studies[-1]), flush=True)
    say(f"The report, the figures and the raw rounds are in {options.out}")
    if options.json:
        print(json.dumps({"studies": [report.as_json(study) for study in studies]}))
