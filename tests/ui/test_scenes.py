import random
import threading
import time

import pygame
import pytest

from game.match.setup import Setup
from game.modes import MODES
from game.storage.errors import InputError
from game.ui import keys, playthrough
from game.ui.intents import Command, Pick
from game.ui.looks import LOOKS
from game.ui.scenes.fight import FightScene
from game.ui.scenes.help import HelpScene
from game.ui.scenes.loading import LoadingScene
from game.ui.scenes.menu import MenuScene
from game.ui.scenes.pause import PauseScene


def test_the_menu_offers_every_agent_of_every_mode():
    offered = {name: list(look.agents) for name, look in LOOKS.items()}
    assert offered == {name: list(mode.agents) for name, mode in MODES.items()}


def test_the_keyboard_chooses_an_ally_and_plays(user):
    user.press("Down", "Down", "Down", "Right", "Up", "Up", "Up", "Enter")
    play = user.wait_for(FightScene).play
    assert (play.agent, play.record.watched) == ("implant-tap", False)


def test_the_mouse_chooses_a_bot_and_watches(user):
    user.click(Pick(4, step=-1))
    user.click(Pick(1))
    assert user.wait_for(FightScene).play.bot == "melee:ranged@15"


def test_the_keyboard_reaches_help_and_pause_and_quits(user):
    fight = user.fight()
    user.press("F1")
    assert isinstance(user.scene, HelpScene)
    user.press("Esc", "Esc")
    assert isinstance(user.scene, PauseScene)
    user.press("Enter")
    assert user.scene is fight
    user.press("Esc", "Up", "Enter")
    assert user.stack.scenes == []


def test_the_mouse_reaches_help_and_pause_and_leaves(user):
    user.fight()
    user.click(Command.HELP)
    user.click(Command.BACK)
    user.click(Command.BACK)
    user.click(Pick(2))
    assert isinstance(user.scene, MenuScene)


def test_a_build_can_be_cancelled(user, monkeypatch):
    started, stopped = threading.Event(), threading.Event()

    def endless_build(mode, scenario, progress):
        started.set()
        try:
            while True:
                progress.advance(1)
                time.sleep(0.001)
        finally:
            stopped.set()

    monkeypatch.setattr(playthrough, "find_model", lambda *_: None)
    monkeypatch.setattr(playthrough, "build_model", endless_build)
    user.press("Enter")
    assert started.wait(10)
    user.idle(0.1)
    user.click(Command.BACK)
    assert stopped.wait(10)
    assert isinstance(user.scene, MenuScene)


def test_bad_input_from_the_command_line_is_raised(user):
    user.stack.push(LoadingScene(user.stack, Setup("boss", bot="nobody"), raise_errors=True))
    with pytest.raises(InputError, match="nobody"):
        user.wait_for(FightScene)


def test_keys_are_named_after_the_local_layout(user):
    assert keys.label(Command.UP, Command.LEFT, Command.BACK) == "W A Esc"


@pytest.mark.parametrize("seed", range(3))
def test_random_input_breaks_nothing(user, seed):
    chance = random.Random(seed)
    user.fight(bot="healer" if seed == 0 else None)
    for _ in range(150):
        for _ in range(4):
            width, height = pygame.display.get_surface().get_size()
            spot = chance.randint(-5, width + 5), chance.randint(-5, height + 5)
            match chance.choices(["key", "click", "point", "focus"], [12, 4, 4, 0.2])[0]:
                case "key":
                    user.post(pygame.KEYDOWN, scancode=chance.choice([0, *keys.SCANCODES.values()]))
                case "click":
                    user.post(pygame.MOUSEBUTTONDOWN, pos=spot, button=chance.randint(1, 3))
                case "point":
                    user.post(pygame.MOUSEMOTION, pos=spot)
                case "focus":
                    user.post(chance.choice([pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED]))
        user.window.advance(chance.random() / 5)
        if not user.stack.scenes:
            user.stack.push(MenuScene(user.stack, Setup("boss")))
        if chance.random() < 0.05:
            user.resize((chance.choice([1, 90, 960, 1300]), chance.choice([1, 70, 540, 800])))
