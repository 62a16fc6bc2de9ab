import time

import pygame
import pytest

from game.core.game import Game
from game.core.models.finding import find_model
from game.core.setup import Setup
from game.expedition.session import RunSession
from game.modes import MODES
from game.storage.settings import load_settings
from game.ui.input.intents import Command, Pick, Slot
from game.ui.input.keys import SCANCODES, bind, key_of
from game.ui.scenes.fight import FightScene
from game.ui.scenes.menu import MenuScene
from game.ui.scenes.scene import Stack
from game.ui.tour.scene import TourScene
from game.ui.window import Window
from tests.games import begun


class User:
    """Works the window through posted events alone."""

    def __init__(self):
        self.stack = Stack()
        self.stack.settings = load_settings(self.stack.notify)
        self.stack.push(MenuScene(self.stack, Setup("boss")))
        self.window = Window(self.stack)
        pygame.event.clear()

    @property
    def scene(self):
        return self.stack.top

    def fight(self, mode="boss", **options):
        play = begun(Game.of(MODES[mode], Setup(mode, **options)), self.stack.notify)
        self.stack.push(FightScene(self.stack, play))
        self.window.advance(0)
        return self.scene

    def post(self, kind, **details):
        pygame.event.post(pygame.event.Event(kind, details))

    def press(self, *keys):
        for key in keys:
            self.post(pygame.KEYDOWN, scancode=SCANCODES[key])
        self.window.advance(0.01)
        self.let_it_think()

    def let_it_think(self):
        thinkers = FightScene, TourScene
        while (
            self.stack.scenes and isinstance(self.scene, thinkers) and self.scene.thinking.is_busy
        ):
            self.window.advance(0)

    def use(self, intent):
        self.press(key_of(intent))

    def choose(self, name, step=1):
        """Click the menu row of this name."""
        self.window.advance(0)
        self.click(Pick([row.name for row in self.scene.list.rows].index(name), step))

    def go(self, *names):
        for name in names:
            self.choose(name)

    def next_move(self):
        record = self.scene.view.record
        cards = record.stage.abilities if record.mode == "boss" else record.stage.actions
        wanted = [n for n, card in enumerate(cards) if card.name in ("slash", "fireball", "strike")]
        usable = [n for n in wanted if not record.frame.options[cards[n].name].refusal]
        return Slot(usable[0]) if usable else Command.WAIT

    def play_out(self):
        """The turns of a fight cost less without a frame between them."""
        scene = self.scene
        while not scene.session.record.over:
            scene.handle(self.next_move())

    def find(self, intent):
        canvas = self.window.canvas
        spots = (rect.center for rect, _ in canvas.hotspots)
        return next(spot for spot in spots if canvas.intent_at(spot) == intent)

    def point(self, intent, held=False):
        self.post(pygame.MOUSEMOTION, pos=self.find(intent), buttons=(held, 0, 0))
        self.window.advance(0.01)

    def click(self, intent):
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.find(intent), button=pygame.BUTTON_LEFT)
        self.window.advance(0.01)
        self.let_it_think()

    def resize(self, size):
        pygame.display.set_mode(size, pygame.RESIZABLE)
        self.post(pygame.WINDOWSIZECHANGED)
        self.window.advance(0.01)

    def idle(self, seconds):
        for _ in range(round(seconds * 10)):
            self.window.advance(0.1)

    def wait_until(self, is_so, seconds=30):
        deadline = time.monotonic() + seconds
        while not is_so():
            assert time.monotonic() < deadline, f"still on {self.scene}"
            time.sleep(0.002)  # As the real loop does: without a rest, the loading thread starves.
            self.window.advance(0.1)

    def wait_for(self, kind):
        self.wait_until(lambda: isinstance(self.scene, kind))
        return self.scene


@pytest.fixture(scope="session", autouse=True)
def shipped_model():
    """Fail at once, rather than build a model in every test."""
    for mode in MODES.values():
        assert find_model(mode, mode.scenario()), f"the shipped {mode.name} model is stale"


@pytest.fixture(autouse=True)
def seeded_runs(monkeypatch):
    """A new run's seed is otherwise drawn afresh, and a bot loses some."""
    monkeypatch.setattr("game.core.setup.secrets.randbelow", lambda _: 1)


def _never(*_):
    return False


@pytest.fixture
def start(home, monkeypatch):
    """Starts the game, as often as it is called."""
    users, takes_lesson = [], RunSession.takes_lesson

    def start(is_newcomer=False):
        """Only a newcomer is given the lessons of a first run."""
        monkeypatch.setattr(RunSession, "takes_lesson", takes_lesson if is_newcomer else _never)
        users.append(User())
        return users[-1]

    yield start
    for user in users:
        user.stack.quit()
    bind({})
    pygame.display.quit()


@pytest.fixture
def user(start):
    return start()
