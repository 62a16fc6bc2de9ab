"""`build_model`: both agents' models, or a counter to one player."""

import json
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

from game.cli.console import TERMINAL, say
from game.core.game import Game
from game.core.mode import AnyMode
from game.core.models.building import BuildReport
from game.core.models.finding import build_model, model_for
from game.core.records.replay import EXPEDITION
from game.core.setup import Setup
from game.expedition.course import read_course
from game.expedition.models import build_expedition
from game.modes import MODES, TYPED_NAMES, mode_for, mode_of
from game.storage.errors import InputError, unknown
from game.storage.players import all_players, load_player


@dataclass(frozen=True)
class Options:
    mode: str | None
    out: Path | None
    jobs: int | None
    player: str | None
    seed: int
    scenario: Path | None
    models: Path | None
    json: bool


def run(options: Options) -> None:
    if options.mode == EXPEDITION and options.player is not None:
        raise InputError("`build_model expedition` takes no --player. Use `build_model duel`")
    if options.player is not None:
        _learn_player(options, options.player)
        return
    reports: list[BuildReport] = []

    def on_built(report: BuildReport) -> None:
        reports.append(report)
        if not options.json:
            print(report.summary)

    if options.mode == EXPEDITION:
        course = read_course(options.scenario)
        say("Building the ally for each encounter.")
        build_expedition(course, TERMINAL, options.out, options.seed, options.jobs, on_built)
    for mode in _modes(options):
        scenario = mode.scenario(options.scenario)
        say(f"Building the {mode.name} model.")
        on_built(
            TERMINAL.run(
                partial(
                    build_model,
                    mode,
                    scenario,
                    folder=options.out,
                    seed=options.seed,
                    jobs=options.jobs,
                )
            )
        )
    if options.json:
        print(json.dumps({"models": [asdict(report) for report in reports]}))


def _modes(options: Options) -> list[AnyMode]:
    if options.mode:
        return [] if options.mode == EXPEDITION else [mode_for(options.mode, options.scenario)]
    return (
        [mode_of(options.scenario)] if options.scenario else [MODES[name] for name in TYPED_NAMES]
    )


def _learn_player(options: Options, player: str) -> None:
    mode = MODES[options.mode] if options.mode else next(m for m in MODES.values() if m.coach)
    if not mode.coach:
        raise InputError(
            "only the duel's rival learns a policy for one player, so use `build_model duel "
            f"--player NAME`. The {mode.agent_role} adapts as it plays"
        )
    save = load_player(player, say)
    setup = Setup(mode.name, player=save.name, scenario=options.scenario, models=options.models)
    game = Game.of(mode, setup)
    if not save.modes:
        names = [other.name for other in all_players(say)]
        fault = unknown("player", save.name, names) if names else f"unknown player {save.name!r}"
        raise InputError(f"{fault} (`play duel` and `watch duel` record duels under --player NAME)")
    model = model_for(mode, game.written, TERMINAL, options.models, game.needs)
    coach = replace(game, model=model).coach(TERMINAL)
    assert coach is not None
    report = TERMINAL.run(
        partial(coach.learn, seed=options.seed, jobs=options.jobs, out=options.out)
    )
    if options.json:
        print(json.dumps({"models": [asdict(report)]}))
        return
    print(f"{mode.name}: {report.path}\n  {report.effort}")
    print(f"  The stand-in, from {report.duels} duels:")
    print(*(f"    {habit}" for habit in report.habits), f"  {report.outcome}", sep="\n")
