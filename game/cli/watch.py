"""`watch`: a bot's matches, in the window or as text or JSON."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean
from typing import Any

from tqdm import tqdm

from game.cli.build_model import model_for
from game.cli.console import say
from game.match.engine import Engine
from game.match.keeper import Keeper
from game.match.lineup import Entry, parse_lineup
from game.match.mode import Match
from game.match.runner import fight_seeds, play_round, play_series, round_json
from game.match.setup import Setup
from game.modes import MODES
from game.storage.errors import InputError
from game.storage.players import clean_name

_SCREENSHOT_SIZE = (1280, 720)


def run(options: Namespace) -> None:
    _check_flags(options)
    mode = MODES[options.mode]
    scenario, agent = mode.scenario(options.scenario), mode.agent_name(options.agent)
    lineup = parse_lineup(options.bot, lambda name: mode.bot(name, scenario))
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
    )
    if not (as_text or options.screenshot) and _show_in_window(setup):
        return
    model = model_for(mode, scenario, options.models)
    if options.screenshot:
        from game.ui import app

        app.screenshot(setup, options.turn, options.size or _SCREENSHOT_SIZE, options.screenshot)
        say(f"Saved {options.screenshot}")
        if not as_text:
            return

    new_match = partial(mode.match, scenario, model, mode.agents[agent])
    seeds = range(options.seed, options.seed + options.series)
    if _is_narrated(options) or setup.player:
        series = [_one_series(new_match, lineup, replace(setup, seed=s), options) for s in seeds]
    else:
        fights = options.series * options.rounds
        with tqdm(total=fights, unit="fight", delay=2, disable=None, leave=False) as bar:
            series = play_series(
                new_match, lineup, seeds, options.rounds, options.trace, bar.update
            )
    if options.json:
        sys.stdout.write(json.dumps({"mode": mode.name, "agent": agent, "series": series}) + "\n")
    else:
        _print_tally(agent, series)


def _check_flags(options: Namespace) -> None:
    if options.player is not None and options.series > 1:
        raise InputError("each of --series has a fresh memory, so it cannot go with --player")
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
    new_match: Callable[[int, Engine], Match],
    lineup: Sequence[Entry],
    setup: Setup,
    options: Namespace,
) -> dict[str, Any]:
    """A series on its own, since it is told turn by turn or belongs to a player."""
    match, played, is_narrated = new_match(1, Engine(compiled=False)), [], _is_narrated(options)
    keeper = (
        Keeper(setup.player, setup.mode, str(setup.agent), match, say) if setup.player else None
    )
    frames: list[Any] = []

    def tell(turn: int) -> None:
        if not is_narrated:
            return
        if turn:
            print(*match.narrate(frames[-1], match.turn()), sep="\n")
        frames[:] = [match.frame()]

    if keeper:
        keeper.load()
    for number in range(setup.rounds):
        entry = lineup[number % len(lineup)]
        if is_narrated:
            print(f"== {match.stage.title}: seed {setup.seed}, round {number + 1}, {entry.name} ==")
        result = play_round(match, entry, fight_seeds([setup.seed], number), True, tell)
        if keeper:
            keeper.save(result.traces[0])
        played.append(round_json(result, 0) | ({} if options.trace else {"trace": []}))
    return {"seed": setup.seed, "rounds": played, **match.summary(0)}


def _print_tally(agent: str, series: Sequence[dict[str, Any]]) -> None:
    rounds = [played for each in series for played in each["rounds"]]
    for bot in dict.fromkeys(played["bot"] for played in rounds):
        own = [played for played in rounds if played["bot"] == bot]
        wins = sum(played["won"] for played in own)
        print(
            f"{agent}, bot {bot}: won {wins:,} of {len(own):,} ({wins / len(own):.1%}), "
            f"mean score {fmean(played['score'] for played in own):+.1f}, "
            f"mean turns {fmean(played['turns'] for played in own):.1f}"
        )
