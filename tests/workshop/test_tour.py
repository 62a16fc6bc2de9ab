"""The tour's file, and whether what it teaches is true."""

import sys
from pathlib import Path

import numpy as np
import pytest
import yaml

from game.core.compare.comparison import measured
from game.core.compare.model_cache import ModelCache
from game.core.rules.engine import COMPILED
from game.core.session import Session
from game.storage.errors import InputError, InputWarning
from game.tour.chapters import read_tour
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
    tally = bet.tally(models := ModelCache())
    rounds = (
        Session(models.loaded(game), range(1, 1 + bet.fights), COMPILED, trace=True).play_round()
        for game in bet.conditions
    )
    styles = bet.conditions[0].written.styles
    tally.values = np.array([measured([each], [bet.measure], styles) for each in rounds])
    return bet.outcome(tally) + 1


@pytest.mark.slow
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
    assert [each.scenario.online.epsilon for each in first.bets[2].conditions] == [0, 1]
    assert second.bets[0].answers == ["Under 10%", "10% to 99%", "99% or more"]
    assert cli("check", SAMPLE, "--json").json()["kind"] == "tour"


@pytest.mark.slow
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


def bet_with(tmp_path, keys):
    step = f"{{bet: Q, sides: [{{label: A, bot: melee}}], {keys}}}"
    (path := tmp_path / "t.yaml").write_text(
        f"chapters: [{{title: T, mode: boss, steps: [{step}]}}]"
    )
    return read_tour(path)[0].bets[0]


@pytest.mark.parametrize(
    ("keys", "answers"),
    [
        ("cuts: [50%, 80 %]", ["Under 50%", "50% to 80%", "80% or more"]),
        ("cuts: 50%", ["Under 50%", "50% or more"]),
        ("cuts: [-20, 0], measure: score", ["Under -20", "-20 to 0", "0 or more"]),
    ],
)
def test_a_cut_is_in_its_measures_unit(tmp_path, keys, answers):
    assert bet_with(tmp_path, keys).answers == answers


def test_a_cut_that_does_not_fit_its_measure_is_named(tmp_path):
    with pytest.raises(InputError, match="cuts: the measure `score` is not a percentage"):
        bet_with(tmp_path, "cuts: [50%], measure: score")
    with pytest.warns(InputWarning, match="half is 50"):
        bet_with(tmp_path, "cuts: [0.5, 0.8]")


def test_each_chapter_names_only_code_that_its_agent_runs():
    """The first is about the build, which has run before the tour."""
    for chapter in read_tour()[1:]:
        fight, called = (
            ModelCache().fight(
                chapter.bets[min(chapter.bets)].conditions[0].with_setup(agent=chapter.text.agent)
            ),
            set(),
        )
        sys.setprofile(lambda frame, *_, called=called: called.add(frame.f_code.co_filename))
        try:
            while not fight.over:
                fight.step()
        finally:
            sys.setprofile(None)
        assert {str(ROOT / name) for name in chapter.text.code.split(", ")} <= called
