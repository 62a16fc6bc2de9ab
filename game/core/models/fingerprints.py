"""Fingerprints: digests of the parts of a scenario that shape a model, by which models are found.

Only what differs from the defaults is covered, so a new optional key outdates no model. A changed
default therefore calls for a new RULES_VERSION.
"""

import hashlib
import json
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from typing import Any

from pydantic import BaseModel

ReleasedKeys = Mapping[str, str]  # By the name of each section's class: its keys, in order.


def fingerprint(tree: Any) -> str:
    return hashlib.sha256(json.dumps(tree).encode()).hexdigest()[:12]


def mechanics(scenario: Any, ignored: Collection[str]) -> Any:
    """What differs from the defaults, without any key that is `ignored`, as JSON values."""
    return _dump(scenario, lambda section: _changed_keys(section, ignored))


def as_released(scenario: Any, ignored: Collection[str], released: ReleasedKeys) -> Any | None:
    """What version 0.1 took the digest of: every key that it had, defaults included.

    None if the scenario uses a later key, since no model of that version can fit it.
    """

    def released_keys(section: BaseModel) -> list[str]:
        return released.get(type(section).__name__, "").split()

    def changed_and_released(section: BaseModel) -> list[str]:
        return [key for key in _changed_keys(section, ignored) if key in released_keys(section)]

    if _dump(scenario, changed_and_released) != mechanics(scenario, ignored):
        return None
    return _dump(scenario, released_keys)


def _changed_keys(section: BaseModel, ignored: Collection[str]) -> list[str]:
    def is_changed(key: str) -> bool:
        value = getattr(section, key)
        if isinstance(value, BaseModel):
            return bool(_changed_keys(value, ignored))
        return bool(value != _default(type(section), key))

    return [k for k in sorted(type(section).model_fields) if k not in ignored and is_changed(k)]


@cache
def _default(kind: type[BaseModel], key: str) -> Any:
    return kind.model_fields[key].get_default(call_default_factory=True)


def _dump(value: Any, keys: Callable[[BaseModel], Iterable[str]]) -> Any:
    if isinstance(value, BaseModel):
        return {key: _dump(getattr(value, key), keys) for key in keys(value)}
    if isinstance(value, dict):
        return {name: _dump(entry, keys) for name, entry in value.items()}
    return [_dump(entry, keys) for entry in value] if isinstance(value, list) else value
