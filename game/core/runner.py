"""Plays matches without a window, for any mode."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.chance import derive_seed
from game.core.engine import Engine
from game.core.lineup import Entry
from game.core.mode import Match

_BATCH = 2500
_WORTH_COMPILING = 200  # Fights. Fewer are over sooner than the compiler would be.


@dataclass(frozen=True)
class Round:
    """One round of a batch of series."""

    bot: str
    won: Flags
    scores: Floats
    turns: Ints
    traces: list[list[dict[str, Any]]] = field(default_factory=list)


def fight_seeds(series_seeds: Sequence[int], round_index: int) -> Ints:
    """A build derives its seeds under another label, so no match replays one of its fights."""
    seeds = [derive_seed("match", seed, round_index) for seed in series_seeds]
    return np.array(seeds, dtype=np.int64)


def play_round(
    match: Match,
    entry: Entry,
    seeds: Ints,
    trace: bool = False,
    on_frame: Callable[[int], None] = lambda turns: None,
) -> Round:
    """`on_frame` is told the number of turns played, at the start and after each turn."""
    match.seat(entry.bots[1])
    match.begin(seeds)
    traces: list[list[dict[str, Any]]] = [[] for _ in seeds]
    on_frame(0)
    turn = 1
    while not match.over.all():
        playing = np.flatnonzero(~match.over)
        turn += 1
        match.step()
        if turn in entry.bots:
            match.seat(entry.bots[turn])
        if trace:
            for index, line in zip(playing, match.traces(playing), strict=True):
                traces[index].append(line)
        on_frame(turn - 1)
    return Round(entry.name, *match.results(), traces)


def play_series(
    new_match: Callable[[int, Engine], Match],
    lineup: Sequence[Entry],
    seeds: Sequence[int],
    rounds: int,
    trace: bool = False,
    on_fights: Callable[[int], object] = lambda _: None,
) -> list[dict[str, Any]]:
    """The `series` of the JSON output: for each seed, a new agent plays `rounds` fights."""
    engine = Engine(compiled=len(seeds) * rounds >= _WORTH_COMPILING)
    series = []
    for first in range(0, len(seeds), _BATCH):
        batch = seeds[first : first + _BATCH]
        match = new_match(len(batch), engine)
        played = []
        for number in range(rounds):
            entry = lineup[number % len(lineup)]
            played.append(play_round(match, entry, fight_seeds(batch, number), trace))
            on_fights(len(batch))
        series += [
            {"seed": seed, "rounds": [round_json(each, n) for each in played], **match.summary(n)}
            for n, seed in enumerate(batch)
        ]
    return series


def round_json(played: Round, index: int) -> dict[str, Any]:
    return {
        "bot": played.bot,
        "won": bool(played.won[index]),
        "score": float(played.scores[index]),
        "turns": int(played.turns[index]),
        "trace": played.traces[index],
    }
