import pytest

from game.storage.folders import shipped
from game.ui.duel.legend import class_cycle
from game.ui.scenes.fight import FightScene
from game.ui.scenes.result import ResultScene
from tests.random_play import session_of

FILE = shipped("data", "scenarios", "short-duel.yaml")


def test_the_legend_has_the_circle_of_classes_only_where_there_is_one():
    sessions = session_of("duel", FILE), session_of("duel")
    for session in sessions:
        session.next_round()
    assert [class_cycle(each.record.stage) for each in sessions] == [
        ["melee", "ranged", "healer"],
        [],
    ]


@pytest.mark.parametrize("presses", [0, 1, 2])
def test_a_short_duel_is_played_to_its_result_under_each_overlay(user, presses):
    user.fight("duel", scenario=FILE, player="Ann")
    user.press(*["O"] * presses)
    user.play_out()
    buttons = [row.name for row in user.wait_for(ResultScene).list.rows]
    assert "Dossier" in buttons and "Learn my style" not in buttons


def test_the_menu_offers_the_short_duel_with_its_rival_and_bots(user):
    user.go("Single fights", "Set up a bot's match", "Mode")
    user.choose("Scenario")
    rows = {row.name: row for row in user.scene.list.rows}
    assert rows["Rival"].options[0].startswith("cdms-open") and "baiter" in rows["Bot"].options
    user.choose("Start")
    record = user.wait_for(FightScene).session.record
    assert (record.stage.title, record.agent, record.bot) == (
        "The Short Duel",
        "cdms-open",
        "melee",
    )
