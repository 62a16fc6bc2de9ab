"""`evaluate`: how do these agents rank here, and what does modelling the player earn?"""

import importlib.util
import json
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from textwrap import fill

import numpy as np

from ai.intervals import wilson
from game.cli.console import TERMINAL, say
from game.core.game import AnyGame
from game.core.jobs.progress import Progress
from game.core.models.finding import model_for
from game.core.players.lineup import Entry, names_in
from game.core.players.own_class import load_classes
from game.core.setup import Setup
from game.lab.bench import Bench
from game.lab.entrants import Entrants
from game.lab.evaluation import Cell, Trial
from game.lab.evaluators import EVALUATORS
from game.lab.findings import Bars, DotPlot, Study
from game.lab.ranking import Standing, ranking
from game.lab.ranking_tables import require_replaceable, sheet, tables
from game.lab.roster import Roster
from game.lab.verdict import advice, probe, verdict
from game.modes import game_for
from game.storage.atomic import require_free_for_picture, require_writable, write_atomically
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
    own = load_classes([], [name for spec in options.bots for name in names_in(spec)])
    game = game_for(setup := replace(options.setup, own_agents=own))
    evaluator = EVALUATORS[game.mode.name]
    roster = Roster.of(game.mode, game.scenario, setup.scenario)
    lineups = _lineups(game, roster, options.bots)
    sheet_file, plot_file = _files(options)
    entrants = Entrants(
        game, options.agents or [game.agent.name, evaluator.blind, *evaluator.others]
    )
    trial = Trial(entrants, lineups, setup.rounds, options.builds)
    cells, probed = _measure(game, roster, trial, options.series) if entrants.agents else ([], [])

    ranked, faults = ranking(cells), entrants.faults
    write_atomically(sheet_file, sheet(ranked, faults))
    say(f"The ranking is in {sheet_file}")
    if plot_file and cells:
        _write_plot(plot_file, cells, ranked, game.scenario.name)
    judged, advised = verdict(cells, evaluator), [*advice(cells, evaluator), *probed]
    if options.json:
        result = {
            "cells": [cell.as_json() for cell in cells],
            "verdict": judged,
            "advice": advised,
            "ranking": [standing.as_json() for standing in ranked],
            "faults": [{"agent": agent, "message": message} for agent, message in faults.items()],
        }
        print(json.dumps(result))
    else:
        paragraphs = [fill(one_line(text), 100) for text in (judged, *advised)]
        print(*tables(cells, ranked), *paragraphs, sep="\n\n")
    if faults:
        sys.stdout.flush()  # So that the results come first where both streams go to one place.
        raise _failure(faults)


def _measure(
    game: AnyGame, roster: Roster, trial: Trial, series: int
) -> tuple[list[Cell], list[str]]:
    """The cells of the agents that had no fault, and the advice of the probes."""
    mode, setup, evaluator = game.mode, game.setup, EVALUATORS[game.mode.name]
    probes = [part for name in evaluator.probes for part in mode.agent(name, game.scenario).needs]
    model = model_for(mode, game.written, TERMINAL, setup.models, [*trial.needs, *probes])

    def work(progress: Progress) -> tuple[list[Cell], list[str]]:
        loaded, study = replace(game, model=model), Study("evaluation", "")
        bench = Bench(loaded, roster, setup.seed, series, study, progress)
        cells, probed = trial.play(bench, game.written), probe(bench, trial.entrants, evaluator)
        return [cell for cell in cells if cell.agent not in trial.entrants.faults], probed

    return TERMINAL.run(work)


def _failure(faults: Mapping[str, str]) -> InputError:
    count = "one agent has" if len(faults) == 1 else f"{len(faults)} agents have"
    reports = [f"--- {one_line(agent)}\n{message}" for agent, message in faults.items()]
    return InputError("\n\n".join([f"{count} a fault, and so no results", *reports]))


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


def _files(options: Options) -> tuple[Path, Path | None]:
    """The CSV's and the plot's. They are checked before the work."""
    require_writable(options.out)
    require_replaceable(sheet_file := options.out / f"evaluate-{options.setup.mode}.csv")
    if not importlib.util.find_spec("matplotlib"):
        say("There will be no plot, which needs the `lab` extra.")
        return sheet_file, None
    require_free_for_picture(plot_file := sheet_file.with_suffix(".png"))
    return sheet_file, plot_file


def _write_plot(path: Path, cells: Sequence[Cell], ranked: Sequence[Standing], title: str) -> None:
    """A few agents get a bar for each bot. More get the ranking."""
    from game.lab.charts import draw, fit_a_legend

    are_few = fit_a_legend([each.agent for each in ranked])
    chart = _bars(path.stem, title, cells) if are_few else _dot_plot(title, ranked)
    write_atomically(path, draw(chart))
    say(f"The plot is in {path}")


def _bars(file: str, title: str, cells: Sequence[Cell]) -> Bars:
    """Each bar is a mean over the builds."""
    bots = list(dict.fromkeys(cell.bot for cell in cells))
    series: dict[str, list[tuple[float, float]]] = {}
    for agent in dict.fromkeys(cell.agent for cell in cells):
        for bot in bots:
            wins = [cell.wins for cell in cells if (cell.agent, cell.bot) == (agent, bot)]
            low, high = wilson(rate := float(np.mean(wins)), len(wins[0]))
            series.setdefault(agent, []).append((100 * rate, 50 * (high - low)))
    return Bars(file, title, "Fights won, %", bots, series)


def _dot_plot(title: str, ranked: Sequence[Standing]) -> DotPlot:
    rows = {
        f"{rank}. {each.agent}": (
            100 * each.win_rate,
            100 * each.interval[0],
            100 * each.interval[1],
        )
        for rank, each in enumerate(ranked, 1)
    }
    return DotPlot(title, "Fights won with all the bots, %, and the 95% interval", rows)
