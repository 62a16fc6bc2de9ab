import pytest

from game.storage.errors import unknown

KEYS = ["name", "map", "every", "slash", "health", "damage", "cooldown", "turn_limit", "Ann"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("slsh", "slash"),
        ("helth", "health"),
        ("damge", "damage"),
        ("cooldwn", "cooldown"),
        ("coldwon", "cooldown"),
        ("mpa", "map"),
        ("nmae", "name"),
        ("maps", "map"),
        ("turnlimit", "turn_limit"),
        ("ANN", "Ann"),
        ("\uff4d\uff41\uff50", "map"),
    ],
)
def test_a_slip_of_the_fingers_gets_a_suggestion(typed, meant):
    assert unknown("key", typed, KEYS) == f"unknown key {typed!r}; did you mean {meant!r}?"


@pytest.mark.parametrize("typed", ["damage", "range", "energy", "mana", "time", "hp", ""])
def test_another_word_gets_the_valid_names(typed):
    assert unknown("key", typed, KEYS[:3]).endswith("; choose from: name, map, every")
