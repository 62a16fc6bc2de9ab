"""Many series at once, as the JSON output gives them."""

from collections.abc import Callable, Sequence
from typing import Any

from game.core.game import AnyGame
from game.core.rules.engine import engine_for
from game.core.session import AnySession, Session

_BATCH = 2500

Series = list[dict[str, Any]]


def play_series(
    game: AnyGame,
    seeds: Sequence[int],
    rounds: int,
    trace: bool,
    on_fights: Callable[[int], object] = lambda _: None,
) -> Series:
    """For each seed, a new agent plays `rounds` fights."""
    engine, series = engine_for(len(seeds) * rounds, game.mode.worth_compiling), []
    for first in range(0, len(seeds), _BATCH):
        session = Session(game, seeds[first : first + _BATCH], engine, trace=trace)
        series += play_rounds(session, rounds, trace, on_round=on_fights)
    return series


def play_rounds(
    session: AnySession,
    rounds: int,
    trace: bool,
    on_turn: Callable[[], object] = lambda: None,
    on_round: Callable[[int], object] = lambda _: None,
) -> Series:
    """`on_round` is told how many fights have just ended."""
    played: list[list[dict[str, Any]]] = [[] for _ in session.seeds]
    for _ in range(rounds):
        latest = session.play_round(on_turn)
        for index, own in enumerate(played):
            own.append(latest.as_json(index, trace))
        on_round(len(played))
    columns = zip(session.seeds, played, session.summaries(), strict=True)
    return [{"seed": seed, "rounds": own, **summary} for seed, own, summary in columns]
