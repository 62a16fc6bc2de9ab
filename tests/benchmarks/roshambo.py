"""`ai.OpponentModel` against OpenSpiel's 43 bots from the RoShamBo programming competitions.

pip install open_spiel
python -m tests.benchmarks.roshambo [--matches N] [--seed N] [--anchor BOT]
"""

import argparse
import ctypes
from functools import partial

import numpy as np
import pyspiel

import ai
from ai.chance import derive_seed
from tests.benchmarks.people import PAYOFFS

THROWS = 1000
GAME = f"repeated_game(stage_game=matrix_rps(),num_repetitions={THROWS})"


def net_wins(bot_name, seed, anchor=None):
    """Wins less losses in one match: of a new model, or of the bot called `anchor` in its place."""
    ctypes.CDLL(None).srandom(seed % 2**31)  # The bots draw from the C library's generator.
    state = pyspiel.load_game(GAME).new_initial_state()
    bot, model = pyspiel.make_roshambo_bot(1, bot_name, THROWS), ai.OpponentModel(PAYOFFS, seed)
    act = partial(pyspiel.make_roshambo_bot(0, anchor, THROWS).step, state) if anchor else model.act
    total = 0
    for _ in range(THROWS):
        own, theirs = act(), bot.step(state)
        state.apply_actions([own, theirs])
        total += PAYOFFS[own][theirs]
        if not anchor:
            model.observe(own, theirs)
    return total


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.roshambo")
    parser.add_argument("--matches", type=int, default=5, help="against each bot")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--anchor", choices=pyspiel.roshambo_bot_names(), metavar="BOT")
    given = parser.parse_args()
    print("| bot | mean net wins | worst match |\n|---|---|---|")
    results = {}
    for name in pyspiel.roshambo_bot_names():
        seeds = (derive_seed("roshambo", given.seed, name, n) for n in range(given.matches))
        results[name] = own = [net_wins(name, seed, given.anchor) for seed in seeds]
        print(f"| {name} | {np.mean(own):+.0f} | {min(own):+} |", flush=True)
    table, worst = np.array(list(results.values())), min(results, key=lambda n: np.mean(results[n]))
    print(
        f"\nMean {table.mean():+.0f}; by round of matches, {table.mean(axis=0).min():+.0f} to "
        f"{table.mean(axis=0).max():+.0f}. Worst bot {np.mean(results[worst]):+.0f} ({worst}); "
        f"worst match {table.min():+}."
    )


if __name__ == "__main__":
    main()
