"""Chords, the keypad, held keys, text input and the labels of other layouts."""

from collections import defaultdict

import pygame
import pytest

from game.ui.input import key_labels, keyboard, keys
from game.ui.input.intents import Command, Slot
from game.ui.scenes.replay import ReplayScene

REPEATS_IN_A_SECOND = 13  # At 0.4 s, and then every 0.05 s up to 1 s.


def press(user, key, mod=0):
    user.post(pygame.KEYDOWN, scancode=keys.SCANCODES[key], mod=mod)
    user.window.advance(0)


def type_text(user, text, kind=pygame.TEXTINPUT):
    user.post(kind, text=text)
    user.window.advance(0)


def open_the_name_field(user):
    user.go("Dossier", "Change player")
    user.choose("New player")


@pytest.fixture
def hold(user, monkeypatch):
    """Holds a key for a little over a second, and lets it go."""
    pressed = defaultdict(bool)
    monkeypatch.setattr(pygame.key, "get_pressed", lambda: pressed)

    def hold(key):
        pressed[1] = True
        user.post(pygame.KEYDOWN, scancode=keys.SCANCODES[key], key=1)
        user.window.advance(0)
        for _ in range(34):
            user.window.advance(0.03)
        pressed[1] = False
        user.idle(0.5)

    return hold


@pytest.mark.parametrize("name", ["LCTRL", "RCTRL", "LALT", "RALT", "LGUI", "RGUI", "MODE"])
def test_a_chord_spends_no_turn(user, name):
    record = user.fight().session.record
    for key in ("S", "2", "Left", "Space"):
        press(user, key, getattr(pygame, f"KMOD_{name}"))
    assert record.turns == []


def test_shift_and_the_locks_make_no_chord(user):
    record = user.fight().session.record
    for mod in (pygame.KMOD_LSHIFT, pygame.KMOD_CAPS, pygame.KMOD_NUM):
        press(user, "Space", mod)
    assert len(record.turns) == 3


def test_the_keypad_follows_num_lock_unless_its_key_is_bound(user, monkeypatch):
    monkeypatch.setattr(keyboard, "_HAS_NUM_LOCK", True)
    record = user.fight().session.record
    column, row = record.frame.units[0].tile
    press(user, "Num4")
    assert record.frame.units[0].tile == (column - 1, row)
    press(user, "Num4", pygame.KMOD_NUM)
    assert record.turns[1].player_action == record.stage.abilities[3].name
    keys.bind({"wait": "Num4"})
    assert keys.intent_of("Num4", True) is keys.intent_of("Num4", False) is Command.WAIT
    assert keys.intent_of("Num0") == Slot(9)


def test_a_held_arrow_runs_down_a_list_and_stops_at_its_end(user, hold):
    user.choose("Settings")
    user.choose("Keys")
    hold("Down")
    assert user.scene.list.focus == 1 + REPEATS_IN_A_SECOND
    hold("Down")
    hold("Down")
    assert user.scene.list.focus == len(user.scene.list.rows) - 1


def test_a_held_arrow_turns_a_choice_up_to_its_last_option(user, hold):
    user.choose("Settings")
    hold("Right")
    assert user.stack.settings.volume == 100


def test_a_held_arrow_scrubs_a_replay_both_ways(user, hold):
    fight = user.fight(bot="melee")
    fight.skip_to(20)
    user.stack.push(replay := ReplayScene(user.stack, fight.session.replay()))
    hold("Right")
    assert replay.turn == 1 + REPEATS_IN_A_SECOND
    user.press("End")
    hold("Left")
    assert replay.turn == 20 - 1 - REPEATS_IN_A_SECOND


@pytest.mark.parametrize(
    ("bot", "key"), [(None, "Space"), (None, "Left"), ("melee", "Enter"), ("melee", "Right")]
)
def test_a_held_key_spends_one_turn(user, hold, bot, key):
    record = user.fight(bot=bot).session.record
    hold(key)
    assert len(record.turns) == 1


def test_a_held_enter_opens_one_screen(user, hold):
    user.press("Home")
    hold("Enter")
    assert len(user.stack.scenes) == 2


def test_a_held_backspace_goes_on_deleting(user, hold):
    open_the_name_field(user)
    type_text(user, "Ann" + "x" * (1 + REPEATS_IN_A_SECOND))
    hold("Backspace")
    user.press("NumEnter")
    assert user.scene.player == "Ann"


def test_text_input_is_on_only_in_a_text_field(start, monkeypatch):
    calls = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: calls.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: calls.append("off"))
    user = start()
    for row in ("Settings", "Keys", "Wait"):  # It waits for a key here, and not for text.
        user.choose(row)
    user.press("Esc", "Esc", "Esc")
    assert calls == ["off"]
    open_the_name_field(user)
    assert calls == ["off", "on"]
    user.press("Esc")
    assert calls == ["off", "on", "off"]


def test_an_input_method_keeps_enter_and_backspace_while_it_composes(user):
    open_the_name_field(user)
    type_text(user, "山")
    type_text(user, "た", pygame.TEXTEDITING)
    user.press("Backspace", "Enter")
    type_text(user, "田")
    user.press("Enter")
    assert user.scene.player == "山田"


def test_a_shortcut_types_nothing_but_alt_gr_does(user, monkeypatch):
    monkeypatch.setattr(keyboard, "_SHORTCUTS_SEND_TEXT", True)
    open_the_name_field(user)
    for mod, text in ((pygame.KMOD_LALT, "q"), (pygame.KMOD_LGUI, "q"), (pygame.KMOD_RALT, "@")):
        press(user, "Q", mod)
        type_text(user, text)
    user.press("Enter")
    assert user.scene.player == "@"


@pytest.mark.parametrize(
    ("typed", "labels"),
    [
        ("ß=", "ß ="),
        ("ςö", "ς Ö"),
        ("ıi", "I İ"),  # noqa: RUF001
        ("i\U0010ffff", "I ="),  # No font has the second.
    ],
)
def test_a_key_is_labelled_as_it_is_printed(user, monkeypatch, typed, labels):
    monkeypatch.setattr(key_labels, "_typed", lambda: dict(zip((45, 46), typed, strict=True)))
    user.post(pygame.KEYMAPCHANGED)
    user.window.advance(0)
    shown = keys.label(Command.SLOWER, Command.FASTER)
    key_labels.forget_layout()
    assert shown == labels
