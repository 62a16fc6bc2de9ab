"""Writes a recorded fight, with its overlay, as an animated GIF. It needs no display.

Each turn has an equal share of the file's size. A turn is acted out only while the file is within
its shares so far. Otherwise it is one still picture, or is left out if the file is far over them.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pygame

from game.core.records.fight import AnyRecord
from game.storage.atomic import require_same_kind, require_writable, write_atomically
from game.storage.settings import Overlay
from game.ui.controls import widgets
from game.ui.controls.widgets import KeyHint
from game.ui.drawing import palette
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import UNDER_OVERLAY, Box
from game.ui.export.gif import Gif, Pixels
from game.ui.scenes.scene import Stack
from game.ui.scenes.viewing import ViewingScene

SIZE = (960, 540)
MOST_BYTES = 9_900_000
_LAST_FRAME_BYTES = 400_000  # Kept free for the fight's end.
# Of the size: how far the turns may run over their shares before any is left out.
_OVERRUN = 0.05
_FRAME, _READING, _ENDING = 0.08, 1.0, 3.0  # Seconds.
_MOST_FRAMES = 40  # Of one turn.


def require_free_for_animation(path: Path) -> None:
    require_same_kind(path, b"GIF8", "GIF animation")
    require_writable(path.parent)


def export(
    record: AnyRecord, path: Path, overlay: Overlay = "simple", most_bytes: int = MOST_BYTES
) -> Iterator[float]:
    """Yields the share that is done after each frame. Nothing is written unless it is run out."""
    require_free_for_animation(path)
    turns = range(1, len(record.turns) + 1)
    film, gif = _Film(record, overlay), Gif(SIZE)
    film.show(0)
    gif.add(film.picture(), _READING, most_bytes)
    room, opening = most_bytes - _LAST_FRAME_BYTES, len(gif)
    overrun = _OVERRUN * most_bytes
    share = (room - overrun - opening) / len(turns)
    for done, turn in enumerate(turns):
        spare = opening + done * share - len(gif)
        if spare + overrun > 0 or turn == turns[-1]:
            film.show(turn)
            for _ in range(_MOST_FRAMES if spare >= 0 else 0):
                if not film.view.busy:
                    break
                film.update(_FRAME)
                gif.add(film.picture(), _FRAME, room)
                yield done / len(turns)
            film.view.settle()
            if turn == turns[-1]:
                gif.add(film.picture(), _ENDING, most_bytes)
            else:
                gif.add(film.picture(), _READING, room)
        yield (done + 1) / len(turns)
    require_free_for_animation(path)
    write_atomically(path, bytes(gif))


class _Film(ViewingScene):
    """The screen of a replay, with a bar of progress for its controls."""

    def __init__(self, record: AnyRecord, overlay: Overlay) -> None:
        stack = Stack()
        stack.settings.overlay = overlay
        super().__init__(stack, record.until(0))
        self._whole, self._surface = record, pygame.Surface(SIZE, depth=32)

    def show(self, turn: int) -> None:
        self.view.record = self._whole.until(turn)
        self.view.show_turn()

    def picture(self) -> Pixels:
        self.draw(Canvas(self._surface))
        pixels = pygame.image.tobytes(self._surface, "RGB")
        return np.frombuffer(pixels, dtype=np.uint8).reshape(SIZE[1], SIZE[0], 3)

    def _draw_controls(self, canvas: Canvas, box: Box) -> None:
        share = len(self.view.record.turns) / len(self._whole.turns)
        widgets.meter(canvas, box.inset(4, box.height / 2 - 2), share, palette.AGENT)

    def _draw_key_hints(self, canvas: Canvas) -> None:
        widgets.key_hints(canvas, self._key_hints(), UNDER_OVERLAY)

    def _key_hints(self) -> list[KeyHint]:
        return [("Adaptive Arena", "learns how you play")]
