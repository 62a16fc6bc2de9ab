import json
import os
import shutil
import signal
import time
import unicodedata

import pytest

from game.storage import players
from game.storage.atomic import write_atomically
from game.storage.errors import InputError
from game.storage.players import load_player, save_path, updating
from game.storage.save_format import History
from game.storage.settings import Settings, load_settings, save_settings
from tests.faults.process import SAMPLES, finish, posix_only, start

# Each kind of file, written by the game's own code, in a process that needs no rules.
WRITERS = {
    "save": """
from game.storage.players import updating
from game.storage.save_format import History
def write(n):
    with updating("Ann", print) as save:
        save.modes["duel"] = History(played=n)
""",
    "settings": """
from game.storage.settings import Settings, save_settings
def write(n):
    save_settings(Settings(volume=n))
""",
    "replay": """
from game.core.records.fight import FightRecord
from game.core.records.replay import ReplayWriter
def write(n):
    ReplayWriter(user_folder("r.json"), n).add(FightRecord("duel", "cdms", None, []), {})
""",
    "model": """
from game.storage.model_file import write_model
def write(n):
    write_model(user_folder(), "duel", "0", {"a": [n]}, {})
""",
}
FAULTS = {
    "kill": "os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)",
    "terminate": "os.fsync = lambda _: signal.raise_signal(signal.SIGTERM)",
    "full disk": "resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))",
}
COMMAND = """
import os, resource, shutil, signal, game.cli.players
from game.storage.folders import user_folder
{writer}
def run(_):
    write(1)
    shutil.copytree(user_folder(), user_folder().with_name("before"))
    {fault}
    write(2)
game.cli.players.run = run
"""


def contents(folder):
    return {p.name: p.read_bytes() for p in folder.rglob("*") if p.is_file() and p.name != ".lock"}


@posix_only
@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("kind", WRITERS)
def test_a_write_that_is_cut_short_leaves_the_previous_file_whole(home, kind, fault):
    prelude = COMMAND.format(writer=WRITERS[kind], fault=FAULTS[fault])
    code, _, err = finish(start("players", prelude=prelude))
    before, after = contents(home.with_name("before")), contents(home)
    assert len(before) == 1 and before.items() <= after.items()
    assert code == {"kill": -signal.SIGKILL, "terminate": 143, "full disk": 2}[fault]
    if fault == "full disk":
        assert f"{next(iter(before))}: cannot be written: File too large" in err
    if fault == "kill":
        (litter,) = home.rglob("*.tmp")
        write_atomically(litter.with_name("next"), b"")
        assert litter.exists()  # Its writer might still be at work.
        os.utime(litter, (0, time.time() - 100))
        write_atomically(litter.with_name("next"), b"")
    assert not list(home.rglob("*.tmp"))


@posix_only
def test_a_link_stays_a_link_and_a_pipe_is_not_replaced(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "file")
    write_atomically(tmp_path / "link", b"new")
    assert (tmp_path / "link").is_symlink() and (tmp_path / "file").read_bytes() == b"new"
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="a pipe"):
        write_atomically(tmp_path / "pipe", b"new")


def test_two_games_at_once_lose_no_fight(cli):
    match = ("watch", "duel", "--agent", "cdms", "--player", "Ann", "--rounds", 15, "--json")
    games = [start(*match, "--bot", bot) for bot in ("melee", "ranged")]
    ends = [finish(game) for game in games]
    assert [code for code, _, _ in ends] == [0, 0]
    assert [err for _, _, err in ends] == ["", ""]
    played = [each for _, out, _ in ends for each in json.loads(out)["series"][0]["rounds"]]
    history = load_player("Ann", pytest.fail).modes["duel"]
    assert sorted(fight.score for fight in history.fights) == sorted(p["score"] for p in played)
    assert (history.played, history.agent_wins) == (30, sum(p["won"] for p in played))


def test_a_save_that_another_game_has_just_mended_is_not_set_aside(monkeypatch):
    write_atomically(path := save_path("Ann"), b"{")
    read = players.read_json

    def read_as_the_other_game_saves(*arguments):
        try:
            return read(*arguments)
        finally:
            write_atomically(path, b'{"name": "Ann", "modes": {"duel": {"played": 1}}}')

    monkeypatch.setattr(players, "read_json", read_as_the_other_game_saves)
    assert load_player("Ann", pytest.fail).modes["duel"].played == 1


def test_a_save_never_grows_past_what_can_be_read(monkeypatch):
    monkeypatch.setattr(players, "MOST_BYTES", 50)
    with pytest.raises(InputError, match="the limit is 50"), updating("Ann", pytest.fail) as save:
        save.modes["duel"] = History()
    assert not save_path("Ann").exists()


def test_damaged_settings_never_overwrite_those_set_aside_before(home):
    for content in (b"first", b"second"):
        write_atomically(home / "settings.json", content)
        assert load_settings(lambda _: None) == Settings()
    save_settings(Settings())
    kept = contents(home)
    assert (kept["settings.damaged-1"], kept["settings.damaged-2"]) == (b"first", b"second")


NAMES = [
    *("../x", "/x", "C:\\x", "..", "CON", "nul.txt", "=1+1", "<b>", "{0}%s", "姬", "x" * 60),
    *("\u200b", "\x1b[2J", "a\nb", "Zo\udceb", "Zo\udce9"),  # The last two are not UTF-8.
]


def test_a_name_is_only_ever_text(cli, home, monkeypatch):
    monkeypatch.chdir(home.parent)
    for name in NAMES:
        assert cli("watch", "duel", "--agent", "script-1", "--json", "--player", name).code == 0
    listed = cli("players").out
    assert len(listed.splitlines()) == len(NAMES) and "\x1b" not in listed
    assert all(home / "players" in p.parents for p in home.parent.rglob("*") if p.is_file())
    assert [cli("players", "--forget", name).code for name in NAMES] == [0] * len(NAMES)
    assert not contents(home)


def test_every_spelling_of_a_name_is_one_player():
    spellings = ["Zoë", unicodedata.normalize("NFD", "Zoë"), " ZOË ", "Zo\udcc3\udcab"]
    assert len(set(map(save_path, spellings))) == 1


@pytest.mark.parametrize("name", ["", " \t", "\u3000", "x" * 61])
def test_an_empty_or_endless_name_is_refused(cli, name):
    for command in (("watch", "duel", "--json", "--player"), ("players", "--forget")):
        result = cli(*command, name)
        assert (result.code, "1 to 60 characters" in result.err) == (2, True)


def test_listing_players_leaves_other_files_alone(cli, home):
    write_atomically(path := save_path("Sample"), (SAMPLES / "save-1.json").read_bytes())
    for other in ("notes.json", f"{path.stem}.extra.json", f"{path.stem}.npz"):
        path.with_name(other).write_text("not a save")
    shutil.copy(path, path.with_stem(f"{path.stem} - Copy"))
    before, listed = contents(home), cli("players", "--json")
    assert [player["name"] for player in listed.json()["players"]] == ["Sample"]
    assert (listed.err, contents(home)) == ("", before)
