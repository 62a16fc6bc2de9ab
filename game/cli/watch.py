"""`watch`: a bot's matches, in the window or as text or JSON."""

import json
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from statistics import fmean
from typing import Any

from tqdm import tqdm

from game.cli.agents import Agents
from game.cli.build_model import model_for, personal_model
from game.cli.console import say
from game.core.engine import Engine
from game.core.keeper import Keeper
from game.core.lineup import Entry
from game.core.replay import FightRecord, Replay, require_free_for_replay, write_replay
from game.core.runner import fight_seeds, play_round, play_series, round_json
from game.core.setup import Setup
from game.core.tally import FIGHTS, NewMatch, Series, Tally
from game.modes import MODES
from game.shapes import SHAPES
from game.storage.errors import InputError
from game.storage.players import clean_name


def run(options: Namespace) -> None:
    _check_flags(options)
    mode = MODES[options.mode]
    named = Agents(mode)
    scenario, agent = mode.scenario(options.scenario), named.name(options.agent)
    lineup = mode.lineup(options.bot, scenario, options.scenario)
    if len(lineup) > options.rounds:
        say(f"The bots take turns by round, so give --rounds {len(lineup)} to see them all.")
    as_text = options.headless or options.json or options.trace or options.series > 1
    setup = Setup(
        mode.name,
        agent,
        options.bot,
        options.seed,
        options.rounds,
        player=None if options.player is None else clean_name(options.player),
        scenario=options.scenario,
        models=options.models,
        versus=None if options.versus is None else named.name(options.versus),
        record=options.record,
        own_agents=named.own,
    )
    mode = mode.including(named.own)
    if not (as_text or options.screenshot) and _show_in_window(setup):
        return
    model = model_for(mode, scenario, options.models)
    model = personal_model(mode, scenario, model, agent, setup.player, options.models)
    if options.screenshot:
        from game.ui import pictures

        size = options.size or pictures.SIZE
        turn = pictures.screenshot(setup, options.turn, size, options.screenshot)
        say(f"Saved {options.screenshot}, after turn {turn}.")
        if not (as_text or setup.record):
            return

    agents = [agent, setup.versus] if setup.versus else [agent]
    matches = [partial(mode.match, scenario, model, mode.agents[name]) for name in agents]
    _play_as_text(agents, matches, lineup, setup, options)


def _play_as_text(
    agents: Sequence[str],
    matches: Sequence[NewMatch],
    lineup: Sequence[Entry],
    setup: Setup,
    options: Namespace,
) -> None:
    results = [_play(matches[0], lineup, setup, options)]
    output: dict[str, Any] = {"mode": setup.mode, "agent": agents[0], "series": results[0]}
    if setup.versus:
        second = replace(setup, agent=setup.versus, record=None)
        results.append(_play(matches[1], lineup, second, options))
        tally = Tally(agents)
        if options.series * options.rounds >= FIGHTS:
            tally.add(results)
        else:
            tally.play(matches, lineup, setup.seed, setup.rounds)
        totals = [asdict(total) for total in tally.totals()]
        output["versus"] = {"agent": setup.versus, "series": results[1], "tally": totals}
    if options.json:
        print(json.dumps(output))
        return
    for name, series in zip(agents, results, strict=True):
        _print_results(name, series)
    if setup.versus:
        _print_tally(tally)


def _play(new_match: NewMatch, lineup: Sequence[Entry], setup: Setup, options: Namespace) -> Series:
    seeds = range(options.seed, options.seed + options.series)
    if _is_narrated(options) or setup.player or setup.record:
        return [_one_series(new_match, lineup, replace(setup, seed=s), options) for s in seeds]
    fights = options.series * options.rounds
    with tqdm(total=fights, unit="fight", delay=2, disable=None, leave=False) as bar:
        return play_series(new_match, lineup, seeds, options.rounds, options.trace, bar.update)


def _check_flags(options: Namespace) -> None:
    if options.player is not None and options.series > 1:
        raise InputError("each of --series has a fresh memory, so it cannot go with --player")
    if options.player is not None and options.versus is not None:
        raise InputError("--versus gives both agents a fresh memory, so it cannot go with --player")
    if options.record and options.series > 1:
        raise InputError("a replay holds one series, so --record cannot go with --series")
    if options.record:
        require_free_for_replay(options.record)
    if options.screenshot and options.turn is None:
        raise InputError("--screenshot needs --turn N")
    if not options.screenshot and (options.turn is not None or options.size):
        raise InputError("--turn and --size go with --screenshot FILE.png")


def _show_in_window(setup: Setup) -> bool:
    from game.ui import app

    if not app.has_display():
        say("There is no display, so the match follows as text.")
        return False
    app.run(setup)
    return True


def _is_narrated(options: Namespace) -> bool:
    return not options.json and (options.trace or options.series * options.rounds == 1)


def _one_series(
    new_match: NewMatch, lineup: Sequence[Entry], setup: Setup, options: Namespace
) -> dict[str, Any]:
    """A series on its own, since it is told turn by turn, recorded, or belongs to a player."""
    match, agent = new_match(1, Engine(compiled=False)), str(setup.agent)
    keeper = Keeper(setup.player, setup.mode, agent, match, say) if setup.player else None
    is_narrated = _is_narrated(options)
    played: list[dict[str, Any]] = []
    records: list[FightRecord] = []

    def note(turn: int) -> None:
        if not (is_narrated or setup.record):
            return
        if not turn:
            records.append(FightRecord(setup.mode, agent, match.stage, [match.frame()]))
            return
        record = records[-1]
        record.add(match.turn())
        if is_narrated:
            lines = SHAPES[setup.mode].narrate(record.stage, record.frames[-2], record.turns[-1])
            print(*lines, sep="\n")

    if keeper:
        keeper.load()
    for number in range(setup.rounds):
        entry = lineup[number % len(lineup)]
        if is_narrated:
            who = f"{entry.name}, {agent}" if setup.versus else entry.name
            print(f"== {match.stage.title}: seed {setup.seed}, round {number + 1}, {who} ==")
        seeds = fight_seeds([setup.seed], number)
        result = round_json(play_round(match, entry, seeds, trace=True, on_frame=note), 0)
        if keeper:
            keeper.save(result["trace"])
        if setup.record:
            outcome = {key: result[key] for key in ("bot", "won", "score", "trace")}
            records[-1] = replace(records[-1], round=number + 1, over=True, **outcome)
        else:
            records.clear()
        played.append(result | ({} if options.trace else {"trace": []}))
    if setup.record:
        write_replay(setup.record, Replay(setup.seed, records, match.summary(0)))
    return {"seed": setup.seed, "rounds": played, **match.summary(0)}


def _print_tally(tally: Tally) -> None:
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
