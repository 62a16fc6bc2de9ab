"""An evaluation's results as tables: for the console, and for a spreadsheet."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path

from game.lab.evaluation import Cell
from game.lab.ranking import Standing
from game.lab.text import as_csv, for_spreadsheet
from game.storage.atomic import require_same_kind
from game.storage.errors import one_line

_COLUMNS = ("rank", "agent", "win_rate", "low", "high", "score", "beats", "fault")
_ENCODING = "utf-8-sig"  # Without a byte order mark, Excel misreads letters beyond ASCII.


def require_replaceable(path: Path) -> None:
    """Refuse to replace a sheet with other columns, since somebody has edited it."""
    require_same_kind(path, as_csv([_COLUMNS]).encode(_ENCODING), "ranking made by `evaluate`")


def sheet(ranked: Sequence[Standing], faults: Mapping[str, str]) -> bytes:
    """The ranking as CSV. A faulty agent has a row with no figures, so that nobody is missing."""
    rows: list[Sequence[object]] = [_COLUMNS]
    for rank, each in enumerate(ranked, 1):
        figures = [round(value, 6) for value in (each.win_rate, *each.interval, each.score)]
        # Where the list separator is a semicolon, a spreadsheet may give each name a cell.
        rows.append([rank, each.agent, *figures, "; ".join(map(for_spreadsheet, each.beats)), ""])
    for agent, message in faults.items():
        rows.append(["", agent, *[""] * (len(_COLUMNS) - 3), _cause(message)])
    return as_csv(rows).encode(_ENCODING)


def _cause(message: str) -> str:
    """The message without its traceback, whose frames are the indented lines."""
    return re.split(r'(?m)^  File ".*\n(?:    .*\n)*', message)[-1]


def tables(cells: Sequence[Cell], ranked: Sequence[Standing]) -> list[str]:
    """The ranking comes second, so that it is still on the screen after many cells."""
    return [_aligned(list(_cell_rows(cells))), _aligned(list(_rank_rows(ranked)))] if cells else []


def _cell_rows(cells: Sequence[Cell]) -> Iterator[list[str]]:
    yield ["agent", "bot", "build", "won", "95% interval", "score"]
    for cell in cells:
        figures = _figures(float(cell.wins.mean()), cell.interval, float(cell.scores.mean()))
        yield [cell.agent, cell.bot, str(cell.build), *figures]


def _rank_rows(ranked: Sequence[Standing]) -> Iterator[list[str]]:
    ranks = {each.agent: rank for rank, each in enumerate(ranked, 1)}
    yield ["rank", "agent", "won", "95% interval", "score", "clearly beats ranks"]
    for each in ranked:
        figures = _figures(each.win_rate, each.interval, each.score)
        beaten = ", ".join(_runs([ranks[agent] for agent in each.beats]))
        yield [str(ranks[each.agent]), each.agent, *figures, beaten or "none"]


def _figures(win_rate: float, interval: tuple[float, float], score: float) -> list[str]:
    low, high = interval
    return [f"{win_rate:.1%}", f"{low:.0%} to {high:.0%}", f"{score:+.0f}"]


def _runs(numbers: Sequence[int]) -> Iterator[str]:
    """Runs of consecutive numbers, in words such as "3" and "5 to 9"."""
    for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in run)
        yield f"{first} to {rest[-1]}" if rest else str(first)


def _aligned(rows: Sequence[Sequence[str]]) -> str:
    lines = [list(map(one_line, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
