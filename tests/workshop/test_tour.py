"""The tour's file, and whether what it teaches is true."""

import sys
from pathlib import Path

import numpy as np
import pytest
import yaml

from game.board.agents import temperament
from game.core.compare.comparison import measured
from game.core.compare.measures import Measure
from game.core.compare.model_cache import ModelCache
from game.core.jobs.job import finished
from game.core.rules.engine import COMPILED
from game.core.session import Session
from game.storage.errors import InputError, InputWarning
from game.tour.chapters import BLIND_SPOTS, read_tour
from game.tour.openings import Openings
from game.tour.stored_fights import stored_fights
from tests.courses import scenario_file
from tests.faults.process import SAMPLES

ROOT = Path(__file__).parents[2]
SAMPLE = SAMPLES / "tour-1.yaml"
SHIPPED = yaml.safe_load((ROOT / "data" / "tour.yaml").read_bytes())["chapters"]
ON_A_BOARD = f"scenario: '{scenario_file('watch')}', "
BETS = [
    (number, index)
    for number, chapter in enumerate(SHIPPED)
    for index, step in enumerate(chapter["steps"])
    if "bet" in step
]


def played_out(bet):
    tally = bet.tally(models := ModelCache())
    trace = bet.measure.kind.needs_trace
    rounds = (
        Session(
            models.loaded(game), game.setup.seeds_for(bet.fights), COMPILED, trace=trace
        ).play_round()
        for game in bet.games
    )
    styles = bet.games[0].written.styles
    tally.values = np.array([measured([each], [bet.measure], styles) for each in rounds])
    return tally


def outcome_of(bet):
    """From 1, as `expect` counts."""
    return bet.outcome(played_out(bet)) + 1


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 1001])
@pytest.mark.parametrize(("number", "index"), BETS)
def test_each_bet_comes_out_as_its_explanation_says(number, index, seed):
    chapter = read_tour(seed=seed)[number]
    tally = played_out(bet := chapter.bets[index])
    assert bet.outcome(tally) + 1 in chapter.text.steps[index].expect
    if (stored := stored_fights(bet)) is not None:
        assert stored == pytest.approx(tally.values), "run `python -m game.tour.stored_fights`"


@pytest.mark.parametrize("seed", [1, 2])
def test_fights_are_stored_for_each_bet_on_a_board_and_for_no_other_seed(seed):
    for bet in (bet for chapter in read_tour(seed=seed) for bet in chapter.bets.values()):
        is_stored = seed == 1 and bet.games[0].mode.name == "board"
        assert (stored_fights(bet) is not None) == is_stored


def test_each_chapter_names_its_part_of_a_paper_and_files_that_exist():
    for chapter in SHIPPED:
        assert "paper" in chapter["paper"]
        assert all((ROOT / name).is_file() for name in chapter["code"].split(", "))


def test_a_tour_of_format_1_opens_whole(cli):
    first, second = read_tour(SAMPLE)
    assert first.bets[2].answers == ["Never explores", "Always explores", "No real difference"]
    assert [each.scenario.online.epsilon for each in first.bets[2].games] == [0, 1]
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


def bet_with(tmp_path, keys, chapter="", side=""):
    step = f"{{bet: Q, sides: [{{{side}label: A, bot: melee}}], {keys}}}"
    (path := tmp_path / "t.yaml").write_text(
        f"chapters: [{{{chapter}title: T, mode: boss, steps: [{step}]}}]"
    )
    return read_tour(path)[0].bets[0]


@pytest.mark.parametrize(
    ("side", "carried"), [("", ["longbow"]), ("relics: anchor, ", ["anchor"]), ("relics: [], ", [])]
)
def test_a_side_carries_its_chapters_relics_unless_it_names_its_own(tmp_path, side, carried):
    bet = bet_with(tmp_path, "cuts: 50", f"{ON_A_BOARD}relics: [longbow], ", side)
    assert bet.games[0].scenario.carries == carried


@pytest.mark.parametrize(
    ("chapter", "keys", "words"),
    [
        (f"{ON_A_BOARD}relics: [longbo], ", "measure: wins", "longbow"),
        (ON_A_BOARD, "measure: deduced", "needs this key"),
        (ON_A_BOARD, "measure: deduced, relic: gauntlot", "gauntlet"),
        (ON_A_BOARD, "measure: notices, spot: pits", "unknown blind spot"),
        ("", "measure: notices, spot: hazards", "unknown measure"),
        ("", "show: relics", "unknown instrument"),
    ],
    ids=range(6),
)
def test_a_mistake_about_relics_or_blind_spots_is_named(tmp_path, chapter, keys, words):
    with pytest.raises(InputError, match=words):
        bet_with(tmp_path, f"cuts: 50, {keys}", chapter)


def test_a_bet_may_name_each_blind_spot_that_the_ally_weighs():
    assert set(BLIND_SPOTS) == set(temperament.KINDS)


def test_a_belief_is_measured_after_its_turn_or_else_the_last():
    first = {"deduced": [], "notices": {"hazards": 0.75}}
    fight = {"trace": [first, {"deduced": ["anchor"], "notices": {"hazards": 0.25}}]}
    for turn, expected in (1, [0, 75]), (9, [100, 25]):
        measures = (
            Measure(n, turn=turn, relic="anchor", spot="hazards") for n in ("deduced", "notices")
        )
        assert [each.kind.of(each, fight, ()) for each in measures] == expected


def test_only_the_papers_own_ally_is_taught_away_from_the_board():
    first, *others = read_tour()
    assert (first.played.mode.name, first.played.agent.name) == ("board", "implant-plus")
    assert [c.played.agent.name for c in others if c.played.mode.name == "boss"] == ["implant-tap"]


def test_a_fight_that_was_begun_ahead_is_given_out_once():
    openings, game = Openings(), read_tour(SAMPLE)[0].played
    finished(openings.preparing([game]))
    ahead, fresh = openings.fight(game), openings.fight(game)
    assert ahead is not fresh and ahead.record == fresh.record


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


@pytest.mark.slow
def test_each_chapter_names_only_code_that_its_agent_runs():
    """Sweeping is part of the build, which has run before the tour."""
    for chapter in read_tour():
        fight, called = (
            ModelCache().fight(
                chapter.bets[min(chapter.bets)].games[0].with_setup(agent=chapter.text.agent)
            ),
            {str(ROOT / "ai/mdp/sweeping.py")},
        )
        sys.setprofile(lambda frame, *_, called=called: called.add(frame.f_code.co_filename))
        try:
            while not fight.over:
                fight.step()
        finally:
            sys.setprofile(None)
        assert {str(ROOT / name) for name in chapter.text.code.split(", ")} <= called
