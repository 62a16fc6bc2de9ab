"""Random numbers that are a pure function of a seed and a counter.

Python, numpy and numba agree on every bit, since no product leaves the int64 range. An episode
that owns its seed therefore plays the same alone or in any batch, interpreted or compiled.
"""

import hashlib
from typing import Any

import numpy as np

from .arrays import Flags, Floats, Ints
from .compiling import jitable

_LOW_BITS = 0xFFFFFFFF


@jitable
def _scramble(bits: Any) -> Any:
    bits = ((bits ^ (bits >> 16)) * 0x21F0AAAD) & _LOW_BITS
    bits = ((bits ^ (bits >> 15)) * 0x735A2D97) & _LOW_BITS
    return bits ^ (bits >> 15)


@jitable
def uniform(seed: Any, draw: Any) -> Any:
    """Number `draw` of the stream `seed`, in [0, 1). Takes integers or int64 arrays."""
    position = (seed + (draw & _LOW_BITS) * 0x3779B9B1) & _LOW_BITS
    return _scramble(_scramble(position) ^ (seed >> 32)) / (_LOW_BITS + 1.0)


def uniforms(seeds: Ints, draw: int | Ints) -> Floats:
    """`uniform` for a batch, with one draw for all or one each."""
    return uniform(seeds, draw)


def pick(weights: Floats | Flags, draws: Floats) -> Ints:
    """For each row, an index drawn by weight, given a uniform number."""
    totals = weights.cumsum(axis=1)
    return (totals > (draws * totals[:, -1])[:, None]).argmax(axis=1)


def derive_seed(*labels: int | str) -> int:
    """A 62-bit seed for one purpose, unrelated to the seed of any other labels."""
    digest = hashlib.blake2b("/".join(map(str, labels)).encode(), digest_size=8).digest()
    return int.from_bytes(digest, "little") >> 2


def derive_seeds(count: int, *labels: int | str) -> Ints:
    """`count` seeds for one purpose, such as a batch of games."""
    return np.array([derive_seed(*labels, index) for index in range(count)], dtype=np.int64)


def branch(seeds: Ints, label: str) -> Ints:
    """For each seed, the seed of a separate stream."""
    return seeds ^ np.int64(derive_seed(label))  # Where numpy's integers have 32 bits, it widens.
