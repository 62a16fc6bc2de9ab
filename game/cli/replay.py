"""`replay`: a recorded match, in the window, as text or JSON, or as an animation."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from game.cli.console import TERMINAL, say
from game.cli.window import show_or_say
from game.core.jobs.progress import Progress
from game.core.records.fight import AnyRecord
from game.core.records.replay import EXPEDITION, Replay, read_replay
from game.core.session import round_json
from game.modes import MODES
from game.storage.errors import InputError


@dataclass(frozen=True)
class Options:
    file: Path
    headless: bool
    json: bool
    trace: bool
    export: Path | None
    round: int | None


def run(options: Options) -> None:
    if options.round and not options.export:
        raise InputError("--round goes with --export FILE.gif")
    replay = read_replay(options.file, MODES)
    if options.export:
        _export(replay, options.file, options.round, options.export)
        if not (options.json or options.headless or options.trace):
            return
    if options.json and EXPEDITION in replay.summary:
        print(json.dumps({"mode": EXPEDITION, "series": [replay.summary[EXPEDITION]]}))
    elif options.json:
        first, rounds = replay.rounds[0], [_round_json(r, options.trace) for r in replay.rounds]
        series = {"seed": replay.seed, "rounds": rounds, **replay.summary}
        mode = MODES[first.mode].typed_as
        print(json.dumps({"mode": mode, "agent": first.agent, "series": [series]}))
    elif options.headless or options.trace or not _show(replay):
        for record in replay.rounds:
            _narrate(record, replay.seed, options.trace or len(replay.rounds) == 1)


def _show(replay: Replay) -> bool:
    from game.ui.scenes.replay import ReplayScene

    return show_or_say(lambda stack: stack.push(ReplayScene(stack, replay)), "replay")


def _round_numbers(replay: Replay) -> list[int]:
    """Their own, since a recording may begin in mid-run; or their places, if those repeat."""
    own = [record.round for record in replay.rounds]
    return own if len(set(own)) == len(own) else list(range(1, len(own) + 1))


def _export(replay: Replay, source: Path, number: int | None, path: Path) -> None:
    from game.ui.export.animation import export

    numbers = _round_numbers(replay)
    number, last = number or max(numbers), max(numbers)
    if number in numbers:
        index = numbers.index(number)
    elif number < min(numbers) and number <= len(numbers):  # It began later, so this is a place.
        index = number - 1
    else:
        raise InputError(f"{source}: has no round {number}; its last is {last}")
    if path.suffix.lower() != ".gif":
        raise InputError(f"{path}: an animation is a GIF, so its name must end in .gif")

    def work(progress: Progress) -> None:
        progress.stage, progress.total = "Drawing", 1000
        for share in steps:
            progress.advance(round(share * progress.total) - progress.done)

    steps = export(replay.rounds[index], path)
    TERMINAL.run(work)
    which = f" It shows round {numbers[index]} of {last}; --round N picks another."
    say(f"Saved {path}, {path.stat().st_size / 1e6:.1f} MB.{which if numbers[1:] else ''}")


def _round_json(record: AnyRecord, trace: bool) -> dict[str, Any]:
    traced = record.trace if trace else []
    result = round_json(record.bot, record.won, record.score, len(record.turns), traced)
    return result if record.over else result | {"unfinished": True}


def _narrate(record: AnyRecord, seed: int, every_turn: bool) -> None:
    print(f"== {record.stage.title}: seed {seed}, round {record.round}, {record.bot} ==")
    for before, turn in zip(record.frames, record.turns if every_turn else (), strict=False):
        print(*MODES[record.mode].narrate(record.stage, before, turn), sep="\n")
    outcome = f"{'won' if record.won else 'did not win'}, score {record.score:+.1f}"
    print(f"{record.agent}: {outcome if record.over else 'unfinished'}, {len(record.turns)} turns")
