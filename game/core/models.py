"""Finding the model that fits a scenario, and building one."""

import os
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from game.core.mode import Mode
from game.core.progress import ALL_CORES, Progress
from game.storage.atomic import require_writable
from game.storage.errors import InputError
from game.storage.folders import shipped, user_folder
from game.storage.model_file import file_name, read_model, require_replaceable, write_model


@dataclass(frozen=True)
class BuildReport:
    mode: str
    path: str
    steps: int
    states: int  # In the largest of its MDPs.
    backups: int
    seconds: float
    win_rate: float


def find_model(mode: Mode, scenario: Any, first_folder: Path | None = None) -> Any | None:
    """Looks in the given folder, then the user's, then among those shipped."""
    if first_folder and not first_folder.is_dir():
        raise InputError(f"--models {first_folder}: no such folder")
    fingerprint = mode.fingerprint(scenario)
    for folder in (first_folder, user_folder("models"), shipped("data", "models")):
        if folder and os.access(path := folder / file_name(mode.name, fingerprint), os.F_OK):
            advice = (
                f"Delete it, or replace it with `build_model {mode.name} --out {folder}` and the "
                "same --scenario, if any."
            )
            unpack = partial(mode.unpack_model, scenario)
            return read_model(path, mode.name, fingerprint, unpack, advice)
    return None


def build_model(
    mode: Mode,
    scenario: Any,
    progress: Progress,
    folder: Path | None = None,
    seed: int = 0,
    jobs: int | None = None,
) -> BuildReport:
    folder = folder or user_folder("models")
    require_writable(folder)
    require_replaceable(folder / file_name(mode.name, mode.fingerprint(scenario)))
    started = time.perf_counter()
    built = mode.build(scenario, seed, jobs or ALL_CORES, progress)
    about = {"seed": seed, "steps": [each.steps for each in built.trained]}
    path = write_model(folder, mode.name, mode.fingerprint(scenario), built.arrays, about)
    return BuildReport(
        mode.name,
        str(path),
        sum(each.steps for each in built.trained),
        max(each.states for each in built.trained),
        sum(each.backups for each in built.trained),
        round(time.perf_counter() - started, 2),
        round(built.win_rate, 4),
    )
