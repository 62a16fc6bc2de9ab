"""What the agents' `memory` and `recall` share: a version, and strict reading of JSON values."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from .arrays import Floats
from .checks import LARGEST, checked_real

MEMORY_VERSION = 1


def read_fields(name: str, stored: Any, keys: Collection[str]) -> Mapping[str, Any]:
    if not isinstance(stored, Mapping) or set(stored) != set(keys):
        raise ValueError(f"{name} must be a mapping with the keys {', '.join(map(str, keys))}")
    return stored


def read_memory(stored: Any, *keys: str) -> Mapping[str, Any]:
    if isinstance(stored, Mapping) and stored.get("version", MEMORY_VERSION) != MEMORY_VERSION:
        raise ValueError(f"the memory must be of version {MEMORY_VERSION}, not {stored['version']}")
    return read_fields("the memory", stored, ("version", *keys))


def read_numbers(name: str, stored: Any, count: int, least: float = -LARGEST) -> Floats:
    if not isinstance(stored, list) or len(stored) != count:
        raise ValueError(f"{name} must be a list of {count} numbers")
    return np.array([checked_real(name, number, least) for number in stored])
