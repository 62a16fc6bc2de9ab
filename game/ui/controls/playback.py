"""The pace of a watched fight: pause, single steps and speed."""

from game.ui.controls import widgets
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.geometry import Box
from game.ui.input.intents import Command, Intent

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
_READING_TIME = 0.7  # Seconds between turns, at normal speed.

_WIDTH = 340  # Of its buttons.


class Playback:
    def __init__(self, speed: float = 1) -> None:
        self.paused = False
        self._speed_index = _SPEEDS.index(speed)
        self._rested = 0.0

    @property
    def speed(self) -> float:
        return _SPEEDS[self._speed_index]

    def handle(self, intent: Intent) -> bool:
        """Returns whether to play a single turn now."""
        match intent:
            case Command.WAIT:
                self.paused = not self.paused
            case Command.FASTER | Command.UP:
                self._speed_index = min(self._speed_index + 1, len(_SPEEDS) - 1)
            case Command.SLOWER | Command.DOWN:
                self._speed_index = max(self._speed_index - 1, 0)
            case Command.CONFIRM | Command.RIGHT:
                self.paused = True
                return True
        return False

    def is_due(self, seconds_at_rest: float) -> bool:
        self._rested += 0 if self.paused else seconds_at_rest * self.speed
        if self._rested < _READING_TIME:
            return False
        self._rested = 0
        return True

    def draw(self, canvas: Canvas, bar: Box) -> Box:
        """At the left of the bar. Returns the room that is left."""
        x, y, width, height = bar.inset(0, max(0, bar.height - 24) / 2)
        pause = "Play" if self.paused else "Pause"
        widgets.button(canvas, Box(x, y, 84, height), pause, Command.WAIT)
        widgets.button(canvas, Box(x + 88, y, 74, height), "Step", Command.CONFIRM)
        widgets.button(canvas, Box(x + 166, y, 64, height), "Slower", Command.SLOWER)
        widgets.button(canvas, Box(x + 272, y, 64, height), "Faster", Command.FASTER)
        tone = palette.MUTED if self.paused else palette.BRIGHT
        canvas.text(f"{self.speed:g}×", Box(x + 232, y, 38, height), 14, tone, CENTRE)
        return Box(x + _WIDTH, y, width - _WIDTH, height)
