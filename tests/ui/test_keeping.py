"""What the window keeps between runs: players, replays and settings."""

import json

import pygame
import pytest

from game.core.records import latest_replays, replay
from game.modes import MODES, TYPED_NAMES
from game.storage.players import load_player, save_path
from game.ui.input.intents import Command, Key, Pick, Seek, Slot, Typed
from game.ui.scenes.fight import FightScene
from game.ui.scenes.replay import ReplayScene
from game.ui.scenes.result import ResultScene


@pytest.mark.parametrize("mode", TYPED_NAMES)
def test_a_player_is_known_and_greeted_after_a_restart(start, mode):
    user = start()
    stranger = user.fight(mode, player="A").session.record.frame.reading
    user.play_out()
    fight = start().fight(mode, player="A")
    assert fight.session.record.frame.reading != stranger
    assert fight.view.speech.startswith("A") and "of 1" in fight.view.speech


def test_a_guest_leaves_no_trace(user, home):
    user.go("Dossier", "Change player", "A guest", "Single fights", "Boss fight")
    user.wait_for(FightScene)
    user.play_out()
    user.stack.quit()
    assert not list(home.rglob("*.json"))


def test_a_new_player_is_named_by_keys_and_clicks_and_chosen_next_time(start):
    user = start()
    user.go("Dossier", "Change player")
    user.choose("New player")
    user.press("Enter")  # There is no name yet.
    user.click(Typed("Q"))
    user.post(pygame.TEXTINPUT, text="é/2x")
    user.press("Backspace")
    user.click(Key("Enter"))
    assert user.scene.player == start().scene.player == "Qé/2"


def test_a_save_that_cannot_be_written_is_a_notice_and_play_goes_on(user, home):
    home.touch()
    user.fight("duel", player="A")
    user.play_out()
    user.wait_for(ResultScene)
    assert "cannot be written" in user.stack.notices[0]


def test_a_newer_save_is_left_alone(user):
    save_path("A").parent.mkdir(parents=True)
    save_path("A").write_text('{"version": 99}')
    user.fight("duel", player="A")
    user.play_out()
    assert "newer" in user.stack.notices[0]
    assert save_path("A").read_text() == '{"version": 99}'


@pytest.mark.parametrize("mode", TYPED_NAMES)
def test_a_kept_replay_scrubs_both_ways_to_what_was_shown(user, mode):
    live = user.fight(mode, player="A").session.record
    user.play_out()
    user.stack.to_menu()
    user.idle(0.1)
    user.go("Single fights", "Replays")
    user.press("Enter")
    scene = user.wait_for(ReplayScene)
    user.click(Seek(len(live.turns)))
    assert scene.view.record.over
    user.point(Seek(9), held=True)
    user.press("Left", "Left", "Right")
    assert list(map(vars, scene.view.record.frames)) == list(map(vars, live.frames[:9]))
    assert not scene.view.record.over


def test_a_fight_that_is_left_has_a_replay_but_is_not_counted(user, tmp_path):
    user.fight(player="A", record=tmp_path / "left.json")
    user.press("Space")
    user.post(pygame.QUIT)
    user.idle(0.1)
    (record,) = replay.read_replay(tmp_path / "left.json", MODES).rounds
    assert (len(record.turns), record.over, len(latest_replays.kept_replays())) == (1, False, 1)
    assert load_player("A", print).modes == {}


def test_only_the_latest_replays_are_kept(user, home, monkeypatch):
    monkeypatch.setattr(latest_replays, "MOST_KEPT", 2)
    (home / "replays").mkdir(parents=True)
    (own := home / "replays" / "0-mine.json").touch()
    for turns in (1, 2, 3):
        user.fight("duel", bot="melee").skip_to(turns)
        user.stack.pop()
    assert [kept.turns for kept in latest_replays.kept_replays()] == ["3", "2"]
    assert own.exists()


def test_settings_and_rebound_keys_outlast_a_restart(start):
    user = start()
    for row in ("Settings", "Volume", "Motion", "Keys", "Wait"):
        user.choose(row)
    user.press("Enter", "4")  # Enter cannot be bound.
    user = start()
    assert (user.stack.settings.volume, user.stack.settings.reduced_motion) == (70, True)
    record = user.fight().session.record
    user.press("4")
    assert record.turns[0].player_action == "wait"
    user.point(Slot(3))
    user.press("Space")  # It has taken the ability's place.
    assert record.turns[1].player_action == record.stage.abilities[3].name


def test_the_mouse_turns_the_pages_of_a_long_list(user):
    user.choose("Settings")
    user.choose("Keys")
    user.click(Seek(8))
    assert user.find(Pick(15))


@pytest.mark.parametrize("mode", TYPED_NAMES)
def test_the_overlay_has_three_levels_and_the_choice_is_saved(user, home, mode):
    user.fight(mode)
    levels = []
    for _ in range(3):
        user.click(Command.OVERLAY)
        user.click(user.next_move())
        levels.append(json.loads((home / "settings.json").read_text())["overlay"])
    assert levels == ["full", "off", "simple"]


@pytest.mark.parametrize("text", ["", "[1]", '{"volume": 900}', '{"version": 2, "volume": "x"}'])
def test_bad_settings_are_reported_and_never_overwritten(start, home, text):
    home.mkdir()
    (home / "settings.json").write_text(text)
    user = start()
    assert "settings.json" in user.stack.notices[0]
    user.choose("Settings")
    user.choose("Volume")
    assert text in [path.read_text() for path in home.glob("settings.*")]
