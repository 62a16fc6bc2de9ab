"""Finding the model that fits a scenario, and building one."""

import os
import time
from functools import partial
from pathlib import Path
from typing import Any

from game.core.agent import ModelT
from game.core.building import BuildReport, ScenarioT
from game.core.host import Host
from game.core.mode import Mode
from game.core.progress import ALL_CORES, Progress
from game.storage.atomic import require_writable
from game.storage.errors import InputError
from game.storage.folders import shipped, user_folder
from game.storage.model_file import file_name, read_model, require_replaceable, write_model


def model_for(
    mode: Mode[ScenarioT, ModelT, Any, Any], scenario: ScenarioT, host: Host, folder: Path | None
) -> ModelT:
    """The stored model, which is built first if there is none."""
    if (model := find_model(mode, scenario, folder)) is None:
        host.log(f"No {mode.name} model fits this scenario and these rules, so one is being built.")
        host.log(host.run(partial(build_model, mode, scenario)).summary)
        model = find_model(mode, scenario)
    assert model is not None
    return model


def find_model(
    mode: Mode[ScenarioT, ModelT, Any, Any], scenario: ScenarioT, first_folder: Path | None = None
) -> ModelT | None:
    """Looks in the given folder, then the user's, then among those shipped."""
    if first_folder and not first_folder.is_dir():
        raise InputError(f"--models {first_folder}: no such folder")
    fingerprints = mode.fingerprints(scenario)
    for folder in filter(None, (first_folder, user_folder("models"), shipped("data", "models"))):
        for fingerprint in fingerprints:
            if os.access(path := folder / file_name(mode.name, fingerprint), os.F_OK):
                advice = (
                    f"Delete it, or replace it with `build_model {mode.name} --out {folder}` and "
                    "the same --scenario, if any."
                )
                unpack = partial(mode.unpack_model, scenario)
                return read_model(path, mode.name, fingerprint, unpack, advice)
    return None


def build_model(
    mode: Mode[ScenarioT, Any, Any, Any],
    scenario: ScenarioT,
    progress: Progress,
    folder: Path | None = None,
    seed: int = 0,
    jobs: int | None = None,
) -> BuildReport:
    folder, fingerprint = folder or user_folder("models"), mode.fingerprints(scenario)[0]
    require_writable(folder)
    require_replaceable(folder / file_name(mode.name, fingerprint))
    started = time.perf_counter()
    built = mode.build(scenario, seed, jobs or ALL_CORES, progress)
    about = {"seed": seed, "steps": [each.steps for each in built.trained]}
    path = write_model(folder, mode.name, fingerprint, built.arrays, about)
    seconds = time.perf_counter() - started
    return BuildReport.of(mode.name, path, built.trained, seconds, built.win_rate)
