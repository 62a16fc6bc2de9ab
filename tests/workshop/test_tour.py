"""The tour's file, and whether what it teaches is true."""

from pathlib import Path

import numpy as np
import pytest
import yaml

from game.core.engine import COMPILED
from game.tour.chapters import read_tour
from game.workshop.model_cache import ModelCache
from game.workshop.worker import measured
from tests.faults.process import SAMPLES

ROOT = Path(__file__).parents[2]
SAMPLE = SAMPLES / "tour-1.yaml"
SHIPPED = yaml.safe_load((ROOT / "data" / "tour.yaml").read_bytes())["chapters"]
BETS = [
    (number, index)
    for number, chapter in enumerate(SHIPPED)
    for index, step in enumerate(chapter["steps"])
    if "bet" in step
]


@pytest.fixture(scope="module")
def chapters():
    return read_tour()


def outcome_of(bet):
    """From 1, as `expect` counts."""
    tally, models, seeds = bet.tally(), ModelCache(), range(1, 1 + bet.fights)
    tally.results = np.array(
        [measured(models, each, seeds, [bet.measure], COMPILED) for each in bet.conditions]
    )
    return bet.outcome(tally) + 1


@pytest.mark.parametrize(("number", "index"), BETS)
def test_each_bet_comes_out_as_its_explanation_says(chapters, number, index):
    chapter = chapters[number]
    assert outcome_of(chapter.bets[index]) in chapter.text.steps[index].expect


def test_each_chapter_names_its_part_of_a_paper_and_files_that_exist():
    for chapter in SHIPPED:
        assert "paper" in chapter["paper"]
        assert all((ROOT / name).is_file() for name in chapter["code"].split(", "))


def test_a_tour_of_format_1_opens_whole(cli):
    first, second = read_tour(SAMPLE)
    assert first.bets[2].answers == ["Never explores", "Always explores", "No real difference"]
    assert [each.opening.scenario.online.epsilon for each in first.bets[2].conditions] == [0, 1]
    assert second.bets[0].answers == ["Under 10%", "10% to 99%", "99% or more"]
    assert cli("check", SAMPLE, "--json").json()["kind"] == "tour"


def test_the_chapter_in_the_docs_runs_as_it_says(tmp_path):
    page = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    (path := tmp_path / "mine.yaml").write_text(page.split("```yaml")[1].split("```")[0])
    (chapter,) = read_tour(path)
    assert outcome_of(chapter.bets[2]) in chapter.text.steps[2].expect


@pytest.mark.parametrize(
    ("right", "wrong", "line", "words"),
    [
        ("agent: implant-tap", "agent: implant-tpa", 7, "implant-tap"),
        ("[fireball, wait]", "[firebal, wait]", 11, "fireball"),
        ("show: integrator", "show: profiles", 13, "unknown instrument"),
        ('epsilon: "0"', "epsilon: 7", 16, "epsilon"),
        ("mix: {melee: 1}", "mix: {magic: 1}", 17, "unknown class"),
        ("measure: score", "measure: tap", 14, "needs this key"),
        ("[10, 99]", "[99, 10]", 26, "from the lowest to the highest"),
        ("expect: 2", "expect: 4", 28, "this bet has 3 answers"),
        ("mode: duel", "mode: duel\n    scenario: lost.yaml", 22, "lost.yaml"),
    ],
)
def test_a_mistake_is_named_with_its_line(cli, tmp_path, right, wrong, line, words):
    (path := tmp_path / "mine.yaml").write_text(SAMPLE.read_text().replace(right, wrong))
    result = cli("check", path)
    assert (result.code, f"{path}, line {line}" in result.err) == (2, True), result.err
    assert words in result.err
