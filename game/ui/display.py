"""The desktop's window: opening it, and taking it to full screen and back."""

import os
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import pygame

from game.ui.drawing import sprites

_SIZES = ((2880, 1620), (1920, 1080), (1280, 720), (960, 540))
_STDERR = 2


def start_display() -> str:
    """Start SDL's video and return its driver's name. Raises `pygame.error` if none works."""
    with quietly():
        pygame.display.init()
    return pygame.display.get_driver()


def opening_size(monitors: list[tuple[int, int]]) -> tuple[int, int]:
    """The largest that fits every monitor, since the window opens on whichever has the pointer."""
    width, height = (min(sides) for sides in zip(*monitors, strict=True))
    return next((s for s in _SIZES if s[0] < width and s[1] < 0.95 * height), _SIZES[-1])


class Display:
    def __init__(self) -> None:
        if start_display() == "x11":
            # X11 shows plain pixels itself. Through OpenGL, with no GPU, a flip costs a frame.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        pygame.display.set_caption("Adaptive Arena")
        pygame.display.set_icon(sprites.enlarged(sprites.looping("robot", "idle", 0), 4))
        pygame.display.set_mode(opening_size(pygame.display.get_desktop_sizes()), pygame.RESIZABLE)
        self._full_screen = self._maximised = False

    @contextmanager
    def frame(self) -> Iterator[pygame.Surface]:
        """The surface to draw on, which is then shown."""
        surface = pygame.display.get_surface()
        assert surface is not None
        yield surface
        pygame.display.flip()

    def note_maximised(self, maximised: bool) -> None:
        """Some desktops clear this state in full screen, so it is kept here to be put back."""
        if not self._full_screen:
            self._maximised = maximised

    def toggle_full_screen(self) -> None:
        """Fill the monitor that the window is on, with no change of mode, or go back.

        `set_mode` would resize the window first, and the desktop would forget the earlier size.
        """
        from pygame._sdl2 import video  # A browser's pygame may lack it.

        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            # pygame's events point at this object without owning it, so it has to be kept.
            self._handle = video.Window.from_display_module()
        self._full_screen = not self._full_screen
        if self._full_screen:
            self._handle.set_fullscreen(desktop=True)
        else:
            self._handle.set_windowed()
            if self._maximised:
                self._handle.maximize()


@contextmanager
def quietly() -> Iterator[None]:
    """ALSA and libwayland write straight to the descriptor, so `sys.stderr` cannot catch them.

    A real failure is not lost: pygame raises it.
    """
    with ExitStack() as undo:
        with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            kept = os.dup(_STDERR)
            undo.callback(os.close, kept)
            undo.callback(os.dup2, kept, _STDERR)
            os.dup2(nowhere.fileno(), _STDERR)
        yield
