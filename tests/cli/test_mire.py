"""The shipped Mire's balance, and users' copies of the Mire as it was released."""

import pytest

from game.modes import BOSS
from game.storage.folders import shipped
from tests.faults.process import SAMPLES

pytestmark = pytest.mark.slow

MIRE = shipped("data", "scenarios", "mire.yaml")


def win_rate(cli, bot):
    flags = "--scenario", MIRE, "--bot", bot, "--series", 100, "--json"
    return sum(s["rounds"][0]["won"] for s in cli("watch", "boss", *flags).json()["series"]) / 100


@pytest.mark.parametrize("ability", BOSS.scenario(MIRE).abilities)
def test_no_single_key_wins_the_mire(cli, tmp_path, ability):
    (bot := tmp_path / "bot.yaml").write_text(f"{{name: one, mode: boss, sequence: {ability}}}")
    assert win_rate(cli, bot) <= 0.3


@pytest.mark.parametrize("bot", ["melee", "ranged", "healer", "stormcaller"])
def test_every_style_can_win_the_mire(cli, bot):
    assert win_rate(cli, bot) >= 0.7


def test_a_copy_of_the_released_mire_plays_as_it_did_with_no_build(cli, home):
    flags = "--scenario", SAMPLES / "released-mire.yaml", "--bot", "melee,ranged,healer"
    result = cli("watch", "boss", *flags, "--rounds", 3, "--json")
    played = [(each["score"], each["turns"]) for each in result.json()["series"][0]["rounds"]]
    assert (played, result.err) == ([(29, 29), (64, 27), (123, 28)], "")
    assert not (home / "models").exists()
