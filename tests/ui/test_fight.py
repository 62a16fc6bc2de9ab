import pygame
import pytest

from game.modes import TYPED_NAMES
from game.ui.drawing.canvas import Canvas
from game.ui.input.intents import Command, Slot
from game.ui.scenes.menu import MenuScene
from game.ui.scenes.pause import PauseScene
from game.ui.scenes.result import ResultScene


def slot(play, ability):
    return Slot([card.name for card in play.record.stage.abilities].index(ability))


@pytest.mark.parametrize("mode", TYPED_NAMES)
def test_a_whole_fight_and_a_rematch_by_keyboard(user, mode):
    fight = user.fight(mode)
    play = fight.session
    while not play.record.over:
        user.use(user.next_move())
    verdict = user.wait_for(ResultScene).verdict
    assert verdict.facts["turns"] == str(len(play.record.turns))
    assert verdict.happy == (play.record.won == (mode == "boss"))

    user.press("Enter")
    assert user.scene is fight
    assert (play.record.round, play.record.turns) == (2, [])
    assert " of 1" in fight.view.speech  # It speaks of the one fight before.


@pytest.mark.parametrize("mode", TYPED_NAMES)
def test_a_whole_fight_by_mouse(user, mode):
    play = user.fight(mode).session
    while not play.record.over:
        user.click(user.next_move())
    user.wait_for(ResultScene)
    user.choose("Menu")
    assert isinstance(user.scene, MenuScene)


@pytest.mark.parametrize("size", [(960, 540), (1111, 999), (3840, 2160)])
def test_a_click_on_the_floor_steps_that_way_at_any_size(user, size):
    play = user.fight().session
    user.resize(size)
    column, row = play.record.frame.units[0].tile
    user.click(Command.LEFT)
    assert play.record.frame.units[0].tile == (column - 1, row)


def test_a_refused_action_is_explained_and_costs_no_turn(user):
    fight = user.fight()
    user.use(slot(fight.session, "heal"))  # Nobody is hurt yet.
    assert fight.session.record.turns == []
    assert fight.view.previewed == "heal"


def test_keys_pressed_during_an_animation_all_count(user):
    fight = user.fight()
    user.press("Space")
    assert fight.view.busy
    user.press("Space", "Space")
    assert len(fight.session.record.turns) == 3


def test_an_ability_can_be_previewed_before_it_is_used(user):
    fight = user.fight()
    user.point(slot(fight.session, "fireball"))
    assert fight.view.previewed == "fireball"
    user.press("Tab", "Q")
    assert fight.session.record.turns == []
    user.press("Enter")
    assert fight.session.record.turns[0].player_action == "fireball"


def test_watching_can_be_paused_stepped_and_sped_up(user):
    play = user.fight(bot="melee").session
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
    play = user.fight(bot="melee").session
    user.window.advance(3600)
    assert play.record.turns == []


def test_losing_the_focus_pauses(user):
    play = user.fight(bot="melee").session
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


@pytest.mark.parametrize("mode", TYPED_NAMES)
def test_the_bot_can_be_changed_and_taken_over_from(user, mode):
    record = user.fight(mode, bot="melee:healer@9").session.record
    user.press("Enter")
    user.click(Command.CHANGE_BOT)
    user.press("Enter")
    user.click(Command.TAKE_OVER)
    user.idle(3)
    assert len(record.turns) == 2
    user.use(user.next_move())
    user.click(Command.TAKE_OVER)
    assert record.bot == "melee:ranged@2:human@3:ranged@4"


def test_watching_plays_every_round_before_the_result(user):
    fight = user.fight("duel", bot="melee,ranged", rounds=2)
    fight.skip_to(999)
    user.idle(1.5)
    assert (user.scene, fight.session.record.bot) == (fight, "ranged")
    fight.skip_to(999)
    user.wait_for(ResultScene)


def test_a_difficulty_applies_to_a_person_and_to_a_bot_alike(user):
    def boss_health(**options):
        return user.fight(**options).session.record.stage.units[2].health

    easy = boss_health(difficulty="easy")
    assert easy == boss_health(difficulty="easy", bot="melee") < boss_health(bot="melee")
    assert boss_health() == boss_health(bot="melee")
    assert user.fight("duel", difficulty="easy").session.record.agent == "cdms-easy"


@pytest.mark.parametrize(("mode", "change"), [("boss", 15), ("duel", 12)])
def test_the_agent_speaks_up_when_the_style_changes(user, mode, change):
    fight = user.fight(mode, bot=f"melee:ranged@{change}")
    fight.skip_to(999)
    assert any(change <= each.turn < len(fight.session.record.turns) for each in fight.view.remarks)


def test_an_ally_that_ignores_the_player_claims_no_reading(user):
    fight = user.fight(agent="implant", bot="melee")
    fight.skip_to(999)
    assert fight.view.remarks == []


@pytest.mark.parametrize("mode", ["boss", "duel"])
def test_a_frame_with_parts_left_standing_matches_one_drawn_whole(user, mode):
    user.fight(mode, bot="melee")
    for key in ("Enter", "O", "Enter", "O", "Enter", "O", "T", "E", "4", "T", "Enter"):
        user.press(key)
        user.idle(0.4)
        user.press("F2")  # Bound to nothing; any input brings a frame.
        whole = Canvas(pygame.Surface(user.window.canvas.surface.get_size()))
        user.stack.draw(whole)
        shown = user.window.canvas
        assert pygame.image.tobytes(shown.surface, "RGB") == pygame.image.tobytes(
            whole.surface, "RGB"
        )
        assert shown.hotspots == whole.hotspots


def test_a_paused_watch_is_not_drawn_again(user):
    user.fight(bot="melee")
    user.press("Enter")
    user.idle(3)
    shown = user.window.canvas
    user.idle(1)
    assert user.window.canvas is shown
