"""A bot's runs as text, for `watch expedition`."""

from collections import Counter
from dataclasses import replace
from functools import partial

from game.cli.console import TERMINAL, print_while_working, progress_bar
from game.core.rules.engine import engine_for
from game.core.session import AnySession
from game.core.setup import Setup
from game.expedition.autoplay import WORTH_COMPILING, play_run
from game.expedition.course import read_course
from game.expedition.course_file import DUEL
from game.expedition.models import RunModels
from game.expedition.run import Run
from game.expedition.session import RunSession
from game.storage.interrupts import uninterrupted


def play_runs(setup: Setup, seeds: range, is_narrated: bool, every_turn: bool) -> list[Run]:
    models, runs = RunModels(read_course(setup.scenario), TERMINAL, setup.models), []
    engine = engine_for(len(seeds), WORTH_COMPILING)

    def on_fight(played: RunSession, fight: AnySession) -> None:
        with uninterrupted():
            played.record(fight, played.run.stage)
        if is_narrated:
            _narrate(played.run, fight, every_turn)

    with progress_bar(total=len(seeds), unit="run", delay=2) as bar:
        for seed in seeds:
            played = RunSession(Run(replace(setup, seed=seed)), models, TERMINAL)
            listener = partial(on_fight, played) if setup.record or is_narrated else None
            runs.append(play_run(played.run, models, engine, listener))
            bar.update()
    return runs


def _narrate(run: Run, session: AnySession, every_turn: bool) -> None:
    """The encounter just played."""
    record, played, relics = session.record, run.state.rounds[-1], run.course.common.relics
    drafted = [relics[name].name for name in run.state.relics if relics[name].drafted]
    took = f", took {drafted[-1]}" if all(map(run.earns_draft, run.state.rounds[-2:-1])) else ""
    lines = [f"== {run.stage}. {record.stage.title}: seed {run.state.seed}{took} =="]
    for before, turn in zip(record.frames, record.turns if every_turn else (), strict=False):
        lines += session.game.mode.narrate(record.stage, before, turn)
    outcome = "won" if played.won else "did not win"
    objective = {None: "", True: ", objective met", False: ", objective missed"}[played.objective]
    lines.append(
        f"{record.bot}: {outcome}, score {played.score:+.0f}, {played.turns} turns{objective}"
    )
    print_while_working("\n".join(lines))


def print_results(runs: list[Run]) -> None:
    wins, first = sum(run.is_won for run in runs), runs[0]
    print(
        f"{first.setup.bot}, with {first.ally.name}, against {first.rival.name}: won {wins:,} of "
        f"{len(runs):,} runs ({wins / len(runs):.1%})"
    )
    rounds = [each for run in runs for each in run.state.rounds]
    for name, count in Counter(each.encounter for each in rounds).items() if runs[1:] else ():
        won = sum(each.won for each in rounds if each.encounter == name)
        print(f"  {name if name != DUEL else 'duels'}: won {won:,} of {count:,}")
