"""Measures every figure of docs/performance.md: `python -m tests.benchmarks [NAME ...]`."""

import argparse
import importlib
import os
import platform
import tempfile

BENCHMARKS = (
    "machine",
    "solver",
    "sweeping",
    "building",
    "expedition",
    "scaling",
    "deciding",
    "waiting",
    "environments",
    "window",
    "browser",
    "refusing",
)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    names = parser.parse_args().names or BENCHMARKS
    if unknown := set(names) - set(BENCHMARKS):
        parser.error(f"no benchmark is called {min(unknown)!r}")
    with tempfile.TemporaryDirectory() as home:
        os.environ.setdefault("ADAPTIVE_ARENA_HOME", home)
        os.environ.update(OPENBLAS_NUM_THREADS="1", NUMBA_NUM_THREADS="1")
        print(f"{os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}\n")
        print("| What | Measured |\n|---|---|")
        for name in names:
            for row in importlib.import_module(f"tests.benchmarks.{name}").rows():
                print(row.markdown(), flush=True)


if __name__ == "__main__":
    main()
