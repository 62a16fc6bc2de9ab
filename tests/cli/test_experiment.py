import csv
import importlib.util
import re
import sys

import pytest

from game.duel.counters import learning
from game.lab import equilibrium, implant_results, loops


@pytest.fixture
def short_searches(monkeypatch):
    """Every step of each search still runs, but only once or twice."""
    for module, name, value in (
        (implant_results, "_EFFORTS", (0.1,)),
        (loops, "_GENERATIONS", 1),
        (loops, "_DUELS", 2),
        (equilibrium, "_SWEEPS", 1),
        (equilibrium, "_FINAL_ROUNDS", 5),
        (learning, "_APPETITES", (1.0,)),
    ):
        monkeypatch.setattr(module, name, value)


@pytest.mark.parametrize(("absent", "command"), [("", "-m pip install"), ("pip", "uv pip install")])
def test_without_the_lab_extra_it_says_how_to_add_it_here(cli, monkeypatch, absent, command):
    importlib.import_module("game.cli.experiment")
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: name not in ("scipy", absent))
    result = cli("experiment")
    assert result.code == 2 and result.err.endswith(" scipy\n")
    assert command in result.err and sys.executable in result.err


def test_it_writes_a_report_whose_rounds_can_be_replayed_by_watch(cli, tmp_path, short_searches):
    studies = cli("experiment", "--rounds", 2, "--out", tmp_path, "--json").json()["studies"]
    assert [study["name"] for study in studies] == ["implant", "cdms"]
    report = (tmp_path / "report.md").read_text("utf-8")
    assert all(table["title"] in report for study in studies for table in study["tables"])
    pictures = re.findall(r"\]\((.+\.png)\)", report)
    assert {(tmp_path / name).read_bytes()[:4] for name in pictures} == {b"\x89PNG"}

    with (tmp_path / "implant-rounds.csv").open(newline="") as file:
        row = next(csv.DictReader(file))
    flags = ("--agent", row["agent"], "--bot", row["bot"], "--seed", row["seed"], "--json")
    played = cli("watch", "boss", *flags).json()["series"][0]["rounds"][0]
    assert (played["score"], played["turns"]) == (float(row["score"]), int(row["turns"]))
