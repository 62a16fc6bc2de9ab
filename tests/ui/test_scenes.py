import random
import threading
import time

import pygame
import pytest

from game.core.compare.measures import SCORE
from game.core.models import finding as models
from game.core.setup import Setup
from game.modes import MODES, TYPED_NAMES
from game.storage.errors import InputError
from game.ui import launch
from game.ui.input import keys
from game.ui.input.intents import Command, Pick
from game.ui.scenes.fight import FightScene
from game.ui.scenes.help import HelpScene
from game.ui.scenes.lesson import LessonScene
from game.ui.scenes.menu import MenuScene
from game.ui.scenes.page import PageScene
from game.ui.scenes.pause import PauseScene
from game.ui.scenes.versus import VersusScene


@pytest.mark.parametrize("mode", [MODES[name] for name in TYPED_NAMES], ids=TYPED_NAMES)
def test_the_menu_offers_every_agent_of_every_mode(user, mode):
    user.go("Single fights", "Set up a bot's match", *["Mode"] * (mode.name == "duel"))
    (row,) = (row for row in user.scene.list.rows if row.name.lower() == mode.agent_role)
    assert [label.split()[0] for label in row.options] == list(mode.agents_in(mode.scenario()))


def test_the_keyboard_chooses_an_ally_and_plays(user):
    user.press("Down", "Down", "Enter", "Up", "Up", "Up", "Enter")
    user.press("Up", "Up", "Right", "Home", "Enter")
    play = user.wait_for(FightScene).session
    assert (play.record.agent, play.record.watched, play.game.setup.player) == (
        "implant-tap",
        False,
        "Player",
    )


def test_the_mouse_chooses_a_mode_and_a_bot_and_watches(user):
    user.go("Single fights", "Set up a bot's match", "Mode")
    user.choose("Bot", step=-1)
    user.choose("Start")
    play = user.wait_for(FightScene).session
    assert (play.record.mode, play.record.bot) == ("duel", "melee:ranged@12")
    assert play.game.setup.player is None


def test_two_agents_stand_side_by_side_over_a_tally(user, monkeypatch):
    monkeypatch.setattr("game.ui.scenes.versus.VERSUS_FIGHTS", 4)
    user.go("Single fights", "Set up a bot's match")
    user.choose("Beside", step=-1)
    user.choose("Start")
    versus = user.wait_for(VersusScene)
    versus.skip_to(999)
    user.idle(0.1)
    names = [game.agent.name for game in versus.tally.games]
    assert (names, versus.tally.played) == (["implant-plus", "random"], 4)
    improved, random_ = versus.tally.means(SCORE)
    assert improved > random_
    user.click(Command.NEXT)
    assert [play.record.round for play in versus.sessions] == [2, 2]


@pytest.mark.parametrize("mode", TYPED_NAMES)
def test_each_papers_fight_has_a_lesson_that_can_be_skipped(start, mode):
    user = start()
    user.go("Single fights", "Set up a fight", *["Mode"] * (mode == "duel"), "Learn to play")
    lesson = user.wait_for(LessonScene)
    user.use(Command.UP if mode == "boss" else user.next_move())
    assert lesson.teacher.learned == 1
    user.click(Command.SKIP)
    assert isinstance(user.scene, MenuScene)
    (later := start()).go("Single fights", "Set up a fight")
    assert later.scene.list.focus == 0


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
    user.click(Command.MENU)
    user.click(Pick(3))
    assert isinstance(user.scene, MenuScene)


@pytest.mark.parametrize(
    "rows", [["Single fights", "Duel"], ["How the AI works", "Build the model"]]
)
def test_a_build_can_be_cancelled(user, monkeypatch, rows):
    started, stopped = threading.Event(), threading.Event()

    def endless_build(mode, scenario, progress):
        started.set()
        try:
            while True:
                progress.advance(1)
                time.sleep(0.001)
        finally:
            stopped.set()

    monkeypatch.setattr(models, "find_model", lambda *_: None)
    monkeypatch.setattr(launch, "build_model", endless_build)
    monkeypatch.setattr(models, "build_model", endless_build)
    for row in rows:
        user.choose(row)
    assert started.wait(10)
    user.idle(0.1)
    user.click(Command.BACK)
    assert stopped.wait(10)
    assert isinstance(user.scene, PageScene)


def test_bad_input_from_the_command_line_is_raised(user):
    launch.fight(user.stack, Setup("boss", bot="nobody"), raise_errors=True)
    with pytest.raises(InputError, match="nobody"):
        user.wait_for(FightScene)


def test_keys_are_named_after_the_local_layout(user):
    assert keys.label(Command.UP, Command.LEFT, Command.BACK) == "W A Esc"


@pytest.mark.parametrize("seed", range(6))
def test_random_input_breaks_nothing(user, seed, monkeypatch):
    monkeypatch.setattr(launch, "build", lambda *_: None)
    monkeypatch.setattr("game.ui.scenes.versus.VERSUS_FIGHTS", 2)
    chance = random.Random(seed)
    if seed < 4:
        user.fight(TYPED_NAMES[seed % 2], bot="healer" if seed < 2 else None, player="A")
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
                    user.post(pygame.MOUSEMOTION, pos=spot, buttons=(chance.randint(0, 1), 0, 0))
                    user.post(pygame.TEXTINPUT, text=chance.choice("a \0é\u200b"))
                case "focus":
                    user.post(chance.choice([pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED]))
        user.window.advance(chance.random() / 5)
        if not user.stack.scenes:
            user.stack.push(MenuScene(user.stack, Setup("boss")))
        if chance.random() < 0.05:
            user.resize((chance.choice([1, 90, 960, 1300]), chance.choice([1, 70, 540, 800])))
