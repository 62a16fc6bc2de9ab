import json
import re
from pathlib import Path

import numpy as np
import pytest

from game.core.jobs.progress import CancelledError, Progress
from game.core.models.finding import build_model
from game.modes import MODES, TYPED_NAMES
from game.storage.folders import shipped


@pytest.fixture(params=TYPED_NAMES)
def mode(request):
    return request.param


@pytest.fixture
def quick_scenario(mode, tmp_path):
    text = shipped("data", f"{mode}.yaml").read_text(encoding="utf-8")
    path = tmp_path / "quick.yaml"
    path.write_text(re.sub(r"steps_per_style: \d+", "steps_per_style: 20000", text), "utf-8")
    return path


@pytest.mark.slow
def test_a_missing_model_is_built_with_a_notice_and_jobs_do_not_change_it(
    cli, mode, quick_scenario, home, tmp_path
):
    first = cli("watch", mode, "--scenario", quick_scenario, "--json")
    again = cli("watch", mode, "--scenario", quick_scenario, "--json")
    assert "being built" in first.err
    assert (again.err, again.out) == ("", first.out)

    flags = ("--scenario", quick_scenario, "--out", tmp_path, "--jobs", 1, "--json")
    (report,) = cli("build-model", *flags).json()["models"]
    assert report["mode"] == mode
    assert min(report[key] for key in ("steps", "states", "backups", "seconds")) > 0
    with (
        np.load(report["path"]) as one,
        np.load(home / "models" / Path(report["path"]).name) as all_,
    ):
        assert all(np.array_equal(one[name], all_[name]) for name in one.files)
        pooled, *styles = json.loads(str(one["header"]))["steps"]
    assert pooled >= 0.97 * sum(styles)
    network = {"boss": 2 * 20_000, "duel": 0}[mode]  # It learns in passes of 2,048 turns.
    assert report["steps"] == pytest.approx(pooled + sum(styles) + network, abs=1024)


def test_a_cancelled_build_writes_nothing(mode, quick_scenario, tmp_path):
    progress = Progress()
    progress.cancel()
    with pytest.raises(CancelledError):
        build_model(MODES[mode], MODES[mode].scenario(quick_scenario), progress, tmp_path / "out")
    assert list((tmp_path / "out").iterdir()) == []


def test_a_build_that_meets_too_many_states_stops_with_advice(
    cli, quick_scenario, tmp_path, monkeypatch
):
    monkeypatch.setattr("game.core.models.training.MOST_STATES_MET", 100)
    result = cli(
        "build_model", "--scenario", quick_scenario, "--out", tmp_path / "out", "--jobs", 1
    )
    assert result.code == 2
    assert "limit of 100 states" in result.err
    assert list((tmp_path / "out").iterdir()) == []
