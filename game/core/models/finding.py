"""Finding the model that fits a scenario, and building one."""

import os
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from game.core.agent import ModelPart, ModelT
from game.core.host import Host
from game.core.jobs.parallel import ALL_CORES
from game.core.jobs.progress import Progress
from game.core.mode import Mode
from game.core.models.building import BuildReport, ScenarioT
from game.storage.atomic import require_writable
from game.storage.errors import InputError
from game.storage.folders import shipped, user_folder
from game.storage.model_file import Arrays, file_name, read_model, require_replaceable, write_model


def model_for(
    mode: Mode[ScenarioT, ModelT, Any, Any],
    scenario: ScenarioT,
    host: Host,
    folder: Path | None,
    needs: Iterable[ModelPart[ScenarioT, ModelT]] = (),
) -> ModelT:
    """The stored model, with these parts. Whatever is missing is built and stored first."""
    if (model := find_model(mode, scenario, folder)) is None:
        host.log(f"No {mode.name} model fits this scenario and these rules, so one is being built.")
        host.log(host.run(partial(build_model, mode, scenario)).summary)
        model = find_model(mode, scenario)
    assert model is not None
    for part in needs:
        if not part.is_in(model):
            model = _with_stored_part(mode, scenario, model, part, host, folder)
    return model


def with_parts(
    scenario: ScenarioT,
    model: ModelT,
    needs: Iterable[ModelPart[ScenarioT, ModelT]],
    seed: int,
    progress: Progress,
) -> ModelT:
    """For a model in memory: the parts that it lacks are built from this seed, and not stored."""
    for part in needs:
        if not part.is_in(model):
            model = part.add(scenario, model, part.build(scenario, seed, ALL_CORES, progress))
    return model


def find_model(
    mode: Mode[ScenarioT, ModelT, Any, Any], scenario: ScenarioT, first_folder: Path | None = None
) -> ModelT | None:
    """Looks in the given folder, then the user's, then among those shipped."""

    def advice(folder: Path) -> str:
        return (
            f"Delete it, or replace it with `build_model {mode.typed_as} --out {folder}` and "
            "the same --scenario, if any."
        )

    unpack = partial(mode.unpack_model, scenario)
    return find_stored(mode.name, mode.fingerprints(scenario), first_folder, unpack, advice)


def find_stored(
    mode: str,
    fingerprints: Sequence[str],
    first_folder: Path | None,
    unpack: Callable[[Arrays], ModelT],
    advice: Callable[[Path], str],
) -> ModelT | None:
    if first_folder and not first_folder.is_dir():
        raise InputError(f"--models {first_folder}: no such folder")
    for folder in filter(None, (first_folder, user_folder("models"), shipped("data", "models"))):
        for fingerprint in fingerprints:
            if os.access(path := folder / file_name(mode, fingerprint), os.F_OK):
                return read_model(path, mode, fingerprint, unpack, advice(folder))
    return None


def _with_stored_part(
    mode: Mode[ScenarioT, ModelT, Any, Any],
    scenario: ScenarioT,
    model: ModelT,
    part: ModelPart[ScenarioT, ModelT],
    host: Host,
    folder: Path | None,
) -> ModelT:
    fingerprint = f"{mode.fingerprints(scenario)[0]}-{part.name}"

    def add(arrays: Arrays) -> ModelT:
        if not part.is_in(whole := part.add(scenario, model, arrays)):
            raise ValueError(f"it has no {part.about}")
        return whole

    found = find_stored(
        mode.name, [fingerprint], folder, add, lambda _: "Delete it to build it again."
    )
    if found is not None:
        return found
    host.log(f"The {mode.name} model has no {part.about}, so one is being built.")
    require_writable(own := user_folder("models"))
    arrays = host.run(partial(part.build, scenario, 0, ALL_CORES))
    host.log(f"{mode.name}: {write_model(own, mode.name, fingerprint, arrays, {'seed': 0})}")
    return add(arrays)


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
    return BuildReport.of(
        mode.typed_as, path, built.trained, seconds, built.win_rate, built.network_steps
    )
