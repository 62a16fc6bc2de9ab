"""From a mode's tables of features to where each one goes in a state or in a vector."""

import math
from collections.abc import Callable, Mapping, Sequence

from ai.records import Row, Table, new_table

Groups = Mapping[str, Sequence[str]]  # Each with its labels. A lone feature has the empty label.


def place_values(radices: Mapping[str, int]) -> dict[str, int]:
    """What a 1 in each digit adds to a number in mixed radix."""
    sizes = list(radices.values())
    return {name: math.prod(sizes[number + 1 :]) for number, name in enumerate(radices)}


def offsets(groups: Groups) -> dict[str, int]:
    """Where each group starts in the vector."""
    sizes = [len(labels) for labels in groups.values()]
    return {name: sum(sizes[:number]) for number, name in enumerate(groups)}


def feature_names(groups: Groups) -> tuple[str, ...]:
    return tuple(
        f"{group}.{label}" if label else group
        for group, labels in groups.items()
        for label in labels
    )


def table_of(kind: Callable[..., Row], fields: Mapping[str, int]) -> Table[Row]:
    """A table of one record, through which a kernel reads these numbers by name."""
    table = new_table(kind, 1)
    for name, value in fields.items():
        table[name][0] = value
    return table
