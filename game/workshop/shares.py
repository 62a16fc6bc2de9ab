"""Shares that sum to 1, of which the user sets some."""

from collections.abc import Mapping


def rebalanced(shares: Mapping[str, float], given: Mapping[str, float]) -> dict[str, float]:
    """The others fill the rest: in proportion, or evenly if they are all 0."""
    others = {name: share for name, share in shares.items() if name not in given}
    total, rest = sum(others.values()), max(0.0, 1 - sum(given.values()))
    if total < 1e-9:
        others, total = dict.fromkeys(others, 1.0), len(others)
    return {name: given[name] if name in given else rest * others[name] / total for name in shares}
