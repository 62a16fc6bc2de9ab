"""The window in a browser. The page, assets/web/page.js, calls it once for each frame."""

import gc
import io
import math
import zipfile
from collections.abc import Callable
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from typing import Protocol

import pygame

from game.core.jobs.job import Slices
from game.core.setup import Setup
from game.storage.errors import InputError
from game.ui import app
from game.ui.display import Display
from game.ui.platform import Platform
from game.ui.scenes.scene import Stack

MOST_PIXELS = 1280 * 720  # Each costs time here, so the page enlarges the picture beyond this.
_SOUND_BUFFER = 4096  # Samples. Sound shares one thread with the frames, so it must outlast one.
# Python would import these in mid-fight, and here that takes many frames.
_IMPORTED_LATE = ("numpy.ma", "numpy.random", "_strptime")


class Download(Protocol):
    is_done: bool
    failure: str


class Page(Protocol):
    """What page.js offers."""

    def size(self) -> tuple[int, int]:
        """Of the browser's window, in the screen's own pixels."""

    def toggle_full_screen(self) -> None: ...

    def fetch(self, part: str) -> Download:
        """Starts it, unless it is here or on its way."""

    def download(self, name: str, content: bytes) -> None: ...


def surface_size(window: tuple[int, int]) -> tuple[int, int]:
    """It has the window's shape."""
    width, height = (max(1, side) for side in window)
    scale = min(1, math.sqrt(MOST_PIXELS / (width * height)))
    return math.ceil(width * scale), math.ceil(height * scale)


class _PageDisplay(Display):
    def __init__(self, page: Page) -> None:
        self._page = page
        pygame.display.init()
        pygame.display.set_caption("Adaptive Arena")
        self.fit()

    def fit(self) -> None:
        pygame.display.set_mode(surface_size(self._page.size()))

    def note_maximised(self, maximised: bool) -> None:
        """A page is not told of that."""

    def toggle_full_screen(self) -> None:
        self._page.toggle_full_screen()


class Browser(Platform):
    has_terminal = False
    why_no_compiler = (
        "This needs numba, a compiler that does not run in a browser. To use it, install Adaptive "
        "Arena on a computer: in a copy of its source, run `pip install .` as its README shows."
    )

    def __init__(self, page: Page) -> None:
        self._page = page

    def open_display(self) -> Display:
        self.display = _PageDisplay(self._page)
        return self.display

    def fetching(self, part: str) -> Slices[None]:
        download = self._page.fetch(part)
        while not download.is_done:
            yield
        if download.failure:
            raise InputError(download.failure)
        for name in _IMPORTED_LATE:
            import_module(name)

    def hand_over(self, path: Path, *others: Path) -> str:
        name, content = path.name, path.read_bytes()
        if others:
            with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
                for each in path, *others:
                    archive.write(each)
            name, content = f"{path.stem}.zip", packed.getvalue()
        self._page.download(name, content)
        return f"{name} is in your browser's downloads."


class BrowserGame:
    def __init__(
        self,
        page: Page,
        start: Callable[[Stack], object] | None = None,
        setup: Setup | None = None,
    ) -> None:
        pygame.mixer.pre_init(buffer=_SOUND_BUFFER)
        self._browser, self._closing = Browser(page), ExitStack()
        self.window = self._closing.enter_context(app.opened(start, setup, self._browser))
        self.stack = self.window.stack
        gc.enable()  # The page starts Python without it.

    def advance(self, seconds: float) -> int:
        """One frame. Returns the frames a second that it wants, or 0 once the player has quit."""
        self.window.advance(seconds)
        return self.window.frame_rate if self.stack.scenes else 0

    def resize(self) -> None:
        self._browser.display.fit()
        pygame.event.post(pygame.event.Event(pygame.WINDOWSIZECHANGED))

    def pause(self) -> None:
        """The page is hidden, or another tab wants the saves. What is under way is stored now."""
        self.stack.top.lose_focus()

    def close(self) -> None:
        self._closing.close()
