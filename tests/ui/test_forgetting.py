"""Forgetting a player on the Player screen."""

import pygame

from game.storage.errors import InputError
from game.storage.players import all_players, updating
from game.storage.save_format import Save
from game.ui.input.intents import Pick, Remove
from game.ui.scenes import players
from game.ui.scenes.menu import MenuScene

CANCEL, FORGET = Pick(0), Pick(1)


def listed(user, *names):
    for name in names:
        with updating(name, print):
            pass
    user.go("Dossier", "Change player")


def stored():
    return [save.name for save in all_players(print)]


def test_the_keys_forget_a_player_only_after_a_deliberate_yes(user):
    listed(user, "Ann", "Bob")
    user.press("Delete")  # On "New player", which is nobody.
    user.press("End", "Delete", "Enter", "Delete", "Esc")
    assert stored() == ["Ann", "Bob"]
    user.press("Delete", "Right", "Enter")
    assert stored() == ["Ann"]
    assert [row.name for row in user.scene.list.rows] == ["New player", "A guest", "Ann"]


def test_the_mouse_forgets_a_player_only_after_a_deliberate_yes(user):
    listed(user, "Ann", "Bob")
    for intent in (Remove(3), CANCEL, Remove(2), FORGET):
        user.click(intent)
    assert stored() == ["Bob"]


def test_forgetting_the_current_player_leaves_a_guest_and_no_remembered_name(start):
    user = start()
    user.stack.settings.player = "ANN"
    user.stack.save_settings()
    user = start()
    listed(user, "Ann", "Bob")
    user.press("Delete", "Right", "Enter")
    assert isinstance(user.scene, MenuScene)
    assert (user.scene.player, stored()) == (None, ["Bob"])
    assert start().stack.settings.player == ""


def test_a_player_who_cannot_be_forgotten_stays_listed_with_a_notice(user, monkeypatch):
    def refuse(name):
        raise InputError(f"{name}: cannot be deleted")

    monkeypatch.setattr(players, "forget_player", refuse)
    listed(user, "Ann")
    user.press("End", "Delete", "Right", "Enter")
    assert user.stack.notices == ["Ann: cannot be deleted"]
    assert user.scene.list.rows[-1].name == "Ann"


def test_two_hundred_players_are_reached_by_pages(user, monkeypatch):
    saves = [Save(name=f"P{number:03}") for number in range(200)]
    monkeypatch.setattr(players, "all_players", lambda _: saves)
    user.go("Dossier", "Change player")
    user.press("End", "PageUp")
    user.post(pygame.MOUSEWHEEL, y=1)
    user.press("Enter")
    assert user.scene.player == f"P{199 - 2 * 8}"  # A page has eight rows.
