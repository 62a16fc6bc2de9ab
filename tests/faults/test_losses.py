"""What has been played is kept, however the command ends, and no output replaces another file."""

import errno
import gzip
import json
import os
import signal

import pytest

from game.core.records import replay
from game.core.records.latest_replays import kept_replays
from game.modes import MODES
from game.storage import growing_file
from game.storage.errors import InputError, InputWarning
from game.storage.players import load_player, save_path
from tests.faults.process import SAMPLES, finish, posix_only, start

WINDOWS_PIPE = """
import errno, io
class Closed(io.TextIOWrapper):
    def write(self, text):
        raise OSError(errno.EINVAL, "Invalid argument")
sys.stdout = Closed(sys.stdout.detach())
"""
# The signal comes after the third turn of the second round. The window does not wait to animate.
SIGNAL = """
import signal
from game.core.session import Session
stepping = Session.stepping
def step_then_signal(session, *arguments):
    yield from stepping(session, *arguments)
    if (session.rounds, len(session.record.turns)) == (2, 3):
        signal.raise_signal({number})
Session.stepping = step_then_signal
if "--headless" not in sys.argv:
    from game.ui.scenes.fight import FightScene
    FightScene.update = lambda s, _: s._rematch() if s.session.record.over else s._step(None)
    FightScene.draw = lambda *_: None
"""


@posix_only
@pytest.mark.parametrize("prelude", ["", WINDOWS_PIPE], ids=["EPIPE", "EINVAL"])
def test_a_closed_pipe_loses_neither_the_save_nor_the_replay(tmp_path, prelude):
    reading, writing = os.pipe()
    os.close(reading)
    flags = ("--trace", "--rounds", 2, "--player", "Ann", "--record", tmp_path / "r.json")
    process = start("watch", "boss", *flags, prelude=prelude, stdout=writing)
    os.close(writing)
    assert finish(process) == (0, None, "")
    assert [r.over for r in replay.read_replay(tmp_path / "r.json", MODES).rounds] == [True, True]
    assert load_player("Ann", pytest.fail).modes["boss"].played == 2


@posix_only
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
@pytest.mark.parametrize("shown", [["--headless"], []], ids=["text", "window"])
def test_a_signal_in_mid_fight_keeps_what_was_played(tmp_path, name, shown):
    number = getattr(signal, name)
    process = start(
        *("watch", "duel", "--rounds", 3, "--player", "Ann", "--record", tmp_path / "r", *shown),
        prelude=SIGNAL.format(number=int(number)),
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    )
    code, _, err = finish(process)
    assert (code, len(err.splitlines())) == (128 + number, 1)
    whole, cut = replay.read_replay(tmp_path / "r", MODES).rounds
    assert (whole.over, cut.over, len(cut.turns)) == (True, False, 3)
    assert load_player("Ann", pytest.fail).modes["duel"].played == 1
    assert len(kept_replays()) == (0 if shown else 2)


@pytest.mark.parametrize(
    "command",
    [
        ("watch", "duel", "--turn", 1, "--screenshot"),
        ("watch", "duel", "--json", "--record"),
        ("play", "duel", "--record"),
        ("build_model", "duel", "--out"),
    ],
    ids=["screenshot", "watch", "play", "build_model"],
)
def test_no_output_replaces_a_file_of_another_kind(cli, tmp_path, command):
    cli("watch", "duel", "--json", "--player", "Ann")
    others = [save_path("Ann")]
    for sample in ("scenario-1-duel.yaml", "settings-1.json", "duel-3670a5f720c9.npz"):
        others.append(tmp_path / sample)
        others[-1].write_bytes((SAMPLES / sample).read_bytes())
    for path in others:
        before, result = path.read_bytes(), cli(*command, path)
        assert (result.code, path.name in result.err, "newer" in result.err) == (2, True, False)
        assert path.read_bytes() == before


def test_a_picture_replaces_a_picture_but_never_a_replay_of_the_same_match(cli, tmp_path):
    flags = ("watch", "duel", "--turn", 1, "--size", "320x180", "--screenshot", tmp_path / "a")
    assert cli(*flags, "--record", tmp_path / "a").code == 2
    assert not (tmp_path / "a").exists()
    assert [cli(*flags).code for _ in range(2)] == [0, 0]


def test_a_series_that_cannot_fit_in_a_replay_is_refused_at_its_start(cli, tmp_path):
    result = cli("watch", "boss", "--rounds", 10**6, "--trace", "--record", tmp_path / "r.json")
    assert (result.code, "record fewer" in result.err, result.out.count("==")) == (2, True, 2)
    assert not (tmp_path / "r.json").exists()


def test_a_series_that_outgrows_its_replay_keeps_its_results(cli, tmp_path, monkeypatch):
    path = tmp_path / "r.json"
    (bot := tmp_path / "idle.yaml").write_text("{name: idle, mode: duel, sequence: guard}")
    match = ("watch", "duel", "--agent", "script-3", "--bot", f"melee,{bot}", "--json")
    cli(*match, "--record", path)
    monkeypatch.setattr(replay, "_SUMMARY_BYTES", 1000)
    monkeypatch.setattr(replay, "MOST_BYTES", int(path.stat().st_size * 6.2))
    result = cli(*match, "--rounds", 6, "--record", path)
    assert (result.code, result.json()) == (0, cli(*match, "--rounds", 6).json())
    kept = cli("replay", path, "--json").json()["series"][0]["rounds"]
    assert kept == result.json()["series"][0]["rounds"][: len(kept)]
    assert result.err.count("\n") == 1 and f"ends after round {len(kept)}." in result.err


@posix_only
@pytest.mark.filterwarnings("ignore:flock")
@pytest.mark.parametrize("name", ["ENOSYS", "ENOLCK", "EOPNOTSUPP"])
def test_saving_works_on_a_drive_with_no_flock(cli, monkeypatch, name):
    def unsupported(*_):
        raise OSError(getattr(errno, name), os.strerror(getattr(errno, name)))

    monkeypatch.setattr("fcntl.flock", unsupported)
    assert cli("watch", "duel", "--json", "--player", "Ann", "--rounds", 2).code == 0
    assert load_player("Ann", pytest.fail).modes["duel"].played == 2
    assert cli("players", "--forget", "Ann").code == 0


# The signal comes just as the fourth round is being stored, or as the next one begins.
AT_ROUND_4 = """
import os
from game.core import session, stores
from game.core.records import replay
from game.storage import growing_file
growing_file.IN_PLACE_FROM = 0
cls = {cls}
method = cls.{method}
calls = []
def signal_first(*arguments):
    calls.append(1)
    if len(calls) == {call}:
        os.kill(os.getpid(), {number})
    method(*arguments)
cls.{method} = signal_first
"""


@posix_only
@pytest.mark.parametrize("name", ["r.json", "r.json.gz"])
@pytest.mark.parametrize(
    ("stop", "cls", "method", "call"),
    [
        ("SIGKILL", "session.Session", "next_round", 5),
        ("SIGINT", "stores.Stores", "save_replays", 4),
        ("SIGTERM", "stores.Stores", "save_fight", 4),
    ],
)
def test_every_finished_round_is_in_the_recording_and_the_save(
    tmp_path, name, stop, cls, method, call
):
    number, path = int(getattr(signal, stop)), tmp_path / name
    process = start(
        *("watch", "duel", "--agent", "cdms", "--rounds", 99, "--player", "Ann", "--record", path),
        "--headless",
        prelude=AT_ROUND_4.format(cls=cls, method=method, call=call, number=number),
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    assert finish(process)[0] in (-number, 128 + number)
    content = gzip.decompress(path.read_bytes()) if name.endswith("gz") else path.read_bytes()
    assert [each["round"] for each in json.loads(content)["replay"]["rounds"]] == [1, 2, 3, 4]
    assert len(replay.read_replay(path, MODES).rounds) == 4
    assert load_player("Ann", pytest.fail).modes["duel"].played == 4


@pytest.fixture
def duel():
    return replay.read_replay(SAMPLES / "replay-1-duel.json.gz", MODES).rounds[0]


@pytest.fixture
def in_place(monkeypatch):
    monkeypatch.setattr(growing_file, "IN_PLACE_FROM", 0)
    monkeypatch.setattr(replay, "IN_PLACE_FROM", 0)


def test_a_long_recording_writes_each_round_once(tmp_path, duel, in_place, monkeypatch):
    whole, write = [], growing_file.write_atomically
    monkeypatch.setattr(growing_file, "write_atomically", lambda *a: whole.append(write(*a)))
    writer = replay.ReplayWriter(path := tmp_path / "r.json.gz", 1)
    for count in range(1, 6):
        writer.add(duel, {"profiles": ["x" * (500 // count)]})
        assert replay.read_replay(path, MODES).rounds == [duel] * count
    assert len(whole) == 1


@pytest.mark.parametrize("name", ["r.json", "r.json.gz"])
def test_a_recording_cut_in_mid_write_keeps_its_whole_rounds(tmp_path, duel, in_place, name):
    writer, sizes = replay.ReplayWriter(path := tmp_path / name, 1), []
    for _ in range(3):
        writer.add(duel, {})
        sizes.append(path.stat().st_size)
    os.truncate(path, (sizes[1] + sizes[2]) // 2)
    with pytest.warns(InputWarning, match="only its 2 whole rounds"):
        assert replay.read_replay(path, MODES).rounds == [duel] * 2


def test_a_full_disk_leaves_a_recording_whole_and_it_catches_up(tmp_path, duel, in_place):
    resource = pytest.importorskip("resource")
    writer = replay.ReplayWriter(path := tmp_path / "r.json", 1)
    writer.add(duel, {})
    before, limits = path.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 5000, limits[1]))
    try:
        with pytest.raises(InputError, match="cannot be written"):
            writer.add(duel, {})
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert path.read_bytes() == before
    writer.close()
    assert len(replay.read_replay(path, MODES).rounds) == 2


@pytest.mark.parametrize("last", ["add", "close"])
def test_two_recordings_to_one_name_are_both_kept(tmp_path, duel, last):
    first = replay.ReplayWriter(path := tmp_path / "r.json.gz", 1)
    first.add(duel, {})
    replay.ReplayWriter(path, 2).add(duel, {})
    with pytest.warns(InputWarning, match="r-2.json.gz"):
        first.add(duel, {}) if last == "add" else first.close()
    kept = [replay.read_replay(each, MODES) for each in (path, tmp_path / "r-2.json.gz")]
    assert [(each.seed, len(each.rounds)) for each in kept] == [(2, 1), (1, 1 + (last == "add"))]


HANG_UP = """
import os, signal
from game.ui.tour.scene import TourScene
TourScene.draw = lambda *_: os.killpg(0, signal.SIGHUP)
"""


@posix_only
def test_closing_the_terminal_ends_the_tour_and_its_worker_quietly():
    process = start(
        "tour",
        prelude=HANG_UP,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    )
    code, _, err = finish(process)  # This waits for the worker too, which shares its stderr.
    assert (code, err) == (129, "The terminal has closed.\n")
