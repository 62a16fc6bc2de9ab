"""Writes studies out: as Markdown, which reads well on a console too, and as CSV and JSON."""

import csv
import io
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from game.lab.charts import draw
from game.lab.findings import Study, Table
from game.storage.atomic import write_atomically

_CAVEAT = (
    "Neither paper publishes its game. These rules are ours, and were designed so that the "
    "player's style matters. The players are bots; no people took part."
)


def markdown(study: Study) -> str:
    rows = [[t.name, t.goal, t.measured, "yes" if t.met else "NO"] for t in study.targets]
    targets = Table("Targets", "", ["target", "goal", "measured", "met"], rows)
    tables = [targets, *study.tables] if rows else study.tables
    return "\n\n".join([f"## {study.title}", *map(_table, tables)]) + "\n"


def _table(table: Table) -> str:
    cells = [[_as_text(cell) for cell in row] for row in (table.columns, *table.rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    lines = ["| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in cells]
    return "\n\n".join(filter(None, [f"### {table.title}", table.note, "\n".join(lines)]))


def _as_text(cell: str) -> str:
    """A name from a user's file must not become markup."""
    return " ".join(cell.split()).replace("|", "\\|").replace("<", "\\<").replace("\\< ", "< ")


def as_json(study: Study) -> dict[str, Any]:
    return {
        "name": study.name,
        "targets": [asdict(target) for target in study.targets],
        "tables": [asdict(table) for table in study.tables],
    }


def write_report(folder: Path, studies: Sequence[Study], command: str) -> None:
    sections = [f"# Results\n\nMade by `{command}`. {_CAVEAT}\n"]
    for study in studies:
        write_atomically(folder / f"{study.name}-rounds.csv", _rounds(study).encode())
        pictures = []
        for chart in study.charts:
            write_atomically(folder / f"{chart.file}.png", draw(chart))
            pictures.append(f"![{chart.title}]({chart.file}.png)\n")
        sections += [markdown(study), "### Figures\n", *pictures]
    write_atomically(folder / "report.md", "\n".join(sections).encode())


def _inert(name: str) -> str:
    """A spreadsheet must not take the name of a user's file for a formula."""
    return f"'{name}" if name.startswith(("=", "+", "-", "@", "\t", "\r")) else name


def _rounds(study: Study) -> str:
    text = io.StringIO()
    sheet = csv.writer(text)
    sheet.writerow(["condition", "agent", "bot", "seed", "round", "won", "score", "turns"])
    for sample in study.samples:
        played = sample.played
        names = [_inert(name) for name in (sample.condition, sample.agent, played.bot)]
        columns = (played.won.astype(int).tolist(), played.scores.tolist(), played.turns.tolist())
        sheet.writerows(
            (*names, seed, sample.number, *row)
            for seed, *row in zip(sample.seeds, *columns, strict=True)
        )
    return text.getvalue()
