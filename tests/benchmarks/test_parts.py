from importlib import import_module

import pytest

from tests.benchmarks.__main__ import BENCHMARKS


# `solver` is left out, since it needs QuantEcon.
@pytest.mark.parametrize("name", [name for name in BENCHMARKS if name != "solver"])
def test_a_benchmark_still_finds_the_code_that_it_measures(name):
    assert callable(import_module(f"tests.benchmarks.{name}").rows)
