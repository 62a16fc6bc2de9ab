"""Smaller runs of the experiment's parts, which guard its main claims."""

import pytest

import ai
from game.boss.mode import BLIND
from game.core.host import Host
from game.core.jobs.progress import Progress
from game.core.models.finding import find_model, model_for
from game.expedition.course import read_course
from game.expedition.models import RunModels
from game.lab.bench import Bench
from game.lab.boss import ceiling, reading
from game.lab.boss.outside import make_problem, start_values
from game.lab.duel import paper, rivals, strong_players
from game.lab.duel.loops import play_loops
from game.lab.duel.strong_players import difficulty
from game.lab.expedition import single_fights
from game.lab.findings import Study
from game.lab.roster import Roster
from game.modes import BOSS, DUEL
from tests.games import game_of

pytestmark = pytest.mark.slow


def bench(mode, rounds):
    scenario = mode.scenario()
    game = game_of(mode, scenario, find_model(mode, scenario))
    return Bench(game, Roster.of(mode, scenario), 7, rounds, Study("", ""), Progress())


@pytest.mark.parametrize(
    ("mode", "part", "rounds"),
    [
        (BOSS, reading.reading, 400),
        (BOSS, reading.circular_reading, 100),
        (DUEL, paper.table_one, 100),
        (DUEL, paper.paper_experiment, 100),
        (DUEL, rivals.all_rivals, 100),
        (DUEL, strong_players.against_strong_players, 400),
        (DUEL, difficulty, 200),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_the_targets_hold(mode, part, rounds):
    small = bench(mode, rounds)
    part(small)
    assert small.study.targets
    assert [target for target in small.study.targets if not target.met] == []


def test_the_ally_is_near_the_ceiling_that_looking_ahead_gives():
    small = bench(BOSS, 60)
    small = small.under("main", model=model_for(BOSS, small.scenario, Host(), None, [BLIND]))
    ceiling.ceiling(small)
    blind, plus, top = (float(row[-1].rstrip("%")) for row in small.study.tables[0].rows)
    assert blind < plus < top < plus + 12


def test_an_expedition_of_only_its_opener_has_no_target_for_one_key(tmp_path):
    (path := tmp_path / "short.yaml").write_text(
        "opener: gate\nfinale: gate\nstages: [{kind: opener}]\n"
    )
    study = Study("", "")
    single_fights.measure(study, RunModels(read_course(path), Host()), [1], Progress())
    assert [target.name for target in study.targets] == ["The board matters"]
    assert study.notes == ["The target for one key needs an encounter besides the opener."]


def test_simple_loops_do_not_beat_the_rival():
    loops = [
        ("strike",),
        ("cleanse", "advance", "movement"),
        ("physical", "ranged", "defensive"),
        ("defensive", "ranged", "physical"),
        ("strike", "strike", "shoot", "shoot", "guard", "guard"),
        ("focus", "lunge", "energize", "guard", "shoot", "shoot", "strike", "hex", "guard"),
    ]
    wins, _ = play_loops(bench(DUEL, 2), loops, "test")
    assert wins.max() <= 0.4


@pytest.mark.parametrize("name", ["FrozenLake 4×4, slippery", "CliffWalking", "Taxi"])
def test_the_model_builder_solves_outside_problems(name):
    env = make_problem(name)
    best, learned = start_values(env, ai.learn_model(env, steps=60_000, discount=0.99, seed=7))
    assert learned == pytest.approx(best, rel=0.02)
