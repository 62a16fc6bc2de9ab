"""A finger, which SDL reports as a mouse."""

import pygame

from game.ui.input.intents import Command, MoveSlider, Pick, Slot
from game.ui.input.touch import CANCELLED
from game.ui.scenes.help import HelpScene
from game.ui.scenes.menu import MenuScene
from game.ui.workshop.scene import WorkshopScene


def touch(user, down, up=None, seconds=0.1):
    user.post(pygame.MOUSEBUTTONDOWN, pos=down, button=pygame.BUTTON_LEFT, touch=True)
    user.window.advance(0)
    user.idle(seconds)
    user.post(pygame.MOUSEBUTTONUP, pos=up or down, button=pygame.BUTTON_LEFT, touch=True)
    user.window.advance(0)
    user.let_it_think()


def test_a_held_card_is_previewed_and_a_tapped_one_is_played(user):
    fight = user.fight("duel")
    touch(user, user.find(Slot(1)), seconds=0.8)
    assert (len(fight.session.record.turns), fight.view._selected) == (0, "retreat")
    touch(user, user.find(Slot(1)))
    assert [turn["player_action"] for turn in fight.session.record.trace] == ["retreat"]


def test_a_finger_that_slides_off_presses_nothing(user):
    touch(user, user.find(Pick(2)), user.find(Pick(3)))
    assert isinstance(user.scene, MenuScene)


def test_a_finger_may_just_miss_a_button_but_a_mouse_may_not(user):
    button = next(rect for rect, intent in user.window.canvas.hotspots if intent is Command.HELP)
    below = button.centerx, button.bottom + 6
    user.post(pygame.MOUSEBUTTONDOWN, pos=below, button=pygame.BUTTON_LEFT)
    user.window.advance(0)
    assert isinstance(user.scene, MenuScene)
    touch(user, below)
    assert isinstance(user.scene, HelpScene)


def test_a_touch_that_the_system_takes_presses_nothing(user):
    finger = {"pos": user.find(Pick(2)), "button": pygame.BUTTON_LEFT, "touch": True}
    user.post(pygame.MOUSEBUTTONDOWN, **finger)
    user.post(CANCELLED)
    user.post(pygame.MOUSEBUTTONUP, **finger)
    user.window.advance(0)
    assert isinstance(user.scene, MenuScene)


def test_a_finger_drags_a_slider(user):
    user.go("How the AI works", "Workshop")
    controls = user.wait_for(WorkshopScene).page.controls
    user.window.advance(0)
    start = user.find(MoveSlider(1, 0))
    user.post(pygame.MOUSEBUTTONDOWN, pos=start, button=pygame.BUTTON_LEFT, touch=True)
    user.point(MoveSlider(1, 3), held=True)
    assert controls.rows[1].index == 3
