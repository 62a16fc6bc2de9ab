"""A model is outdated by every key that shapes it, and by no other."""

from functools import reduce
from operator import getitem

import pytest
import yaml
from pydantic import ValidationError

from game.modes import MODES, TYPED_NAMES
from tests.faults.process import SAMPLES

each_mode = pytest.mark.parametrize("mode", TYPED_NAMES)
COSMETIC = {"version", "name", "rival_name", "about", "look", "verb"}
ONLY_IN_PLAY = {"online", "difficulties", "tap_decay", "weapon", "weapon_bonus"}


def written(mode):
    return yaml.load((SAMPLES / f"scenario-1-{mode}.yaml").read_bytes(), yaml.BaseLoader)


def spelled_out(mode):
    scenario = MODES[mode].scenario_schema.model_validate(written(mode))
    return scenario.model_dump(mode="json", by_alias=True)


def fingerprints(mode, tree):
    return MODES[mode].fingerprints(MODES[mode].scenario_schema.model_validate(tree))


def leaves(tree, above=()):
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        if isinstance(value, dict | list):
            yield from leaves(value, (*above, key))
        else:
            yield (*above, key), value


def other_values(value, words):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int | float):
        return [value + 1, value - 1, value * 0.9] if value else [1]
    return [word for word in words if word != value]


@each_mode
def test_the_fingerprints_of_version_0_1_are_still_looked_for(mode):
    (sample,) = SAMPLES.glob(f"{mode}-*.npz")
    assert sample.stem.removeprefix(f"{mode}-") in fingerprints(mode, written(mode))


@each_mode
def test_spelling_out_the_defaults_changes_no_fingerprint(mode):
    assert fingerprints(mode, spelled_out(mode)) == fingerprints(mode, written(mode))


@each_mode
def test_a_key_changes_the_fingerprint_if_and_only_if_it_shapes_the_model(mode):
    tree, wrong, tried = spelled_out(mode), [], 0
    usual = fingerprints(mode, tree)
    words = [*tree["statuses"], "ranged", "melee", "close", "cross", "square", "boss", "target"]
    words += ["foe", "around", "self", "friend", "mire", tree.get("map", "").replace("O", ".")]
    for (*above, key), value in list(leaves(tree)):
        parent = reduce(getitem, above, tree)
        for parent[key] in other_values(value, words):
            try:
                changed = fingerprints(mode, tree)
            except ValidationError:
                continue
            shapes_it, tried = not {*above, key} & (COSMETIC | ONLY_IN_PLAY), tried + 1
            if set(changed) & set(usual) if shapes_it else changed[0] != usual[0]:
                wrong.append((*above, key))
            break
        parent[key] = value
    assert (wrong, tried > 100) == ([], True)


def test_a_model_of_version_0_1_is_found_whatever_the_tap_decay():
    tree = written("boss")
    tree["learning"]["tap_decay"] = "0.5"
    changed, usual = fingerprints("boss", tree), fingerprints("boss", written("boss"))
    assert changed[0] == usual[0] and set(usual) <= set(changed)


@pytest.mark.parametrize("name", ["name", "online", "look"])
def test_an_ability_counts_even_if_it_is_named_like_an_ignored_key(name):
    def with_dash(steps):
        tree = written("boss")
        tree["abilities"][name] = {"aim": "self", "dash": steps}
        return fingerprints("boss", tree)[0]

    assert with_dash(1) != with_dash(2)
