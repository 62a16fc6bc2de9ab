"""The meaning of `--set KEY=VALUE`: a change to a scenario that needs no new model."""

from collections.abc import Mapping
from typing import Any

from game.storage.errors import InputError, unknown
from game.storage.schema import MisfitError, nested
from game.storage.yaml_text import normal_name


def settable(scenario: Any) -> dict[str, str]:
    """Each key that may be set, with its section: those under `online`, and any `tap_decay`."""
    sections = dict.fromkeys(type(scenario.online).model_fields, "online")
    if "tap_decay" in type(scenario.learning).model_fields:
        sections["tap_decay"] = "learning"
    return sections


def with_default_settings(scenario: Any) -> Any:
    """For a build. The fingerprint leaves out all that may be set, so no model may depend on it."""
    for key, name in settable(scenario).items():
        section = getattr(scenario, name)
        default = section.model_copy(update={key: getattr(type(section)(), key)})
        scenario = scenario.model_copy(update={name: default})
    return scenario


def setting_key(typed: str) -> str:
    """It may be typed with its section, as in `online.epsilon`."""
    return normal_name(typed).rpartition(".")[2]


def overridden(scenario: Any, overrides: Mapping[str, str]) -> Any:
    sections = settable(scenario)
    for typed, text in overrides.items():
        key = setting_key(typed)
        if key not in sections:
            raise InputError(f"--set: {unknown('key', key, sections)}")
        section = getattr(scenario, sections[key])
        try:
            changed = nested((), type(section), section.model_dump() | {key: text})
        except MisfitError as misfit:
            raise InputError(f"--set {key}: {misfit}") from None
        scenario = scenario.model_copy(update={sections[key]: changed})
    return scenario
