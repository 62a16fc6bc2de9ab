from importlib import import_module

import pytest


# `solver` is left out, since it needs QuantEcon.
@pytest.mark.parametrize(
    "name",
    [
        "sweeping",
        "building",
        "expedition",
        "scaling",
        "deciding",
        "environments",
        "window",
        "refusing",
    ],
)
def test_a_benchmark_still_finds_the_code_that_it_measures(name):
    assert callable(import_module(f"tests.benchmarks.{name}").rows)
