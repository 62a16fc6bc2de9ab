"""`watch`: a bot's matches, in the window or as text or JSON."""

import json
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from ai.compiling import can_compile
from game.cli import expedition
from game.cli.console import TERMINAL, print_while_working, progress_bar, say
from game.cli.setups import checked_game, checked_run, menu_setup
from game.cli.window import show_or_say
from game.core.compare.comparison import Comparison, paired_fights
from game.core.compare.measures import SCORE, WINS
from game.core.compare.tally import VERSUS_FIGHTS
from game.core.game import AnyGame
from game.core.records.replay import EXPEDITION
from game.core.rules.engine import Engine, engine_for
from game.core.series import Series, play_rounds, play_series
from game.core.session import AnySession, Session
from game.core.setup import MOST_SEED, Setup
from game.core.stores import Stores
from game.storage.atomic import require_free_for_picture
from game.storage.errors import InputError


@dataclass(frozen=True)
class Options:
    setup: Setup
    series: int = 1
    headless: bool = False
    json: bool = False
    trace: bool = False
    screenshot: Path | None = None
    turn: int | None = None
    size: tuple[int, int] | None = None

    @property
    def as_text(self) -> bool:
        return self.headless or self.json or self.trace or self.series > 1

    @property
    def seeds(self) -> range:
        return range(self.setup.seed, self.setup.seed + self.series)

    @property
    def is_narrated(self) -> bool:
        return not self.json and (self.trace or self.series * self.setup.rounds == 1)


def run(options: Options) -> None:
    if options.setup.mode == EXPEDITION:
        _watch_runs(options)
        return
    _check_flags(options, options.setup)
    game = checked_game(options.setup)
    _ = game.needs  # A wrong name for --versus is reported before a window opens.
    if len(game.lineup) > game.setup.rounds:
        say(f"The bots take turns by round, so give --rounds {len(game.lineup)} to see them all.")
    if not (options.as_text or options.screenshot) and _show(game.setup):
        return
    if options.screenshot:
        require_free_for_picture(options.screenshot)
    game = game.loaded(TERMINAL)
    if options.screenshot:
        from game.ui.export import pictures

        size = options.size or pictures.SIZE
        turn = pictures.screenshot(game.setup, options.turn or 0, size, options.screenshot)
        say(f"Saved {options.screenshot}, after turn {turn}.")
        if not (options.as_text or game.setup.record):
            return
    _play_as_text([game] if game.setup.versus is None else [game, game.opposite()], options)


def _show(setup: Setup) -> bool:
    from game.ui import launch

    return show_or_say(partial(launch.fight, setup=setup, raise_errors=True), "match", setup)


def _watch_runs(options: Options) -> None:
    setup, picture = options.setup, {"screenshot": options.screenshot, "turn": options.turn}
    if setup.rounds > 1:
        raise InputError("a run has its own encounters, so use --series N in place of --rounds")
    if setup.record and options.series > 1:
        raise InputError("a replay holds one run, so --record cannot go with --series")
    if setup.daily and options.series > 1:
        raise InputError("there is one daily run, so --daily cannot go with --series")
    if options.seeds[-1] > MOST_SEED:
        raise InputError(f"--series: its last seed would be past the limit of {MOST_SEED}")
    first = checked_run(setup, **picture, size=options.size, player=setup.player)
    if not options.as_text:
        from game.ui.expedition.start import open_from_command

        if show_or_say(partial(open_from_command, run=first), "run", menu_setup(first)):
            return
    runs = expedition.play_runs(first.setup, options.seeds, options.is_narrated, options.trace)
    if options.json:
        print(json.dumps({"mode": EXPEDITION, "series": [each.as_json() for each in runs]}))
    else:
        expedition.print_results(runs)


def _check_flags(options: Options, setup: Setup) -> None:
    if setup.player is not None and options.series > 1:
        raise InputError("each of --series has a fresh memory, so it cannot go with --player")
    if setup.player is not None and setup.versus is not None:
        raise InputError("--versus gives both agents a fresh memory, so it cannot go with --player")
    if setup.record and options.series > 1:
        raise InputError("a replay holds one series, so --record cannot go with --series")
    if options.screenshot and options.screenshot == setup.record:
        raise InputError("--screenshot and --record need a file each")
    if options.screenshot and options.turn is None:
        raise InputError("--screenshot needs --turn N")
    if not options.screenshot and (options.turn is not None or options.size):
        raise InputError("--turn and --size go with --screenshot FILE.png")


def _play_as_text(games: list[AnyGame], options: Options) -> None:
    names, results = [game.agent.name for game in games], [_play(game, options) for game in games]
    output: dict[str, Any] = {"mode": options.setup.mode, "agent": names[0], "series": results[0]}
    totals = _totals(names, _compare(games, results)) if games[1:] else []
    if totals:
        output["versus"] = {"agent": names[1], "series": results[1], "tally": totals}
    if options.json:
        print(json.dumps(output))
        return
    for name, series in zip(names, results, strict=True):
        _print_results(name, series)
    if totals:
        print(f"Over {totals[0]['fights']:,} fights each, with the same seeds:")
    for total in totals:
        print(
            f"  {total['agent']}: won {total['wins'] / total['fights']:.1%}, mean score "
            f"{total['mean_score']:+.1f}, the higher score in {total['higher']:,}"
        )


def _play(game: AnyGame, options: Options) -> Series:
    setup, is_narrated = game.setup, options.is_narrated
    if not (is_narrated or setup.player or setup.record):
        with progress_bar(total=options.series * setup.rounds, unit="fight", delay=2) as bar:
            return play_series(game, options.seeds, setup.rounds, options.trace, bar.update)
    series, show = [], print_while_working if setup.player or setup.record else print
    engine = engine_for(options.series * setup.rounds, game.mode.worth_compiling)
    for seed in options.seeds:
        stores = Stores.of(game, TERMINAL)
        session = Session(
            game, [seed], engine, trace=options.trace, record=is_narrated, stores=stores
        )
        narrate = partial(_narrate, session, options.setup.versus is not None, show)
        with closing(session):
            on_turn = narrate if is_narrated else lambda: None
            series += play_rounds(session, setup.rounds, options.trace, on_turn)
    return series


def _compare(games: list[AnyGame], results: list[Series]) -> Comparison:
    """On the fights that were asked for, if those are enough."""
    setup, measures = games[0].setup, (WINS, SCORE)
    seeds = setup.seeds_for(VERSUS_FIGHTS)
    if len(results[0]) >= len(seeds):
        values = [
            [[[m.kind.of(m, r, ()) for r in s["rounds"]] for s in side] for m in measures]
            for side in results
        ]
        return Comparison(np.array(values, dtype=float).swapaxes(2, 3))
    session_of = partial(Session, engine=Engine(compiled=can_compile()))
    batches = paired_fights(games, seeds, measures, setup.rounds, session_of)
    return Comparison(np.concatenate([each for each in batches if each is not None], axis=-1))


def _totals(names: list[str], compared: Comparison) -> list[dict[str, Any]]:
    wins = np.count_nonzero(compared.fights_of(WINS), axis=(1, 2)).tolist()
    columns = zip(names, wins, compared.means(SCORE), compared.times_higher(SCORE), strict=True)
    return [
        {
            "agent": name,
            "fights": compared.played,
            "wins": won,
            "mean_score": score,
            "higher": higher,
        }
        for name, won, score, higher in columns
    ]


def _narrate(session: AnySession, names_agent: bool, show: Callable[[str], None]) -> None:
    """The turn just played."""
    record = session.record
    if len(record.turns) == 1:
        who = f"{record.bot}, {record.agent}" if names_agent else record.bot
        show(f"== {record.stage.title}: seed {session.seeds[0]}, round {record.round}, {who} ==")
    show("\n".join(session.game.mode.narrate(record.stage, record.frames[-2], record.turns[-1])))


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
