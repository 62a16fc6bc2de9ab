"""The results of the tour's bets on a board, played beforehand for where there is no compiler.

Plain Python needs many minutes for some of them. The same seeds give the same fights on any
machine, so these are the results that it would reach. A test plays them all again.

    python -m game.tour.stored_fights data/models
"""

import sys
from contextlib import closing
from pathlib import Path

from ai.arrays import Floats
from game.core.compare.model_cache import ModelCache
from game.core.jobs.worker import Worker
from game.core.models.finding import find_stored
from game.core.models.fingerprints import fingerprint, mechanics
from game.modes import BOARD
from game.storage.model_file import Arrays, checked, write_model
from game.tour.bets import Bet
from game.tour.chapters import read_tour

_KIND = "tour"


def stored_fights(bet: Bet) -> Floats | None:
    """As `Comparison.values`. None if this very bet is not stored."""

    def unpack(arrays: Arrays) -> Floats:
        values: Floats = checked(arrays, "values", "f", (len(bet.games), 1, 1, bet.fights))
        return values

    return find_stored(_KIND, [fingerprint_of(bet)], None, unpack, lambda _: "Delete it.")


def store_fights(folder: Path) -> None:
    bets = (bet for chapter in read_tour() for bet in chapter.bets.values())
    with closing(Worker()) as worker:
        for bet in (bet for bet in bets if bet.games[0].mode is BOARD):
            tally = bet.tally(ModelCache())
            while not (tally.is_done or tally.failure):
                tally.advance(worker, seconds=1)
            print(write_model(folder, _KIND, fingerprint_of(bet), {"values": tally.values}, {}))


def fingerprint_of(bet: Bet) -> str:
    sides = [
        [
            game.mode.fingerprints(game.written)[0],
            mechanics(game.scenario, ("name", "about")),
            game.agent.name,
            game.setup.bot or repr(game.setup.mixed_bot),
            game.setup.relics,
            game.setup.seed,
        ]
        for game in bet.games
    ]
    return fingerprint([sides, vars(bet.measure), bet.fights])


if __name__ == "__main__":
    store_fights(Path(sys.argv[1]))
