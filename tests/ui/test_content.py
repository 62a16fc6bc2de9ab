"""Scenarios other than the usual ones, and names for which there is no art."""

from typing import get_args

import pygame
import pytest

from game.boss.records.narration import event_lines
from game.boss.records.stage import stage
from game.boss.scenario import BossScenario
from game.storage.folders import shipped
from game.ui.boss.animation import Animation
from game.ui.boss.scenery import SCENERIES
from game.ui.drawing import palette, sprites
from game.ui.input.intents import Command
from game.ui.scenes.fight import FightScene
from game.ui.scenes.loading import LoadingScene
from tests.boss.sandbox import PLAIN, Sandbox

BOSS_TEXT = shipped("data", "boss.yaml").read_text("utf-8")


def drop_in(home, name, text):
    (home / "scenarios").mkdir(parents=True, exist_ok=True)
    (home / "scenarios" / name).write_text(text, "utf-8")


def row(user, name):
    return next(row for row in user.scene.list.rows if row.name == name)


def test_the_second_scenario_is_watched_from_the_menu_with_its_own_bot(user):
    user.go("Single fights", "Set up a bot's match")
    user.choose("Scenario")
    user.choose("Bot", step=-1)
    user.choose("Start")
    record = user.wait_for(FightScene).session.record
    assert (record.stage.look, record.bot) == ("mire", "stormcaller")
    assert record.stage.styles == ("melee", "ranged", "support", "storm")
    user.use(Command.HELP)
    user.click(Command.NEXT)
    assert user.scene.page == 1


def test_changing_the_bot_goes_through_the_scenarios_own_and_past_a_broken_one(user, home):
    drop_in(home, "mine.yaml", BOSS_TEXT)
    (bots := home / "scenarios" / "mine").mkdir()
    (bots / "broken.yaml").write_text("")
    (bots / "Idle-One.yaml").write_text("{name: sloth, mode: boss, sequence: wait}")
    play = user.fight(bot="melee", scenario=bots.with_suffix(".yaml")).session
    seated = []
    for _ in range(5):
        user.use(Command.CHANGE_BOT)
        seated.append(play.player.name)
    assert seated == ["ranged", "sloth", "sloth", "healer", "melee"]
    assert "broken.yaml" in user.stack.notices[0]


def test_a_scenarios_bot_is_not_carried_into_another_scenario(user):
    user.go("Single fights", "Set up a bot's match")
    user.choose("Scenario")
    user.choose("Bot", step=-1)
    user.choose("Scenario", step=-1)
    user.choose("Start")
    assert user.wait_for(FightScene).session.record.bot == "melee"


def test_a_file_in_the_users_folder_is_played_and_stays_chosen(user, home):
    drop_in(home, "Mine.YML", BOSS_TEXT.replace("The Cinder Vault", "My Vault"))
    drop_in(home, "duel.yaml", shipped("data", "duel.yaml").read_text("utf-8"))
    user.go("Single fights", "Set up a fight")
    vault, mire, *encounters, mine = row(user, "Scenario").options
    assert (vault, mire, mine) == ("The Cinder Vault", "The Drowned Mire", "Mine: My Vault")
    assert "The Forge" in encounters and "The Moonlit Court" not in encounters
    user.choose("Scenario", step=-1)
    user.use(Command.BACK)
    user.choose("Set up a bot's match")
    user.choose("Start")
    assert user.wait_for(FightScene).session.record.stage.title == "My Vault"


def test_each_copy_is_a_new_file_and_is_then_the_one_chosen(user, home):
    drop_in(home, "my-boss.yaml", "mine")
    user.go("Single fights", "Set up a fight")
    user.choose("Make my own copy")
    copy = home / "scenarios" / "my-boss-2.yaml"
    assert (copy.read_text("utf-8"), copy.with_stem("my-boss").read_text()) == (BOSS_TEXT, "mine")
    assert str(copy) in row(user, "Scenario").about


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "the file is empty"), (BOSS_TEXT.replace("look: vault", "look: myre"), "myre")],
    ids=["unreadable", "unknown look"],
)
def test_a_broken_scenario_shows_its_error(user, home, text, cause):
    drop_in(home, "bad.yaml", text)
    user.go("Single fights", "Set up a fight")
    user.choose("Scenario", step=-1)
    user.choose("Start")
    loading = user.wait_for(LoadingScene)
    user.wait_until(lambda: loading.failure)
    assert "bad.yaml" in loading.failure and cause in loading.failure


def test_each_look_that_a_scenario_may_name_has_all_its_art():
    assert set(get_args(BossScenario.model_fields["look"].annotation)) == SCENERIES.keys()
    for art in SCENERIES.values():
        assert sprites.sheet(art.tiles).keys() == {"floor", "pillar", "wall", "torch", "banner"}
        assert sprites.sheet(art.boss).keys() == {"idle", "attack", "windup", "hurt", "fall"}
        assert sprites.sheet(art.helper).keys() == {"idle", "attack", "hurt", "fall"}
        assert {art.boss_blow, art.helper_blow, art.big_attack} <= sprites.sheet("effects").keys()
        assert art.hazard[1] in sprites.sheet(art.hazard[0])


def test_names_with_no_art_get_icons_that_differ():
    names = ("venom", "vortex", "spell1", "spell2", "x", "молния", "雷", "élan", "\ud800")
    assert len({pygame.image.tobytes(sprites.icon(name), "RGBA") for name in names}) == len(names)


def test_a_new_ability_is_acted_out_in_its_classs_colour_and_its_drain_is_named():
    venom = {"class": "tricks", "aim": "foe", "range": 5, "damage": 4, "status": "poisoned"}
    box = Sandbox(
        "P...B A....",
        abilities=PLAIN["abilities"] | {"venom": venom},
        statuses=PLAIN["statuses"] | {"poisoned": {"turns": 3, "drain": 4}},
    )
    before, scene = box.frame, stage(box.scenario)
    box.turn("venom", "fireball")
    events = box.events
    assert event_lines(scene, events)[:3] == [
        "P: venom, B -4, B poisoned",
        "A: fireball, B -10",
        "B: poisoned, -4",
    ]
    bolt = Animation(scene, before, events).effects[0]
    assert (bolt.start, bolt.end, bolt.dye) == ((0, 0), (4, 0), palette.series(3))
