"""Shows what a part of the screen means, when it is pointed at or has the keyboard's focus.

A scene only calls `canvas.explain` as it draws. The window does the rest, through this.
"""

from math import inf

from game.ui.drawing import palette
from game.ui.drawing.canvas import LEADING, Canvas, Explanation
from game.ui.drawing.geometry import NOTES, SCREEN, Box
from game.ui.input.intents import Command, Intent

_DELAY = 0.45  # Seconds for which the pointer or the focus must rest.
_WIDTH, _SIZE, _MARGIN = 250, 12, 7
_STEPS: dict[Intent, int] = {
    **dict.fromkeys((Command.EXPLAIN, Command.NEXT, Command.RIGHT, Command.DOWN), 1),
    **dict.fromkeys((Command.PREVIOUS, Command.LEFT, Command.UP), -1),
}


class Explainer:
    def __init__(self) -> None:
        self.shown: Explanation | None = None
        self._pixel: tuple[int, int] | None = None  # None when the keyboard was used last.
        self._stop: int | None = None  # How far the explain key has gone through the screen.
        self._wait = inf

    @property
    def is_stepping(self) -> bool:
        return self._stop is not None

    def point_at(self, pixel: tuple[int, int]) -> None:
        self._pixel, self._stop, self._wait = pixel, None, 0 if self.shown else _DELAY

    def dismiss(self) -> None:
        self._pixel, self._stop, self._wait = None, None, inf

    def takes(self, intent: Intent) -> bool:
        """Whether the intent was meant for it, and so not for the scene."""
        was_stepping = self.is_stepping
        if intent is Command.EXPLAIN or (was_stepping and intent in _STEPS):
            self._stop = 0 if self._stop is None else self._stop + _STEPS[intent]
            return True
        self.dismiss()
        if intent in _STEPS:  # It may have moved the scene's own focus.
            self._wait = _DELAY
        return was_stepping and intent is Command.BACK

    def falls_due(self, seconds: float) -> bool:
        """Lets time pass. Returns whether the screen must be drawn again."""
        was_waiting = self._wait > 0
        self._wait -= seconds
        return was_waiting and self._wait <= 0

    def draw(self, canvas: Canvas) -> None:
        self.shown = self._choose(canvas)
        if self.shown:
            if self.is_stepping:
                canvas.outline(self.shown.box.inset(-2, -2), palette.GOLD, 2, radius=4)
            text = self.shown.text + " (Arrows: more. Esc: play on.)" * self.is_stepping
            _draw_note(canvas, self.shown._replace(text=text))

    def _choose(self, canvas: Canvas) -> Explanation | None:
        known = canvas.explanations
        if self._stop is not None and known:
            return known[self._stop % len(known)]
        self._stop = None
        if self._wait > 0:
            return None
        if self._pixel is None:
            return next((each for each in known if each.focused), None)
        under = [each for each in known if canvas.rect(each.box).collidepoint(self._pixel)]
        return min(under[::-1], key=lambda each: each.box.width * each.box.height, default=None)


def _draw_note(canvas: Canvas, explanation: Explanation) -> None:
    subject = explanation.anchor
    is_inside = subject[1:] == NOTES[1:]
    size = _SIZE - is_inside
    lines = canvas.wrap(explanation.text, subject.width - 16 if is_inside else _WIDTH, size)
    width = max(canvas.measure(line, size) for line in lines) + 2 * _MARGIN + 2
    height = len(lines) * size * LEADING + 2 * _MARGIN
    if is_inside:
        x, y = subject.right - width, subject.bottom - height
    elif subject.x > 0.7 * SCREEN.width and subject.height > 30:  # Beside a part of the overlay.
        x, y = subject.x - width - 8, subject.y
    else:
        above = subject.y - height - 6
        x, y = subject.centre[0] - width / 2, above if above > 4 else subject.bottom + 6
    box = Box(x, y, width, height).kept_in(SCREEN.inset(4, 4))
    canvas.fill(box, palette.INK, radius=5)
    canvas.outline(box, palette.GOLD, radius=5)
    for line, row in zip(lines, box.inset(_MARGIN, _MARGIN).grid(1, len(lines)), strict=True):
        canvas.text(line, row, size, palette.BRIGHT)
