"""A screen, and the stack of screens that are open."""

# ruff: noqa: B027 (the empty methods are optional hooks)

from abc import ABC, abstractmethod
from math import inf

from game.storage.errors import InputError
from game.storage.settings import Settings, save_settings
from game.ui.controls import widgets
from game.ui.controls.menu_list import MenuList
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import Box
from game.ui.input.intents import Command, Intent
from game.ui.platform import Platform

_NOTICE_TIME = 8.0  # Seconds.


class Scene(ABC):
    translucent = False  # Whether the scene beneath shows through.
    still = False  # Whether only input changes its picture.
    raw_keys = False  # Whether it hears keys in place of what they are bound to.
    text_field: Box | None = None  # Where typed text appears, if it takes any.
    frame_rate = 30

    def handle(self, intent: Intent) -> None:
        pass

    def repeats(self, intent: Intent) -> bool:
        """Whether a held key may give this intent again. Never so if it spends or confirms."""
        return False

    def hover(self, intent: Intent | None) -> None:
        """The mouse has moved onto something that a click would turn into `intent`."""

    def is_draggable(self, intent: Intent) -> bool:
        """If so, a finger takes hold of it as it comes down, and need not lift first."""
        return False

    def drag(self, intent: Intent) -> None:
        """As `hover`, with the button held."""

    def update(self, seconds: float) -> None:
        pass

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    def picture_lasts(self) -> float:
        """The seconds for which it need not be drawn again, unless there is input."""
        return inf if self.still else 0

    def lose_focus(self) -> None:
        """The window is minimised, or behind another."""

    def resume(self) -> None:
        """The scene above it has closed."""

    def close(self) -> None:
        pass


class Stack:
    """Only the top scene hears input and time. The menu is at the bottom; empty means quit."""

    def __init__(self, platform: Platform | None = None) -> None:
        self.platform = platform or Platform()
        self.scenes: list[Scene] = []
        self.settings = Settings()
        self.notices: list[str] = []  # The first is on screen.
        self.sounds: set[str] = set()  # To be played with this frame.
        self._noticed = 0.0

    @property
    def settings(self) -> Settings:
        return self._settings

    @settings.setter
    def settings(self, loaded: Settings) -> None:
        self._settings, self._stored_settings = loaded, loaded.model_copy(deep=True)

    @property
    def top(self) -> Scene:
        return self.scenes[-1]

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)

    def pop(self) -> None:
        self.scenes.pop().close()
        if self.scenes:
            self.top.resume()

    def to_menu(self) -> None:
        while len(self.scenes) > 1:
            self.pop()

    def quit(self) -> None:
        while self.scenes:
            self.scenes.pop().close()

    def notify(self, message: str) -> None:
        """Any thread may call this."""
        if message not in self.notices:
            self.notices.append(message)

    def save_settings(self) -> None:
        try:
            save_settings(self.settings, self._stored_settings)
            self._stored_settings = self.settings.model_copy(deep=True)
        except InputError as error:
            self.notify(str(error))

    def update(self, seconds: float) -> None:
        self._noticed += seconds if self.notices else 0
        if self._noticed > _NOTICE_TIME:
            self._noticed = 0
            del self.notices[0]
        (top := self.top).update(seconds)
        if self.scenes and self.top is not top:  # The next may only lead on, and so is never drawn.
            self.top.update(0)

    def draw(self, canvas: Canvas) -> None:
        beneath = next(scene for scene in reversed(self.scenes) if not scene.translucent)
        beneath.draw(canvas)
        if beneath is not self.top:
            canvas.veil()
            self.top.draw(canvas)
        if self.notices:
            widgets.notice(canvas, self.notices[0])


class ListScene(Scene):
    """A screen that is worked through its list, and that Esc closes."""

    list: MenuList
    _stack: Stack

    def handle(self, intent: Intent) -> None:
        if intent is Command.BACK:
            self._stack.pop()
        else:
            self.list.handle(intent)

    def hover(self, intent: Intent | None) -> None:
        self.list.hover(intent)
