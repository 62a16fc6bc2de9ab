"""The window in a browser. The page, assets/web/page.js, calls it once for each frame."""

import gc
import io
import math
import time
import zipfile
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from statistics import median
from typing import Protocol

import pygame

from game.core.jobs.job import Slices
from game.core.setup import Setup
from game.expedition.course import read_course
from game.storage.errors import InputError
from game.storage.folders import shipped, yaml_files
from game.storage.yaml_text import read_document
from game.ui import app
from game.ui.display import Display
from game.ui.input import touch
from game.ui.platform import Platform
from game.ui.scenes.scene import Stack

# The most pixels in the picture, which the page enlarges to fit. A slow machine gets the second.
SHARP, QUICK = 1920 * 1080, 1280 * 720
_SLOW_DRAWING = 0.025  # Seconds, for the median of the latest frames.
_FRAMES_JUDGED = 30
_SOUND_BUFFER = 4096  # Samples. Sound shares one thread with the frames, so it must outlast one.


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


def surface_size(window: tuple[int, int], most_pixels: int) -> tuple[int, int]:
    """It has the window's shape."""
    width, height = (max(1, side) for side in window)
    scale = min(1, math.sqrt(most_pixels / (width * height)))
    return math.ceil(width * scale), math.ceil(height * scale)


class _PageDisplay(Display):
    def __init__(self, page: Page) -> None:
        self._page, self._most_pixels = page, SHARP
        self._drawing_times: deque[float] = deque(maxlen=_FRAMES_JUDGED)
        pygame.display.init()
        pygame.display.set_caption("Adaptive Arena")
        self.fit()

    def fit(self) -> None:
        pygame.display.set_mode(surface_size(self._page.size(), self._most_pixels))
        pygame.event.post(pygame.event.Event(pygame.WINDOWSIZECHANGED))  # So that it is drawn.

    @contextmanager
    def frame(self) -> Iterator[pygame.Surface]:
        times = self._drawing_times
        is_slow = len(times) == _FRAMES_JUDGED and median(times) > _SLOW_DRAWING
        if is_slow and self._most_pixels == SHARP:
            self._most_pixels = QUICK
            self.fit()
        started = time.perf_counter()
        with super().frame() as surface:
            yield surface
        times.append(time.perf_counter() - started)

    def note_maximised(self, maximised: bool) -> None:
        """A page is not told of that."""

    def toggle_full_screen(self) -> None:
        self._page.toggle_full_screen()


def _importing() -> Slices[None]:
    """What Python would otherwise import in mid-fight, which here takes many frames."""
    for name in "ftfy", "numpy.ma", "numpy.random", "_strptime":
        import_module(name)
        yield


def _reading_ahead() -> Slices[None]:
    """While the player reads the menu, so that their first click is quick. All of it is cached."""
    yield from _importing()
    for path in *yaml_files(shipped("data")), *yaml_files(shipped("data", "scenarios")):
        read_document(path)
        yield
    read_course(None)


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
        yield from _importing()
        while not download.is_done:
            yield
        if download.failure:
            raise InputError(download.failure)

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
        self.stack, self._ahead = self.window.stack, _reading_ahead()
        gc.enable()  # The page starts Python without it.

    def advance(self, seconds: float) -> int:
        """One frame. Returns the frames a second that it wants, or 0 once the player has quit."""
        self.window.advance(seconds)
        if len(self.stack.scenes) == 1:
            next(self._ahead, None)
        return self.window.frame_rate if self.stack.scenes else 0

    def resize(self) -> None:
        self._browser.display.fit()

    def cancel_touch(self) -> None:
        pygame.event.post(pygame.event.Event(touch.CANCELLED))

    def pause(self) -> None:
        """The page is hidden, or another tab wants the saves. What is under way is stored now."""
        self.stack.top.lose_focus()

    def close(self) -> None:
        self._closing.close()
