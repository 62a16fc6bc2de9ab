"""`evaluate`: in this scenario, with these bots, what does modelling the player earn?"""

import importlib.util
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from textwrap import fill

import numpy as np

from game.cli.console import TERMINAL, say
from game.core.compare.intervals import wilson
from game.core.game import AnyGame
from game.core.jobs.progress import Progress
from game.core.models.finding import model_for
from game.core.players.lineup import Entry, names_in
from game.core.players.own_agent import load_classes
from game.core.setup import Setup
from game.lab.bench import AnySpec, Bench
from game.lab.evaluation import Cell, Evaluator, Trial
from game.lab.evaluators import EVALUATORS
from game.lab.findings import Bars, Study
from game.lab.roster import Roster, unused_name
from game.lab.verdict import advice, verdict
from game.modes import game_for
from game.storage.atomic import require_same_kind, require_writable, write_atomically
from game.storage.errors import InputError, one_line


@dataclass(frozen=True)
class Options:
    setup: Setup
    agents: Sequence[str]
    bots: Sequence[str]
    series: int
    builds: int
    out: Path
    json: bool


def run(options: Options) -> None:
    own = load_classes(options.agents, [name for spec in options.bots for name in names_in(spec)])
    game = game_for(setup := replace(options.setup, own_agents=own))
    mode, evaluator = game.mode, EVALUATORS[game.mode.name]
    roster = Roster.of(mode, game.scenario, setup.scenario)
    agents = _agents(game, evaluator, options.agents)
    trial = Trial(agents, _lineups(game, roster, options.bots), setup.rounds, options.builds)
    plot = _plot_file(options)
    probes = [part for name in evaluator.probes for part in mode.agent(name, game.scenario).needs]
    model = model_for(mode, game.written, TERMINAL, setup.models, [*trial.needs, *probes])

    def measure(progress: Progress) -> tuple[list[Cell], list[str]]:
        loaded, study = replace(game, model=model), Study("evaluation", "")
        bench = Bench(loaded, roster, setup.seed, options.series, study, progress)
        cells = trial.play(bench, game.written)
        return cells, advice(bench, cells, agents[0], evaluator)

    cells, advised = TERMINAL.run(measure)
    if plot:
        _write_plot(plot, cells, game.scenario.name)
    judged = verdict(cells, evaluator)
    if options.json:
        rows = [cell.as_json() for cell in cells]
        print(json.dumps({"cells": rows, "verdict": judged, "advice": advised}))
    else:
        paragraphs = [fill(one_line(text), 100) for text in (judged, *advised)]
        print(_table(cells), *paragraphs, sep="\n\n")


def _agents(game: AnyGame, evaluator: Evaluator, given: Sequence[str]) -> list[AnySpec]:
    """By default the first is the agent of the difficulty. Two of one name are numbered."""
    agents: list[AnySpec] = []
    for name in given or [game.agent.name, evaluator.blind, *evaluator.others]:
        agent = game.mode.agent(name, game.scenario, own=game.setup.own_agents)
        agents.append(replace(agent, name=unused_name(agent.name, (a.name for a in agents))))
    return agents


def _lineups(game: AnyGame, roster: Roster, given: Sequence[str]) -> list[list[Entry]]:
    mode, setup = game.mode, game.setup
    if given:
        return [mode.lineup(s, game.scenario, setup.scenario, setup.own_agents) for s in given]
    for fault in roster.faults:
        say(f"warning: one of the scenario's bots is left out: {fault}")
    if not roster.main:
        raise InputError(
            f"{setup.scenario}: no shipped bot fits this scenario; give one with --bot"
        )
    return [[Entry.of(roster.players[name])] for name in roster.main]


def _plot_file(options: Options) -> Path | None:
    """Checked before the work."""
    if not importlib.util.find_spec("matplotlib"):
        say("There will be no plot, which needs the `lab` extra.")
        return None
    require_writable(options.out)
    path: Path = options.out / f"evaluate-{options.setup.mode}.png"
    require_same_kind(path, b"\x89PNG", "PNG picture")
    return path


def _write_plot(path: Path, cells: Sequence[Cell], title: str) -> None:
    """Each bar is a mean over the builds."""
    from game.lab.charts import draw

    bots = list(dict.fromkeys(cell.bot for cell in cells))
    series: dict[str, list[tuple[float, float]]] = {}
    for agent in dict.fromkeys(cell.agent for cell in cells):
        for bot in bots:
            wins = [cell.wins for cell in cells if (cell.agent, cell.bot) == (agent, bot)]
            low, high = wilson(rate := float(np.mean(wins)), len(wins[0]))
            series.setdefault(agent, []).append((100 * rate, 50 * (high - low)))
    write_atomically(path, draw(Bars(path.stem, title, "Fights won, %", bots, series)))
    say(f"The plot is in {path}")


def _table(cells: Sequence[Cell]) -> str:
    rows = [["agent", "bot", "build", "won", "95% interval", "score"]]
    for cell in cells:
        low, high = cell.interval
        names = [one_line(cell.agent), one_line(cell.bot), str(cell.build)]
        figures = [f"{cell.wins.mean():.1%}", f"{low:.0%} to {high:.0%}"]
        rows.append([*names, *figures, f"{cell.scores.mean():+.0f}"])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
