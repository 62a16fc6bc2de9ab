"""Runs, as the commands and a save know them."""

import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.board.mode import BOARD
from game.core.host import Host
from game.core.jobs.job import finished
from game.core.memory.dossier import read_dossier
from game.core.records.replay import EXPEDITION
from game.core.setup import Setup
from game.duel.mode import DUEL as DUEL_MODE
from game.expedition.course_file import DUEL
from game.expedition.models import RunModels
from game.expedition.run import Phase, Run
from game.expedition.saving import RunFile, UnfitRunError
from game.expedition.session import RunSession
from game.expedition.state import RunState
from game.storage.errors import InputError
from game.storage.folders import shipped
from game.storage.players import forget_player, load_player
from game.ui.host import WindowHost
from tests.courses import LONG_NIGHT, THRONE_ROAD
from tests.faults.process import SAMPLES

RELEASED = "expedition", "--scenario", THRONE_ROAD.path
seeds = st.integers(0, 10**18)


def run_file(notify=pytest.fail):
    return RunFile("Ann", notify)


@given(seeds, st.lists(st.integers(0, 1), min_size=7, max_size=7))
def test_a_route_has_three_choices_and_repeats_no_fight(seed, picks):
    taken = []
    for stage, pick in enumerate(picks):
        ways = THRONE_ROAD.route(seed, taken)[stage]
        taken.append(ways[pick % len(ways)])
    assert [len(ways) for ways in THRONE_ROAD.route(seed, taken)] == [1, 2, 1, 2, 1, 2, 1]
    assert (taken[0], taken[-1], taken.count(DUEL), len(set(taken))) == ("gate", "throne", 2, 6)


@given(seeds, st.lists(st.integers(0, 2), min_size=7, max_size=7))
def test_each_draft_offers_three_new_relics_and_a_change_of_class(seed, picks):
    relics, known = [], THRONE_ROAD.common.relics
    for stage, pick in enumerate(picks):
        offered = THRONE_ROAD.offer(seed, stage, relics)
        classes = [known[name].style for name in offered]
        assert len(set(offered) - set(relics)) == 3
        if not stage:
            assert classes == ["melee", "ranged", "healer"]
        elif stage == 1:
            assert classes[2] not in (None, known[relics[0]].style)
        relics.append(offered[pick])


@pytest.mark.parametrize("course", [THRONE_ROAD, LONG_NIGHT], ids=lambda course: course.name)
def test_the_shipped_models_fit_and_are_under_15_megabytes(course):
    RunModels(course, Host()).load_all()  # A build would warn, and leave a file.
    assert not run_file().path.parent.parent.exists()
    assert sum(path.stat().st_size for path in shipped("data", "models").iterdir()) < 15e6


def test_a_run_as_json_and_its_replay_agree(cli, tmp_path):
    flags = "--bot", "planner", "--difficulty", "easy", "--record", tmp_path / "run.json"
    result = cli("watch", *RELEASED, *flags, "--json")
    (run,) = result.json()["series"]
    assert (result.err, result.json()["mode"], run["won"]) == ("", "expedition", True)
    assert list(run) == ["seed", "won", "score", "level", "relics", "rounds"]
    assert [each["mode"] for each in run["rounds"]] == [
        "boss",
        "boss",
        "duel",
        "boss",
        "duel",
        "boss",
        "boss",
    ]
    assert set(run["rounds"][0]) == {"encounter", "mode", "won", "score", "turns", "used"}
    assert cli("replay", tmp_path / "run.json", "--json").json() == result.json()
    assert "guesses" in cli("replay", tmp_path / "run.json", "--trace").out


@pytest.mark.slow
def test_a_run_is_the_same_alone_and_in_a_compiled_series(cli):
    series = cli("watch", *RELEASED, "--bot", "careless", "--series", 20, "--json").json()["series"]
    assert cli("watch", *RELEASED, "--bot", "careless", "--seed", 3, "--json").json()["series"] == [
        series[2]
    ]
    assert len({tuple(run["relics"]) for run in series}) > 10
    for run in series:
        lost = [each["mode"] for each in run["rounds"] if not each["won"]]
        assert run["relics"].count("wound") == lost.count("duel")
        assert lost.count("boss") == (not run["won"])


@pytest.mark.parametrize(
    "flags",
    [("--relic", "anchor"), ("--player", "Ann"), ("--rounds", 2), ("--rival", "x"), ("--bot", "x")],
)
def test_flags_that_do_not_fit_a_run_are_refused(cli, flags):
    assert cli("watch", "expedition", "--json", *flags).code == 2


@pytest.mark.parametrize("version", [1, 2])
def test_the_sample_save_opens_whole_and_the_finale_knows_its_duels(home, version):
    (home / "players").mkdir(parents=True)
    shutil.copy(sample := SAMPLES / f"run-{version}.json", run_file().path)
    state = run_file().load()
    stored = json.loads(sample.read_bytes()) | {"version": 4}
    loaded = state.model_dump(mode="json", exclude_unset=True)
    assert loaded == stored
    assert run_file().load().model_dump(exclude={"id"}) == state.model_dump(exclude={"id"})
    run = Run(Setup(EXPEDITION), state)
    assert run.course.path == THRONE_ROAD.path
    assert (run.phase, state.encounter) == (Phase.FIGHT, THRONE_ROAD.file.finale)
    assert run.game().scenario.rival.knows["physical"] > 0


def test_the_sample_replay_opens(cli):
    (run,) = cli("replay", SAMPLES / "replay-1-expedition.json.gz", "--json").json()["series"]
    assert len(run["rounds"]) == 7


def test_a_fight_that_was_under_way_beside_the_released_ally_restarts_with_a_notice(home):
    (home / "players").mkdir(parents=True)
    shutil.copy(SAMPLES / "run-1-explored.json", run_file().path)
    run, notices = Run(Setup(EXPEDITION), run_file().load()), []
    assert len(run.state.actions) == 8
    fight = finished(RunSession.loaded(run, WindowHost(notices.append)).opening())
    assert (fight.record.turns, run.state.encounter, run.state.actions) == ([], "gate", [])
    assert len(notices) == 1 and "this fight starts again" in notices[0]


def test_a_run_of_version_1_joins_the_dossier_once(home):
    (home / "players").mkdir(parents=True)
    shutil.copy(SAMPLES / "run-1.json", run_file().path)
    run_file().load(), run_file().load()
    boards, duels = (
        read_dossier(load_player("Ann", pytest.fail), [mode], pytest.fail)
        for mode in (BOARD, DUEL_MODE)
    )
    assert (boards.history.played, boards.history.agent_wins) == (4, 4)
    assert (duels.history.played, duels.history.agent_wins) == (2, 2)
    assert boards.habits and duels.habits


@pytest.mark.parametrize("damage", [{"memories": {"board": {"player": 1}}}, {"seed": -1}])
def test_a_damaged_save_is_set_aside(home, damage):
    run_file().save(RunState(seed=1))
    run_file().path.write_text(json.dumps({"version": 1, "seed": 1} | damage))
    notices = []
    assert run_file(notices.append).load() is None
    assert "is kept as" in notices[0]


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    ("keys", "named"),
    [({"relics": ["moon"]}, "relic 'moon'"), ({"encounter": "moon"}, "encounter 'moon'")],
)
def test_a_save_that_names_what_the_files_lack_is_left_alone(home, version, keys, named):
    run_file().save(RunState(seed=1))
    run_file().path.write_text(text := json.dumps({"version": version, "seed": 1} | keys))
    with pytest.raises(UnfitRunError, match=named):
        run_file().load()
    assert run_file().path.read_text() == text


def test_a_newer_save_is_left_alone(home):
    (file := run_file()).save(RunState(seed=1))
    file.path.write_text('{"version": 5}')
    with pytest.raises(InputError, match="newer"):
        file.save(RunState(seed=1))
    assert file.path.read_text() == '{"version": 5}'


def test_a_run_is_never_saved_over_one_that_has_not_been_read():
    first, second = run_file(), run_file()
    assert second.load() is None
    first.save(RunState(seed=1))
    with pytest.raises(InputError, match="another window"):
        second.save(RunState(seed=2))
    assert second.load().seed == 1
    second.save(RunState(seed=2))
    assert first.has_changed() and run_file().load().seed == 2


def test_forgetting_a_player_deletes_their_run():
    run_file().save(RunState(seed=1))
    assert forget_player("Ann")
    assert run_file().load() is None


@pytest.mark.slow
def test_the_experiment_reports_every_target(cli, tmp_path):
    result = cli("experiment", *RELEASED, "--rounds", 4, "--out", tmp_path, "--json")
    assert len(result.json()["studies"][0]["targets"]) == 14
    assert len((tmp_path / "expedition-rounds.csv").read_text().splitlines()) == 1 + 32 * 7


@pytest.mark.slow
def test_the_experiment_reports_every_target_of_the_long_night(cli, tmp_path):
    result = cli("experiment", "expedition", "--rounds", 4, "--out", tmp_path, "--json")
    for name in "Real choices", "The board matters", "Knowing you pays", "Even weapons":
        assert name in result.out
    assert all(name in result.out for name in ("A fair curve", "The finale", "Cost"))


@pytest.mark.slow
def test_a_run_of_the_long_night_is_the_same_alone_in_a_series_and_in_its_replay(cli, tmp_path):
    watch = "watch", "expedition", "--bot", "planner", "--json"
    alone = cli(*watch, "--seed", 3, "--record", tmp_path / "run.json").json()
    assert alone["series"] == cli(*watch, "--series", 4).json()["series"][2:3]
    assert cli("replay", tmp_path / "run.json", "--json").json() == alone
    for played in alone["series"][0]["rounds"]:
        most = played["turns"] * (1 if played["mode"] == "duel" else 2)
        assert 0 < sum(played["used"].values()) <= most
