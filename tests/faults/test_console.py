import os
import signal
from pathlib import Path

import pytest

from tests.faults.process import finish, posix_only, start


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_narrow_console_in_another_folder_still_gets_the_match(encoding, tmp_path):
    (tmp_path / "bot.yaml").write_text("{name: 姬→ë, mode: duel, weights: {strike: 1}}", "utf-8")
    narrow = {"PYTHONIOENCODING": encoding}
    watch = start(
        "watch", "duel", "--bot", "bot.yaml", "--headless", environment=narrow, cwd=tmp_path
    )
    code, out, err = finish(watch)
    assert (code, err) == (0, "")
    assert "\\u59ec\\u2192" in out.decode(encoding)


@posix_only
@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_reader_that_has_left_is_no_error(stream):
    reading, writing = os.pipe()
    os.close(reading)
    process = start(
        "players", "--json" if stream == "stdout" else "--forget=A", **{stream: writing}
    )
    os.close(writing)
    code, _, err = finish(process)
    assert (code, err) == (0 if stream == "stdout" else 2, "")


@posix_only
@pytest.mark.parametrize(("closed", "shown"), [(1, "No player"), (2, "")])
def test_a_closed_stream_is_no_error_and_messages_stay_off_stdout(closed, shown):
    code, out, err = finish(start("players", preexec_fn=lambda: os.close(closed)))
    assert (code, out, err[:9]) == (0, b"", shown)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_output_to_a_full_disk_is_reported():
    with Path("/dev/full").open("wb") as full:
        code, _, err = finish(start("players", "--json", stdout=full))
    assert (code, err) == (2, "error: the output cannot be written: No space left on device\n")


# Like the compiler, this is deaf to signals: it blocks in C, without the GIL, for minutes.
DEAF = """
import hashlib, game.core.models.finding
def deaf(*_, **__):
    print("busy", flush=True)
    hashlib.pbkdf2_hmac("sha256", b"", b"", 2**31 - 1)
game.core.models.finding.build_model = game.core.models.finding.find_model = deaf
"""


@posix_only
@pytest.mark.parametrize(
    ("command", "sent", "code", "said"),
    [
        ("build_model", signal.SIGINT, 130, "Interrupted."),  # It compiles on another thread,
        ("watch", signal.SIGINT, 130, "Interrupted."),  # and this one on the main thread.
        ("build_model", signal.SIGTERM, 143, "Terminated."),
    ],
)
def test_a_signal_does_not_wait_for_the_compiler(command, sent, code, said):
    process = start(
        *(command, "duel", "--json"),
        prelude=DEAF,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert process.stdout.readline() == b"busy\n"
    process.send_signal(sent)
    ended, _, err = finish(process)
    assert (ended, err.count(said), "Traceback" in err) == (code, 1, False)


def test_with_no_home_it_plays_and_says_that_nothing_is_kept(tmp_path):
    homeless = (
        "import platformdirs\ndef none(*_): raise RuntimeError\nplatformdirs.user_data_path = none"
    )
    process = start(
        *("watch", "duel", "--json", "--player", "Ann"),
        prelude=homeless,
        environment={"ADAPTIVE_ARENA_HOME": "", "TMPDIR": str(tmp_path)},
        cwd=tmp_path,
    )
    code, _, err = finish(process)
    assert (code, "nothing is kept" in err, list(tmp_path.iterdir())) == (0, True, [])


def test_with_an_unwritable_user_folder_only_saving_fails(cli, home):
    home.write_text("a file")
    assert cli("watch", "duel", "--json").code == cli("players").code == 0
    for command in (("watch", "duel", "--json", "--player", "Ann"), ("build_model", "duel")):
        result = cli(*command)
        assert result.code == 2
        assert str(home) in result.err and "a file is in the place of a folder" in result.err


@posix_only
def test_a_worker_starts_though_stderr_is_closed():
    prelude = """
from game.core.jobs.worker import Worker
from tests.core.work import failing
sys.exit(Worker().start(failing).poll(60) != [1])
"""
    assert finish(start(prelude=prelude, preexec_fn=lambda: os.close(2)))[0] == 0
