"""`play expedition` and `watch expedition`."""

import json
from argparse import Namespace
from collections import Counter
from dataclasses import replace
from functools import partial

from game.cli.console import TERMINAL, print_while_working, progress_bar
from game.cli.window import show_or_refuse, show_or_say
from game.core.players.lineup import names_in
from game.core.players.own_agent import load_classes
from game.core.records.replay import EXPEDITION, ReplayWriter, require_free_for_replay
from game.core.rules.engine import Engine
from game.core.session import AnySession
from game.core.setup import MOST_SEED
from game.expedition.autoplay import WORTH_COMPILING, play_run
from game.expedition.course import DUEL, common_scenario
from game.expedition.models import RunModels
from game.expedition.run import Cast, Run
from game.expedition.state import RunState
from game.storage.errors import InputError
from game.storage.interrupts import uninterrupted
from game.storage.players import clean_name

_NOT_HERE = ("scenario", "set", "relic", "versus", "screenshot", "turn", "size")


def play(options: Namespace, seed: int) -> None:
    """With no seed or difficulty given, the player's saved run is offered first."""
    from game.ui.expedition.journey import Departure

    _refuse(options, *_NOT_HERE)
    if options.record:
        require_free_for_replay(options.record)
    run = _run(options, seed, bot=None)
    is_new = options.seed is not None or options.difficulty is not None
    advice = "Run this on a desktop, or see a run as text with `watch expedition --headless`"
    show_or_refuse(
        Departure(run, clean_name(options.player), options.record, is_new), "playing", advice
    )


def watch(options: Namespace) -> None:
    _refuse(options, *_NOT_HERE, "player")
    if options.rounds > 1:
        raise InputError("a run has its own encounters, so use --series N in place of --rounds")
    if options.record and options.series > 1:
        raise InputError("a replay holds one run, so --record cannot go with --series")
    if options.seed + options.series - 1 > MOST_SEED:
        raise InputError(f"--series: its last seed would be past the limit of {MOST_SEED}")
    first = _run(options, options.seed, options.bot)
    as_text = options.headless or options.json or options.trace or options.series > 1
    if as_text or not _show_in_window(first, options):
        runs = _play_as_text(first, options)
        if options.json:
            print(json.dumps({"mode": EXPEDITION, "series": [run.as_json() for run in runs]}))
        else:
            _print_results(runs)


def _refuse(options: Namespace, *flags: str) -> None:
    for flag in flags:
        if getattr(options, flag, None) not in (None, []):
            raise InputError(f"--{flag} does not go with the expedition")


def _run(options: Namespace, seed: int, bot: str | None) -> Run:
    own = load_classes([options.agent, options.rival], names_in(bot) if bot else ())
    cast = Cast(options.agent, options.rival, bot, options.models, own_agents=own)
    return Run(RunState(seed=seed, difficulty=options.difficulty or "normal"), cast)


def _show_in_window(run: Run, options: Namespace) -> bool:
    from game.ui.expedition.journey import Departure

    return show_or_say(Departure(run, None, options.record, is_new=True), "run")


def _play_as_text(first: Run, options: Namespace) -> list[Run]:
    models, runs = RunModels(TERMINAL, options.models), []
    writer = ReplayWriter(options.record, options.seed) if options.record else None
    is_narrated = not options.json and (options.trace or options.series == 1)
    engine = Engine(compiled=options.series >= WORTH_COMPILING)

    def on_fight(run: Run, session: AnySession) -> None:
        if writer:
            with uninterrupted():
                writer.add(replace(session.record, round=run.stage), {EXPEDITION: run.as_json()})
        if is_narrated:
            _narrate(run, session, options.trace)

    with progress_bar(total=options.series, unit="run", delay=2) as bar:
        for seed in range(options.seed, options.seed + options.series):
            run = Run(RunState(seed=seed, difficulty=first.state.difficulty), first.cast)
            listener = partial(on_fight, run) if writer or is_narrated else None
            runs.append(play_run(run, models, engine, listener))
            bar.update()
    return runs


def _narrate(run: Run, session: AnySession, every_turn: bool) -> None:
    """The encounter just played."""
    record, played, relics = session.record, run.state.rounds[-1], common_scenario().relics
    drafted = [relics[name].name for name in run.state.relics if relics[name].drafted]
    lines = [f"== {run.stage}. {record.stage.title}: seed {run.state.seed}, took {drafted[-1]} =="]
    for before, turn in zip(record.frames, record.turns if every_turn else (), strict=False):
        lines += session.game.mode.narrate(record.stage, before, turn)
    outcome = "won" if played.won else "did not win"
    lines.append(f"{record.bot}: {outcome}, score {played.score:+.0f}, {played.turns} turns")
    print_while_working("\n".join(lines))


def _print_results(runs: list[Run]) -> None:
    wins, first = sum(run.is_won for run in runs), runs[0]
    print(
        f"{first.cast.bot}, with {first.ally.name}, against {first.rival.name}: won {wins:,} of "
        f"{len(runs):,} runs ({wins / len(runs):.1%})"
    )
    rounds = [each for run in runs for each in run.state.rounds]
    for name, count in Counter(each.encounter for each in rounds).items() if runs[1:] else ():
        won = sum(each.won for each in rounds if each.encounter == name)
        print(f"  {name if name != DUEL else 'duels'}: won {won:,} of {count:,}")
