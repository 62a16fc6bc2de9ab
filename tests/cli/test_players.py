import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from game.core.game import Game
from game.core.host import Host
from game.core.session import Session
from game.core.setup import Setup
from game.core.stores import Stores
from game.modes import MODES
from game.storage.players import load_player, save_path, updating
from game.storage.save_format import MOST_FIGHTS, History

SAMPLES = Path(__file__).parents[1] / "samples"


def rounds(cli, *arguments):
    return cli("watch", *arguments, "--json", "--trace").json()["series"][0]["rounds"]


@pytest.mark.parametrize(
    ("mode", "agent"), [("duel", "cdms"), ("duel", "cdms-plus"), ("boss", "implant-plus")]
)
def test_a_restart_changes_nothing_that_the_agent_knows(mode, agent):
    def session(player):
        game = Game.of(MODES[mode], Setup(mode, agent, "melee", player=player))
        return Session(game.loaded(Host()), trace=True, stores=Stores.of(game, Host()))

    kept = session("Ann")
    kept.play_round()
    restarted, stranger = session("ANN"), session(None)
    restarted.rounds = stranger.rounds = 1
    kept.stores.save = None
    traces = [each.play_round().traces for each in (kept, restarted, stranger)]
    assert traces[0] == traces[1] != traces[2]


def test_the_rival_knows_a_named_player_and_nobody_else(cli, home):
    flags = ("duel", "--agent", "cdms", "--bot", "melee")
    rounds(cli, *flags, "--rounds", 2)
    assert not (home / "players").exists()
    rounds(cli, *flags, "--rounds", 2, "--player", "Ann")
    assert rounds(cli, *flags, "--player", "Ann")[0]["trace"][0]["system"] == "script-3"
    assert rounds(cli, *flags, "--player", "Bob")[0]["trace"][0]["system"] == "script-1"


def test_any_text_is_a_name_and_can_be_forgotten(cli, home):
    names = ["../x", "<b>", "=1+1", "CON", "Zoë"]
    for name in names:
        rounds(cli, "duel", "--player", name)
    assert [player["name"] for player in cli("players", "--json").json()["players"]] == names
    assert all(home / "players" in path.parents for path in home.parent.rglob("*.json"))
    assert cli("players", "--forget", "zoë").code == 0
    assert "Zoë" not in cli("players").out
    assert cli("players", "--forget", "Zoë").code == 2


def test_the_record_of_fights_is_bounded(cli):
    rounds(cli, "duel", "--agent", "script-1", "--rounds", MOST_FIGHTS + 3, "--player", "Ann")
    history = load_player("Ann", pytest.fail).modes["duel"]
    assert (history.played, len(history.fights)) == (MOST_FIGHTS + 3, MOST_FIGHTS)


@pytest.mark.parametrize(
    "damage", [lambda text: text[:90], lambda text: text.replace('"Ann"', "[]")]
)
def test_a_damaged_save_is_set_aside_and_never_overwritten(cli, damage):
    rounds(cli, "duel", "--agent", "cdms", "--player", "Ann")
    damaged = damage(save_path("Ann").read_text("utf-8"))
    save_path("Ann").write_text(damaged, "utf-8")
    result = cli("watch", "duel", "--agent", "cdms", "--player", "Ann", "--json")
    assert (result.code, "damaged" in result.err) == (0, True)
    assert save_path("Ann").with_suffix(".damaged-1").read_text("utf-8") == damaged


def test_a_save_from_a_newer_version_is_refused_and_left_alone(cli):
    save_path("Ann").parent.mkdir(parents=True)
    save_path("Ann").write_text(newer := json.dumps({"version": 4, "name": "Ann"}))
    result = cli("watch", "duel", "--player", "Ann", "--json")
    assert (result.code, save_path("Ann").read_text()) == (2, newer)
    assert f"{save_path('Ann')}: save format 4" in result.err


def test_games_that_save_at_once_lose_nothing():
    def finish_a_fight(_):
        with updating("Ann", pytest.fail) as save:
            save.modes.setdefault("duel", History()).played += 1

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(finish_a_fight, range(20)))
    assert load_player("Ann", pytest.fail).modes["duel"].played == 20


def test_a_save_of_format_1_opens_whole(cli):
    save_path("Sample").parent.mkdir(parents=True)
    shutil.copy(SAMPLES / "save-1.json", save_path("Sample"))
    duel = rounds(cli, "duel", "--agent", "cdms", "--player", "Sample")[0]["trace"][0]
    boss = rounds(cli, "boss", "--bot", "melee", "--player", "Sample")[0]["trace"][0]
    assert (duel["profile"], duel["system"]) == ("P1", "script-3")
    assert boss["belief"]["ranged"] > 0.5
    assert load_player("Sample", pytest.fail).modes["duel"].played == 4
