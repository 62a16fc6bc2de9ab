"""The workshop's games, what it measures of them, and how it saves them."""

import shlex
import time
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from ai.intervals import Difference
from game.core.compare.comparison import measured
from game.core.compare.measures import SCORE, WINS, Measure
from game.core.compare.model_cache import ModelCache
from game.core.compare.tally import Tally
from game.core.jobs.parallel import on_threads
from game.core.jobs.worker import Worker
from game.core.players.mixed_bot import MixedBot
from game.core.setup import Setup
from game.storage.errors import InputError
from game.workshop.build_watch import BuildWatch
from game.workshop.knobs import knobs_of
from game.workshop.saving import save
from game.workshop.state import B, WorkshopState, differences, workshop_game
from tests.courses import scenario_file

SETUPS = {
    "boss": Setup("boss", seed=3),
    "duel": Setup("duel", seed=3),
    "board": Setup("boss", seed=3, scenario=scenario_file("gate")),
    "two-abilities": Setup("boss", seed=3, scenario=scenario_file("tide")),
}
each_mode = pytest.mark.parametrize("setup", SETUPS.values(), ids=SETUPS)


def alone(game, seeds, measures):
    return measured([ModelCache().session(game, seeds).play_round()], measures)


def state_of(setup):
    return WorkshopState(workshop_game(setup))


@each_mode
def test_no_stop_of_any_slider_needs_a_build(setup):
    state = state_of(setup)
    state.models.loaded(state.a)
    knobs = knobs_of(state.a.written)
    assert len(knobs) >= 3
    for knob in knobs:
        for stop in knob.stops_with(state.a.written):
            _, changed = state.with_knob(B, knob, stop)
            changed = changed.with_setup(agent=state.a.setup.agent)
            assert knob.value_in(changed.scenario) == stop and state.models.has(changed)


@each_mode
def test_a_saved_set_up_plays_the_same_fights_by_its_command(setup, cli, home):
    state = state_of(setup)
    state.pair = state.with_bot(change_after=4, alternates=True, noise=0.2)
    for knob in knobs_of(state.a.written):
        state.pair = state.with_knob(0, knob, knob.stops[3])
    path, command = save(state.a)
    played = cli(*shlex.split(command)[1:], "--series", 2, "--json")
    scores = [series["rounds"][0]["score"] for series in played.json()["series"]]
    assert scores == alone(state.a, range(3, 5), [SCORE]).ravel().tolist()
    assert (played.err, command in path.read_text()) == ("", True)
    assert [folder.name for folder in home.iterdir()] == ["scenarios"]


def test_saving_again_replaces_nothing():
    game = workshop_game(SETUPS["duel"])
    assert [save(game)[0].name for _ in range(2)] == ["workshop-1.yaml", "workshop-2.yaml"]


def test_the_first_pair_differs_in_its_agent_alone():
    assert differences(*state_of(SETUPS["boss"]).pair) == {"Agent": ("implant-plus", "implant-tap")}


def test_the_bot_changes_style_when_it_is_told_to():
    usual = workshop_game(SETUPS["boss"])
    bot = MixedBot({"melee": 1}, "ranged", change_after=30, noise=0)
    assert bot.spec(usual.written) == "first:later@31"
    assert replace(bot, alternates=True).spec(usual.written) == "first:later@31:first@61"
    fight = ModelCache().fight(usual.with_setup(mixed_bot=replace(bot, change_after=10)))
    for _ in range(20):
        fight.step()
    used = [turn.player_action for turn in fight.record.turns]
    assert "slash" in used[:10] and "fireball" not in used[:10]
    assert "fireball" in used[10:] and "slash" not in used[10:]


def test_a_difference_is_luck_until_its_interval_leaves_out_zero():
    # B alone wins one fight in ten, and A alone one in twenty.
    a, b = np.zeros((2, 20))
    a[0], b[1:3] = 100, 100
    few = Difference.of(b - a, 100)
    many = Difference.of(np.tile(b - a, 100), 100)
    assert (few.mean, few.higher, many.mean, many.higher) == (5, None, 5, B)
    deviation = 100 * (0.15 - 0.05**2) ** 0.5
    assert many.half_width == pytest.approx(1.96 * deviation / 2000**0.5, rel=0.02)


def test_a_few_equal_results_are_not_taken_for_certainty():
    assert Difference.of(np.full(2, 100.0), 100).higher is None


@pytest.mark.parametrize(
    ("measure", "value"),
    [
        (Measure("notice", style="ranged", turn=2), 2),
        (Measure("notice", style="support", turn=2), 3),
        (Measure("tap", action="slash", turn=2), 50),
        (Measure("changed"), 25),
    ],
)
def test_measures_of_a_small_trace(measure, value):
    trace = [
        {
            "belief": {"melee": melee, "ranged": 1 - melee, "support": 0},
            "tap": {"slash": 1 / turn},
            "reads": True,
            "changed": turn == 4,
        }
        for turn, melee in enumerate([0.9, 0.6, 0.4, 0.1], 1)
    ]
    assert measure.kind.of(measure, {"trace": trace}, ["melee", "ranged", "support"]) == value


def test_a_tally_holds_each_seed_once_however_its_batches_fall():
    pair, worker = state_of(SETUPS["duel"]).pair, Worker()
    tally, deadline = Tally(ModelCache(), pair, [WINS, SCORE], 6), time.monotonic() + 120
    try:
        for share, due in (0.5, 3), (1, 6):
            while tally.played < due:
                assert time.monotonic() < deadline
                tally.advance(worker, share)
                time.sleep(0.01)
            assert tally.played == due
    finally:
        worker.close()
    expected = [alone(each, range(3, 9), [WINS, SCORE]) for each in pair]
    assert tally.is_done and np.array_equal(tally.values, expected)


@pytest.mark.parametrize(("reads", "turns"), [(True, 2), (False, 3)])
def test_neither_a_tie_nor_an_unused_belief_is_a_reading(reads, turns):
    trace = [{"belief": {"melee": p, "ranged": 1 - p}, "reads": reads} for p in (0.5, 0.9, 0.9)]
    measure = Measure("notice", style="melee")
    assert measure.kind.of(measure, {"trace": trace}, ["melee", "ranged"]) == turns


def test_a_tally_goes_on_after_its_worker_is_killed():
    pair = state_of(SETUPS["duel"]).pair
    tally = Tally(ModelCache(), pair, [SCORE], 40)
    with closing(Worker()) as worker:
        while not tally.played:
            tally.advance(worker)
        worker._process.kill()
        while not (tally.is_done or tally.failure):
            tally.advance(worker, seconds=0.1)
    assert np.array_equal(tally.values, [alone(each, range(3, 43), [SCORE]) for each in pair])


def test_a_tally_says_why_it_stops_if_no_worker_survives(monkeypatch):
    monkeypatch.setattr("game.core.jobs.worker._PROGRAM", "raise SystemExit(1)")
    tally = Tally(ModelCache(), state_of(SETUPS["duel"]).pair, [SCORE], 4)
    with closing(Worker()) as worker:
        while not tally.failure:
            tally.advance(worker, seconds=0.1)
    assert (tally.played, "process was stopped" in tally.failure) == (0, True)


def test_a_watched_build_that_fails_says_so(monkeypatch):
    def failing(_scenario, _seed, _jobs, progress):
        def task():
            raise InputError("too many states")

        on_threads([task], 1, progress)

    monkeypatch.setattr("game.core.jobs.worker._spawn", lambda: None)
    game = state_of(SETUPS["duel"]).a
    watch = BuildWatch(replace(game, mode=replace(game.mode, build=failing)))
    while not watch.has_ended:
        watch.advance()
    assert watch.status[0] == "The build has failed: too many states"
