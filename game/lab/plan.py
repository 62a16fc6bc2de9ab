"""What a mode gives the lab: its study, as a list of parts that add their findings in turn."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from game.lab.bench import Bench, NotApplicableError


@dataclass(frozen=True)
class Plan:
    name: str
    title: str
    parts: Mapping[str, Callable[[Bench[Any, Any]], None]]
    figures: Sequence[str]  # The files of its charts, so that they can be checked before the work.

    def run(self, bench: Bench[Any, Any]) -> None:
        for fault in bench.roster.faults:
            bench.warn(f"One of the scenario's bots is left out: {fault}")
        bench.progress.total = len(self.parts)
        for name, part in self.parts.items():
            bench.progress.stage = name
            try:
                part(bench)
            except NotApplicableError as reason:
                bench.study.note(f'The part "{name}" is skipped: {reason}.')
            bench.progress.advance(1)
