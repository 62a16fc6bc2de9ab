import pygame
import pytest

from game.ui import keys
from game.ui.intents import Command, Pick, Slot
from game.ui.scenes.menu import MenuScene
from game.ui.scenes.pause import PauseScene
from game.ui.scenes.result import ResultScene


def slot(play, ability):
    return Slot([card.name for card in play.record.stage.abilities].index(ability))


def key(intent):
    return keys.BINDINGS[intent][0]


def next_move(play):
    usable = (name for name in ("slash", "fireball") if not play.record.frame.options[name].refusal)
    ability = next(usable, None)
    return slot(play, ability) if ability else Command.WAIT


def test_a_whole_fight_and_a_rematch_by_keyboard(user):
    fight = user.fight()
    play = fight.play
    while not play.record.over:
        user.press(key(next_move(play)))
    verdict = user.wait_for(ResultScene).verdict
    assert verdict.facts["turns"] == str(len(play.record.turns))
    assert verdict.happy == (play.record.frame.units[2].health == 0)

    learned = play.record.frame.reading.tap
    user.press("Enter")
    assert user.scene is fight
    assert (play.record.round, play.record.turns, play.record.frame.reading.tap) == (2, [], learned)


def test_a_whole_fight_by_mouse(user):
    play = user.fight().play
    while not play.record.over:
        user.click(next_move(play))
    user.wait_for(ResultScene)
    user.click(Pick(1))
    assert isinstance(user.scene, MenuScene)


@pytest.mark.parametrize("size", [(960, 540), (1111, 999), (3840, 2160)])
def test_a_click_on_the_floor_steps_that_way_at_any_size(user, size):
    play = user.fight().play
    user.resize(size)
    column, row = play.record.frame.units[0].tile
    user.click(Command.LEFT)
    assert play.record.frame.units[0].tile == (column - 1, row)


def test_a_refused_action_is_explained_and_costs_no_turn(user):
    fight = user.fight()
    user.press(key(slot(fight.play, "heal")))  # Nobody is hurt yet.
    assert fight.play.record.turns == []
    assert fight.view.previewed == "heal"


def test_keys_pressed_during_an_animation_all_count(user):
    fight = user.fight()
    user.press("Space")
    assert fight.view.busy
    user.press("Space", "Space")
    assert len(fight.play.record.turns) == 3


def test_an_ability_can_be_previewed_before_it_is_used(user):
    fight = user.fight()
    user.point(slot(fight.play, "fireball"))
    assert fight.view.previewed == "fireball"
    user.press("Tab", "Q")
    assert fight.play.record.turns == []
    user.press("Enter")
    assert fight.play.record.turns[0].player_action == "fireball"


def test_watching_can_be_paused_stepped_and_sped_up(user):
    play = user.fight(bot="melee").play
    user.press("Space")
    user.idle(2)
    assert play.record.turns == []
    user.click(Command.CONFIRM)
    user.idle(2)
    assert len(play.record.turns) == 1
    user.press("Space", "=", "=", "=", "=")
    user.idle(2)
    assert len(play.record.turns) > 6


def test_a_long_sleep_plays_no_burst_of_turns(user):
    play = user.fight(bot="melee").play
    user.window.advance(3600)
    assert play.record.turns == []


def test_losing_the_focus_pauses(user):
    play = user.fight(bot="melee").play
    user.post(pygame.WINDOWFOCUSLOST)
    user.idle(2)
    assert isinstance(user.scene, PauseScene)
    assert play.record.turns == []


def test_going_full_screen_does_not_pause(user):
    fight = user.fight()
    user.press("F11")
    user.post(pygame.WINDOWFOCUSLOST)
    user.idle(0.2)
    user.post(pygame.WINDOWFOCUSGAINED)
    user.idle(1)
    assert user.scene is fight
