"""What outlives a run: its score, the levels that it opens, and what Cog remembers."""

import json
import shutil
from datetime import UTC, date, datetime, timedelta, timezone

import pytest

from game.board.mode import BOARD
from game.core import setup as setups
from game.core.memory.dossier import forget
from game.expedition.levels import Level
from game.expedition.player_save import add_to_records
from game.expedition.saving import RunFile
from game.expedition.scoring import Records, score
from game.expedition.state import EncounterResult, RunState
from game.storage.folders import shipped
from game.storage.players import load_player
from game.storage.save_format import FinishedRun
from tests import runs
from tests.courses import THRONE_ROAD
from tests.faults.process import SAMPLES

HEEDLESS = str(shipped("data", "lab", "board", "heedless.yaml"))


def finished_run(won, level=1, score=0, expedition="long-night.yaml"):
    return FinishedRun(
        id="",
        expedition=expedition,
        seed=1,
        difficulty="easy",
        level=level,
        won=won,
        score=score,
        encounters=1,
    )


def test_a_score_is_its_parts_times_what_the_difficulty_and_level_award():
    rounds = [
        EncounterResult(encounter="watch", won=True, score=12, turns=5, combos=3, objective=True),
        EncounterResult(encounter="duel", won=True, score=4, turns=9),
        EncounterResult(encounter="kiln", won=False, score=-9, turns=4, combos=1),
    ]
    state = RunState(
        seed=1, expedition="long-night.yaml", rounds=rounds, difficulty="hard", level=3
    )
    assert score(state) == (2 * 100 + 4 * 25 + 50 + 12 * 5) * (150 + 2 * 20) // 100


def test_only_a_win_opens_the_next_level_and_only_of_its_own_expedition():
    played = [finished_run(True), finished_run(False, 2), finished_run(True, 4, expedition="other")]
    assert Records.of([], "long-night.yaml").opened == 1
    assert Records.of(played, "long-night.yaml").opened == 2
    assert Records([finished_run(True, len(Level))]).opened == len(Level)


def test_the_records_are_the_best_score_and_the_longest_run_of_wins():
    results = (True, 5), (False, 9), (True, 2), (True, 1), (False, 0)
    records = Records([finished_run(won, score=points) for won, points in results])
    assert (records.best, records.wins, records.longest_streak) == (9, 3, 2)


@pytest.mark.parametrize("scenario", [None, THRONE_ROAD.path])
@pytest.mark.parametrize("difficulty", ["easy", "hard"])
def test_each_level_adds_one_rule_and_keeps_those_before(scenario, difficulty):
    def rules(level):
        session = runs.begin(None, level=level, scenario=scenario, difficulty=difficulty)
        fight, run = runs.enter(session), session.run
        played = fight.game.scenario
        fight.step()
        run.finish(fight)
        knows_relics = "weapon" in run.state.memory(BOARD.name).player
        friendly_fire = played.numbers.friendly_fire
        return (
            len(run.offer),
            -played.player.wounds,
            knows_relics,
            friendly_fire,
            played.player.move,
        )

    first, *later = map(rules, Level)
    for added, changed in enumerate(later, 1):
        assert [was - now for was, now in zip(first, changed, strict=True)] == [1] * added + [0] * (
            5 - added
        )


def test_a_finished_run_is_in_the_records_once_and_in_the_list_of_players(cli):
    runs.play(session := runs.begin(bot="greedy", seed=4, level=2, difficulty="hard"))
    add_to_records(session.run, "Ann", pytest.fail)  # As after a kill just before the run's save.
    (listed,) = cli("players", "--json").json()["players"]
    assert listed["runs"] == [
        {"seed": 4, "won": False, "score": score(session.run.state), "level": 2}
    ]


def test_cog_starts_a_run_knowing_the_players_blind_spots_but_not_their_relics():
    stranger = runs.enter(runs.begin(seed=2)).record.frame
    runs.play(runs.begin(bot=HEEDLESS, difficulty="easy"), stages=3)
    known = runs.enter(runs.begin(seed=2)).record.frame
    assert known.insight.notices["set_ups"] < 0.5 < stranger.insight.notices["set_ups"]
    assert (known.insight.relics, known.reading.tap) == (
        stranger.insight.relics,
        stranger.reading.tap,
    )
    forget("Ann", BOARD, pytest.fail)
    assert runs.enter(runs.begin(seed=2)).record.frame.insight == stranger.insight


def test_the_daily_run_is_the_same_for_a_known_player_and_a_stranger():
    runs.play(runs.begin(bot=HEEDLESS, difficulty="easy"), stages=2)
    known, stranger = (
        runs.begin(daily=True),
        runs.begin("Bob", daily=True, difficulty="hard", level=4),
    )
    assert not known.rivals_quote()
    assert runs.play(known, stages=1)[0].trace == runs.play(stranger, stages=1)[0].trace
    assert (stranger.run.state.difficulty, stranger.run.state.level) == ("normal", 1)


@pytest.mark.parametrize("hours", [-11, 0, 13])
def test_the_daily_seed_goes_by_the_utc_date_in_any_time_zone(monkeypatch, hours):
    class Clock(datetime):
        @classmethod
        def now(cls, tz=None):
            moment = datetime(2027, 3, 9, 23, 59, tzinfo=UTC)
            return moment.astimezone(tz or timezone(timedelta(hours=hours)))

    monkeypatch.setattr(setups, "datetime", Clock)
    daily = setups.Setup("expedition").of_today()
    assert (daily.daily, daily.seed) == (date(2027, 3, 9), 20270309)


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (("expedition", "--daily", "--seed", 1), "takes no --seed"),
        (("expedition", "--daily", "--difficulty", "easy"), "takes no --difficulty"),
        (("expedition", "--daily", "--level", 2), "takes no --level"),
        (("expedition", "--daily", "--agent", "oracle"), "takes no --agent"),
        (("expedition", "--level", 0), "expected 1 to 6"),
        (("expedition", "--level", 7), "expected 1 to 6"),
        (("boss", "--level", 2), "--level is for the expedition"),
        (("duel", "--daily"), "--daily is for the expedition"),
    ],
)
def test_flags_that_do_not_fit_a_level_or_the_daily_run_are_refused(cli, flags, said):
    result = cli("play", *flags)
    assert result.code == 2 and said in result.err


def test_the_sample_run_with_a_level_opens_whole(home):
    (home / "players").mkdir(parents=True)
    shutil.copy(sample := SAMPLES / "run-4.json", (file := RunFile("Ann", pytest.fail)).path)
    assert file.load().model_dump(mode="json") == json.loads(sample.read_bytes())
    assert load_player("Ann", pytest.fail).runs == []
