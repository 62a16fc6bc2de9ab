"""`watch`: a bot's matches, in the window or as text or JSON."""

import json
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict, replace
from functools import partial
from statistics import fmean
from typing import Any

from game.cli import expedition
from game.cli.console import TERMINAL, print_while_working, progress_bar, say
from game.cli.setups import opening_from
from game.cli.window import show_or_say
from game.core.mode import AnyGame
from game.core.opening import Opening
from game.core.records.replay import EXPEDITION
from game.core.series import Series, play_rounds, play_series
from game.core.session import AnySession
from game.core.tally import FIGHTS, VersusTally
from game.storage.errors import InputError


def run(options: Namespace) -> None:
    if options.mode == EXPEDITION:
        expedition.watch(options)
        return
    _check_flags(options)
    opening = opening_from(options, bot=options.bot, rounds=options.rounds, versus=options.versus)
    openings = [opening, opening.opposite()] if options.versus is not None else [opening]
    if len(opening.lineup) > options.rounds:
        say(
            f"The bots take turns by round, so give --rounds {len(opening.lineup)} to see them all."
        )
    as_text = options.headless or options.json or options.trace or options.series > 1
    if not (as_text or options.screenshot) and show_or_say(opening.setup, "match"):
        return
    if options.screenshot:
        from game.ui.export import pictures

        pictures.require_free_for_picture(options.screenshot)
    game = opening.game(TERMINAL)
    if options.screenshot:
        size = options.size or pictures.SIZE
        turn = pictures.screenshot(opening.setup, options.turn, size, options.screenshot)
        say(f"Saved {options.screenshot}, after turn {turn}.")
        if not (as_text or options.record):
            return
    _play_as_text(game, openings, options)


def _check_flags(options: Namespace) -> None:
    if options.player is not None and options.series > 1:
        raise InputError("each of --series has a fresh memory, so it cannot go with --player")
    if options.player is not None and options.versus is not None:
        raise InputError("--versus gives both agents a fresh memory, so it cannot go with --player")
    if options.record and options.series > 1:
        raise InputError("a replay holds one series, so --record cannot go with --series")
    if options.screenshot and options.screenshot == options.record:
        raise InputError("--screenshot and --record need a file each")
    if options.screenshot and options.turn is None:
        raise InputError("--screenshot needs --turn N")
    if not options.screenshot and (options.turn is not None or options.size):
        raise InputError("--turn and --size go with --screenshot FILE.png")


def _play_as_text(game: AnyGame, openings: list[Opening], options: Namespace) -> None:
    agents, tally = [opening.agent for opening in openings], None
    results = [_play(game, opening, options) for opening in openings]
    output: dict[str, Any] = {"mode": options.mode, "agent": agents[0].name, "series": results[0]}
    if options.versus is not None:
        tally = VersusTally(agents)
        if options.series * options.rounds >= FIGHTS:
            tally.add(results)
        else:
            tally.play(game, openings[0].lineup, options.seed, options.rounds)
        totals = [asdict(total) for total in tally.totals()]
        output["versus"] = {"agent": agents[1].name, "series": results[1], "tally": totals}
    if options.json:
        print(json.dumps(output))
        return
    for agent, series in zip(agents, results, strict=True):
        _print_results(agent.name, series)
    if tally:
        _print_tally(tally)


def _play(game: AnyGame, opening: Opening, options: Namespace) -> Series:
    setup, seeds = opening.setup, range(options.seed, options.seed + options.series)
    is_narrated = not options.json and (options.trace or options.series * options.rounds == 1)
    if not (is_narrated or setup.player or setup.record):
        with progress_bar(total=options.series * options.rounds, unit="fight", delay=2) as bar:
            agent, lineup = opening.agent, opening.lineup
            return play_series(game, agent, lineup, seeds, setup.rounds, options.trace, bar.update)
    series, show = [], print_while_working if setup.player or setup.record else print
    for seed in seeds:
        single = replace(opening, setup=replace(setup, seed=seed))
        session = single.session(game, TERMINAL, trace=options.trace, record=is_narrated)
        narrate = partial(_narrate, session, options.versus is not None, show)
        with closing(session):
            on_turn = narrate if is_narrated else lambda: None
            series += play_rounds(session, setup.rounds, options.trace, on_turn)
    return series


def _narrate(session: AnySession, names_agent: bool, show: Callable[[str], None]) -> None:
    """The turn just played."""
    record = session.record
    if len(record.turns) == 1:
        who = f"{record.bot}, {record.agent}" if names_agent else record.bot
        show(f"== {record.stage.title}: seed {session.seeds[0]}, round {record.round}, {who} ==")
    show("\n".join(session.game.mode.narrate(record.stage, record.frames[-2], record.turns[-1])))


def _print_tally(tally: VersusTally) -> None:
    totals = tally.totals()
    print(f"Over {totals[0].fights:,} fights each, with the same seeds:")
    for total in totals:
        print(
            f"  {total.agent}: won {total.wins / total.fights:.1%}, mean score "
            f"{total.mean_score:+.1f}, the higher score in {total.higher:,}"
        )


def _print_results(agent: str, series: Series) -> None:
    rounds = [played for each in series for played in each["rounds"]]
    for bot in dict.fromkeys(played["bot"] for played in rounds):
        own = [played for played in rounds if played["bot"] == bot]
        wins = sum(played["won"] for played in own)
        print(
            f"{agent}, bot {bot}: won {wins:,} of {len(own):,} ({wins / len(own):.1%}), "
            f"mean score {fmean(played['score'] for played in own):+.1f}, "
            f"mean turns {fmean(played['turns'] for played in own):.1f}"
        )
