import time

import pygame
import pytest

from game.match.models import find_model
from game.match.setup import Setup
from game.modes import MODES
from game.ui.keys import SCANCODES
from game.ui.playthrough import Playthrough
from game.ui.scenes.fight import FightScene
from game.ui.scenes.menu import MenuScene
from game.ui.scenes.scene import Stack
from game.ui.window import Window


class User:
    """Works the window through posted events alone."""

    def __init__(self):
        self.stack = Stack()
        self.stack.push(MenuScene(self.stack, Setup("boss")))
        self.window = Window(self.stack)
        pygame.event.clear()

    @property
    def scene(self):
        return self.stack.top

    def fight(self, **options):
        self.stack.push(FightScene(self.stack, Playthrough(Setup("boss", **options), print)))
        self.window.advance(0)
        return self.scene

    def post(self, kind, **details):
        pygame.event.post(pygame.event.Event(kind, details))

    def press(self, *keys):
        for key in keys:
            self.post(pygame.KEYDOWN, scancode=SCANCODES[key])
        self.window.advance(0.01)

    def find(self, intent):
        canvas = self.window.canvas
        spots = (rect.center for rect, _ in canvas.hotspots)
        return next(spot for spot in spots if canvas.intent_at(spot) == intent)

    def point(self, intent):
        self.post(pygame.MOUSEMOTION, pos=self.find(intent))
        self.window.advance(0.01)

    def click(self, intent):
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.find(intent), button=pygame.BUTTON_LEFT)
        self.window.advance(0.01)

    def resize(self, size):
        pygame.display.set_mode(size, pygame.RESIZABLE)
        self.post(pygame.WINDOWSIZECHANGED)
        self.window.advance(0.01)

    def idle(self, seconds):
        for _ in range(round(seconds * 10)):
            self.window.advance(0.1)

    def wait_for(self, kind):
        deadline = time.monotonic() + 30
        while not isinstance(self.scene, kind):
            assert time.monotonic() < deadline, f"still on {self.scene}"
            time.sleep(0.002)  # As the real loop does: without a rest, the loading thread starves.
            self.window.advance(0.1)
        return self.scene


@pytest.fixture(scope="session", autouse=True)
def shipped_model():
    """Fail at once, rather than build a model in every test."""
    assert find_model(MODES["boss"], MODES["boss"].scenario()), "the shipped model is stale"


@pytest.fixture
def user():
    user = User()
    yield user
    user.stack.quit()
    pygame.display.quit()
