"""How well `ai.OpponentModel` forecasts people at rock-paper-scissors.

    python -m tests.benchmarks.people FILE.csv

The file has a game to a row, with the columns `study`, `person` and `opponent`. The last two hold a
letter a round: r, p or s, or - for no move. The figures in docs/results.md are for the games that
Erik Brockbank and Edward Vul collected and released, which are not part of this project.
"""

import argparse
import csv
from pathlib import Path

import numpy as np

import ai

MOVES = "rps"
PAYOFFS = [[0, -1, 1], [1, 0, -1], [-1, 1, 0]]


def accuracy(person, opponent):
    """The share of a person's moves that a new model, in their opponent's seat, held likeliest."""
    model, hits = ai.OpponentModel(PAYOFFS), []
    for theirs, own in zip(person, opponent, strict=True):
        if theirs in MOVES and own in MOVES:
            hits.append(model.forecast().argmax() == MOVES.index(theirs))
            model.observe(MOVES.index(own), MOVES.index(theirs))
    return np.mean(hits)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.people")
    parser.add_argument("file", type=Path)
    with parser.parse_args().file.open(encoding="utf-8", newline="") as file:
        games = list(csv.DictReader(file))
    print("| study | people | moves forecast | 95% interval |\n|---|---|---|---|")
    for study in sorted({game["study"] for game in games}):
        shares = [accuracy(g["person"], g["opponent"]) for g in games if g["study"] == study]
        spread = 1.96 * np.std(shares, ddof=1) / np.sqrt(len(shares))
        print(f"| {study} | {len(shares)} | {np.mean(shares):.1%} | ± {spread:.1%} |", flush=True)


if __name__ == "__main__":
    main()
