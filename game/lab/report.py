"""Writes studies out: as Markdown, as tables for the console, and as CSV and JSON."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from game.lab.charts import draw
from game.lab.findings import Study, Table
from game.lab.text import as_csv, for_markdown
from game.storage.atomic import require_free_for_picture, require_same_kind, write_atomically
from game.storage.errors import one_line

_CAVEAT = (
    "Neither paper publishes its game. These rules are ours, and were designed so that the "
    "player's style matters. The players are bots; no people took part."
)
_OPENING = "# Results\n\nMade by `adaptive-arena experiment"
_COLUMNS = ("condition", "agent", "bot", "seed", "round", "won", "score", "turns")


def for_console(study: Study) -> str:
    """Laid out as the report is, but with nothing escaped."""
    return _section(study, one_line)


def _section(study: Study, write: Callable[[str], str]) -> str:
    rows = [[t.name, t.goal, t.measured, "yes" if t.met else "NO"] for t in study.targets]
    targets = Table("Targets", "", ["target", "goal", "measured", "met"], rows)
    tables = [targets, *study.tables] if rows else study.tables
    blocks = [f"## {write(study.title)}", *map(write, study.notes)]
    return "\n\n".join([*blocks, *(_table(table, write) for table in tables)]) + "\n"


def _table(table: Table, write: Callable[[str], str]) -> str:
    cells = [[write(cell) for cell in row] for row in (table.columns, *table.rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    lines = ["| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in cells]
    blocks = [f"### {write(table.title)}", write(table.note), "\n".join(lines)]
    return "\n\n".join(filter(None, blocks))


def as_json(study: Study) -> dict[str, Any]:
    return {
        "name": study.name,
        "targets": [asdict(target) for target in study.targets],
        "tables": [asdict(table) for table in study.tables],
    }


def require_replaceable(folder: Path, study: str, figures: Iterable[str]) -> None:
    """Refuse a folder in which a study's files would replace files of another kind."""
    require_same_kind(folder / "report.md", _OPENING.encode(), "report made by `experiment`")
    header = ",".join(_COLUMNS).encode()
    require_same_kind(folder / f"{study}-rounds.csv", header, "table of an experiment's rounds")
    for figure in figures:
        require_free_for_picture(folder / f"{figure}.png")


def write_report(folder: Path, studies: Sequence[Study], arguments: str) -> None:
    """`arguments` are those that the command was given."""
    sections = [f"{_opening(arguments)}. {_CAVEAT}\n"]
    for study in studies:
        require_replaceable(folder, study.name, (chart.file for chart in study.charts))
        write_atomically(folder / f"{study.name}-rounds.csv", as_csv(_rounds(study)).encode())
        sections += [_section(study, for_markdown), *["### Figures\n"] * bool(study.charts)]
        for chart in study.charts:
            write_atomically(folder / f"{chart.file}.png", draw(chart))
            sections.append(f"![{for_markdown(chart.title)}]({chart.file}.png)\n")
    write_atomically(folder / "report.md", "\n".join(sections).encode())


def _opening(arguments: str) -> str:
    """A backtick would end the code early, so arguments that hold one follow it as text."""
    if "`" in arguments:
        return f"{_OPENING}` {for_markdown(arguments)}"
    return f"{_OPENING} {one_line(arguments)}`"


def _rounds(study: Study) -> Iterator[Sequence[object]]:
    yield _COLUMNS
    for sample in study.samples:
        played = sample.played
        columns = (played.won.astype(int).tolist(), played.scores.tolist(), played.turns.tolist())
        for seed, *row in zip(sample.seeds, *columns, strict=True):
            yield sample.condition, sample.agent, played.bot, seed, sample.number, *row
