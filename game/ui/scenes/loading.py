"""Gets a fight ready on another thread, building its model first if there is none."""

import threading
from typing import TYPE_CHECKING

from game.match.setup import Setup
from game.storage.errors import InputError
from game.ui import palette, sprites, widgets
from game.ui.canvas import CENTRE, Canvas
from game.ui.geometry import Box
from game.ui.intents import Command, Intent
from game.ui.scenes.fight import FightScene
from game.ui.scenes.scene import Scene, Stack

if TYPE_CHECKING:
    from game.match.building import Progress
    from game.ui.playthrough import Playthrough

_WHY = (
    "No saved model fits this scenario: it is new, or its rules have changed. So the AI is "
    "learning it by playing simulated fights. This is done once, and the result is kept."
)


class LoadingScene(Scene):
    frame_rate = 15  # The thread needs the time more.

    def __init__(self, stack: Stack, setup: Setup, raise_errors: bool = False) -> None:
        """With `raise_errors`, bad input is left to the command line to report."""
        self._stack, self._raise_errors = stack, raise_errors
        self._clock = 0.0
        self._closed = False
        self._progress: Progress | None = None
        self._outcome: Playthrough | Exception | None = None
        threading.Thread(target=self._load, args=(setup,), daemon=True).start()

    def handle(self, intent: Intent) -> None:
        if intent is Command.BACK:
            self._stack.pop()

    def update(self, seconds: float) -> None:
        self._clock += seconds
        outcome = self._outcome
        if isinstance(outcome, Exception):
            if self._raise_errors or not isinstance(outcome, InputError):
                raise outcome
        elif outcome is not None:
            self._stack.replace(FightScene(self._stack, outcome))

    def close(self) -> None:
        self._closed = True
        if self._progress:
            self._progress.cancel()

    def draw(self, canvas: Canvas) -> None:
        heading, words = Box(0, 190, 960, 36), Box(220, 240, 520, 120)
        failed = isinstance(self._outcome, Exception)
        robot = sprites.looping("robot", "hurt" if failed else "idle", self._clock * 3)
        canvas.sprite(robot, (480, 135), canvas.zoom(5))
        if failed:
            widgets.title(canvas, "The fight cannot start", heading, palette.DANGER)
            canvas.paragraph(str(self._outcome), words, 14, align=CENTRE)
        elif self._progress:
            widgets.title(canvas, "Building the model", heading)
            canvas.paragraph(_WHY, words, 14, align=CENTRE)
            widgets.meter(canvas, Box(220, 312, 520, 14), self._progress.share, palette.AGENT)
            state = f"{self._progress.stage}: {self._progress.share:.0%}"
            canvas.text(state, Box(220, 332, 520, 18), 13, palette.MUTED, CENTRE)
        else:
            widgets.title(canvas, "Getting ready", heading)
            canvas.paragraph("The first start takes the longest.", words, 14, align=CENTRE)
        widgets.button(canvas, Box(410, 380, 140, 32), "Back" if failed else "Cancel", Command.BACK)

    def _load(self, setup: Setup) -> None:
        try:
            from game.ui.playthrough import Playthrough

            self._outcome = Playthrough(setup, self._stack.notify, self._start_build)
        except Exception as error:  # `update` deals with it, on the main thread.
            self._outcome = error

    def _start_build(self) -> "Progress":
        from game.match.building import Progress

        self._progress = Progress()
        if self._closed:
            self._progress.cancel()
        return self._progress
