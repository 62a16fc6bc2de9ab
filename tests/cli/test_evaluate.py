import subprocess
import sys

import numpy as np
import pytest
from scipy import stats

from ai.chance import derive_seed
from game.core.compare.intervals import wilson
from game.core.session import Round
from game.lab.evaluation import Cell
from game.lab.evaluators import EVALUATORS
from game.lab.verdict import Lead, _blind_is_as_good, verdict
from tests.faults.process import ROOT, SAMPLES


@pytest.fixture
def evaluate(cli, tmp_path):
    def run(mode, *flags):
        result = cli("evaluate", mode, *flags, "--out", tmp_path / "out", "--json")
        assert result.code == 0, result.err
        return result.json()

    return run


def edited(tmp_path, mode, *changes):
    """A sample scenario, with changes that need no new model unless they say so."""
    text = (SAMPLES / f"scenario-1-{mode}.yaml").read_text("utf-8")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    (path := tmp_path / "edited.yaml").write_text(text, "utf-8")
    return "--scenario", path, "--models", SAMPLES


def cell(agent, won, build=0, extra_score=0):
    won = np.array(won, dtype=bool)
    return Cell(
        agent, "bot", build, [Round("bot", won, 100.0 * won + extra_score, np.ones(len(won)))]
    )


@pytest.mark.parametrize(("wins", "count"), [(0, 10), (7, 20), (500, 500)])
def test_the_interval_is_wilsons(wins, count):
    expected = stats.binomtest(wins, count).proportion_ci(method="wilson")
    assert wilson(wins / count, count) == pytest.approx(tuple(expected))


def test_a_cell_is_what_watch_gives_for_its_seeds(evaluate, cli, tmp_path):
    flags = ("--agent", "implant-tap", "--bot", "melee,ranged", "--rounds", 2, "--series", 6)
    flags += ("--difficulty", "hard", "--set", "tap_decay=0.6")
    (found,) = evaluate("boss", *flags)["cells"]
    first = derive_seed("experiment", 1) % 10**12
    watched = cli("watch", "boss", *flags, "--seed", first, "--json").json()["series"]
    fights = [fight for series in watched for fight in series["rounds"]]
    assert (found["bot"], found["build"], found["fights"]) == ("melee,ranged", 0, 12)
    assert found["win_rate"] == pytest.approx(np.mean([fight["won"] for fight in fights]))
    assert found["score"] == pytest.approx(np.mean([fight["score"] for fight in fights]))
    assert (tmp_path / "out" / "evaluate-boss.png").read_bytes().startswith(b"\x89PNG")


def test_an_agent_is_not_told_apart_from_itself(evaluate):
    found = evaluate("duel", *["--agent", "cdms"] * 2, "--bot", "melee", "--series", 10)
    assert [each["agent"] for each in found["cells"]] == ["cdms", "cdms (2)"]
    assert "+0.0 ±" in found["verdict"] and "could be luck" in found["verdict"]


def test_three_agreeing_fights_are_not_a_finding():
    lead = Lead.of([cell("a", [1, 0, 1]), cell("b", [0, 0, 1])], "a", "b")
    assert lead.wins.mean == pytest.approx(100 / 3) and not lead.is_clear


def test_a_gain_is_real_only_if_every_build_shows_it():
    evaluator, half = EVALUATORS["boss"], [1, 0] * 100
    first = [cell("implant-plus", [1] * 200), cell("implant-blind", half)]
    assert "earns +50.0 ± 7.0 points of wins" in verdict(first, evaluator)
    assert "a real gain" in verdict(first, evaluator)
    second = [cell("implant-plus", half, build=1), cell("implant-blind", half, build=1)]
    assert "a real gain" not in verdict(first + second, evaluator)


@pytest.mark.parametrize(
    ("mode", "wins", "extra_score", "expected"),
    [
        ("duel", 950, 300, "the gain shows in the score and hardly in the wins. Stronger bots"),
        ("boss", 950, 300, "the gain shows in the score and hardly in the wins. Stronger foes"),
        ("duel", 950, 0, "one way of playing suits all"),
        ("duel", 950, -300, "one way of playing suits all"),
        ("duel", 600, 300, "one way of playing suits all"),
    ],
)
def test_a_better_score_is_the_gain_only_where_both_nearly_always_win(
    mode, wins, extra_score, expected
):
    evaluator, won = EVALUATORS[mode], np.arange(1000) < wins
    cells = [cell(evaluator.adaptive, won, extra_score=extra_score), cell(evaluator.blind, won)]
    (sentence,) = _blind_is_as_good(cells, evaluator)
    assert expected in sentence


def test_the_advice_follows_what_was_measured(evaluate, tmp_path):
    flags = ("--agent", "implant-tap", "--series", 30, "--difficulty", "easy")
    weak = ("easy: {health: 78%, damage: 70%}", "easy: {health: 20%, damage: 10%}")
    advice = " ".join(evaluate("boss", *flags, *edited(tmp_path, "boss", weak))["advice"])
    assert "too easy" in advice and "only ever uses fireball wins 100%" in advice
    assert "too easy" not in " ".join(evaluate("boss", *flags[:4])["advice"])


def test_it_needs_none_of_the_lab_extra(tmp_path):
    program = (
        "import sys; sys.modules.update(matplotlib=None, scipy=None, gymnasium=None)\n"
        "from game.cli import evaluate; from game.modes import MODES\n"
        "[evaluate.EVALUATORS[mode] for mode in MODES]"
    )
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode == 0
