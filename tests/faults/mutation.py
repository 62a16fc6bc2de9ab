"""Seeded damage for the fuzz tests: to bytes, to a tree of JSON or YAML values, and to arrays."""

import copy
import os
import random
import traceback
from collections import defaultdict

import numpy as np
import pytest
import yaml

# How many times the usual number of cases to run, and from which seed.
EFFORT = int(os.environ.get("FUZZ_EFFORT", "1"))
SEED = os.environ.get("FUZZ_SEED", "0")

NUMBERS = [0, 0, 1, 1, 2, 3, 10, 20, 100, 1000, 10**6, 10**9, -1, 0.5, 0.999, 1e-300]
ODDITIES = [
    *(None, True, "", " ", "x" * 3000, "\0", "\u200b", "\ud800", "{0}%s", [], {}, [[]], {"": {}}),
    *(10**14, -(10**14), 10**400, 1e308, float("nan"), float("inf")),
]
SPLINTERS = [
    b"",
    b"\0",
    b"\xff",
    b"9",
    b"-",
    b"\n",
    b"\t",
    b"\\U99999999",
    *(bytes([c]) for c in b'"[]{},:&*#!%'),
]


def fuzz(trial, usual):
    """Run the trial on many seeded cases, and fail with the first case of each kind of fault."""
    faults = {}
    for number in range(usual * EFFORT):
        try:
            trial(random.Random(f"{SEED} {number}"))
        except Exception as error:
            places = "".join(traceback.format_tb(error.__traceback__)[-2:])
            faults.setdefault(places, f"Case {number} of seed {SEED}:\n{places}{error!r:.900}")
    if faults:
        pytest.fail("\n\n".join(faults.values()), pytrace=False)


def mangle(chance, content):
    """Cut it short, or replace a few bytes, most often near an end, where the headers are."""
    edge = chance.randrange(min(200, len(content)))
    at = chance.choice([edge, len(content) - edge, *chance.sample(range(len(content)), 2)])
    if chance.random() < 0.1:
        return content[:at]
    junk = chance.choice([chance.choice(SPLINTERS), chance.randbytes(chance.randint(1, 4))])
    return content[:at] + junk + content[at + chance.choice([0, len(junk), 1, 30]) :]


def mutate(chance, tree, changes=1):
    """A copy in which some fields have changed. Each kind of field is as likely as any other."""
    tree = copy.deepcopy(tree)
    for _ in range(changes):
        kinds = defaultdict(list)
        _collect(tree, (), kinds)
        if not kinds:
            break
        parent, key = chance.choice(chance.choice(list(kinds.values())))
        texts = [p[k] for slots in kinds.values() for p, k in slots[:3] if isinstance(p[k], str)]
        _change(chance, parent, key, texts or ["x"])
    return tree


def mutate_arrays(chance, arrays):
    name = chance.choice(sorted(arrays))
    array = arrays[name].copy()
    match chance.randrange(6) if array.dtype.kind != "U" else chance.randrange(2):
        case 0:
            return {key: each for key, each in arrays.items() if key != name}
        case 1:
            array = chance.choice([array.ravel()[:0], array.ravel()[1:], array[None], array.T])
        case 2:
            with np.errstate(all="ignore"):
                array = array.astype(
                    chance.choice(["f2", ">f8", "i1", ">i8", "u8", "?", "U3", "c16"])
                )
        case _:
            number = chance.choice([*NUMBERS, 2**62, -(2**62), 1e308, np.nan])
            where = chance.choice([slice(None), chance.randrange(array.size)])
            with np.errstate(all="ignore"):
                array.flat[where] = np.array(number).astype(array.dtype)
    return arrays | {name: array}


def _collect(parent, kind, kinds):
    for key in parent if isinstance(parent, dict) else range(len(parent)):
        own = (*kind, key if isinstance(key, str) else 0)
        kinds[own].append((parent, key))
        if isinstance(parent[key], dict | list):
            _collect(parent[key], own, kinds)


def _change(chance, parent, key, texts):
    old, roll = parent[key], chance.random()
    if roll < 0.12:
        del parent[key]
    elif roll < 0.2 and isinstance(parent, list):
        parent.insert(key, copy.deepcopy(old))
    elif roll < 0.2:
        parent[chance.choice(texts)] = parent.pop(key) if roll < 0.16 else copy.deepcopy(old)
    elif roll < 0.4:
        parent[key] = copy.deepcopy(chance.choice(ODDITIES))
    elif isinstance(old, bool):
        parent[key] = not old
    elif isinstance(old, dict | list):
        parent[key] = type(old)()
    elif isinstance(old, str) and not old[:1].isdigit():
        parent[key] = chance.choice(texts)
    else:
        parent[key] = chance.choice(NUMBERS)


def spoiled(chance, content, load, dump):
    if chance.random() < 0.25:
        return mangle(chance, content)
    return dump(mutate(chance, load(content), chance.choice([1, 1, 2]))).encode()


def spoiled_yaml(chance, content):
    return spoiled(
        chance,
        content,
        lambda content: yaml.load(content, yaml.BaseLoader),
        lambda tree: yaml.safe_dump(tree, sort_keys=False),
    )
