"""Does long work on another thread, showing the progress of any model that it builds."""

import gc
import threading
from collections.abc import Callable
from concurrent.futures import Future

from ai.compiling import CompilerMissingError
from game.core.progress import Progress
from game.storage.errors import InputError
from game.ui.controls import widgets
from game.ui.drawing import palette, sprites
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.geometry import Box
from game.ui.input.intents import Command, Intent
from game.ui.scenes.scene import Scene, Stack

NO_MODEL = (
    "No saved model fits this scenario: it is new, or its rules have changed. So the AI is "
    "learning it by playing simulated fights. This is done once, and the result is kept."
)
_STALLED = 3.0  # Seconds.
_COMPILING = "The first build has to compile the simulator, so the bar may wait a minute."

StartBuild = Callable[[], Progress]
Sequel = Callable[[], Scene] | None  # Makes the scene that comes next, if one does.
Work = Callable[[StartBuild], Sequel]


class LoadingScene(Scene):
    frame_rate = 15  # The thread needs the time more.

    def __init__(self, stack: Stack, work: Work, why: str = "", raise_errors: bool = False) -> None:
        """`why` explains a build. With `raise_errors`, the command line reports bad input."""
        self._stack, self._why, self._raise_errors = stack, why, raise_errors
        self._clock = 0.0
        self._closed = False
        self._progress: Progress | None = None
        self._outcome: Future[Sequel] = Future()
        self.failure = ""
        threading.Thread(target=self._load, args=(work,), daemon=True).start()

    def handle(self, intent: Intent) -> None:
        if intent is Command.BACK:
            self._stack.pop()

    def update(self, seconds: float) -> None:
        self._clock += seconds
        if self.failure or not self._outcome.done():
            return
        try:
            sequel = self._outcome.result()
        except (InputError, CompilerMissingError) as error:
            if self._raise_errors:
                raise
            self.failure = str(error)
            return
        # Or a full collection would walk through every module in mid-fight, and drop frames.
        gc.unfreeze()
        gc.collect()
        gc.freeze()
        self._stack.pop()
        if sequel:
            self._stack.push(sequel())

    def picture_lasts(self) -> float:
        return sprites.BEAT

    def close(self) -> None:
        self._closed = True
        if self._progress:
            self._progress.cancel()

    def draw(self, canvas: Canvas) -> None:
        heading, words = Box(0, 190, 960, 36), Box(220, 240, 520, 120)
        failed = bool(self.failure)
        robot = sprites.looping("robot", "hurt" if failed else "idle", self._clock * 3)
        canvas.sprite(robot, (480, 135), canvas.zoom(5))
        if failed:
            widgets.title(canvas, "That did not work", heading, palette.DANGER)
            canvas.paragraph(self.failure, words, 14, align=CENTRE)
        elif self._progress:
            widgets.title(canvas, "Learning", heading)
            canvas.paragraph(self._why, words, 14, align=CENTRE)
            widgets.meter(canvas, Box(220, 312, 520, 14), self._progress.share, palette.AGENT)
            state = f"{self._progress.stage}: {self._progress.share:.0%}"
            canvas.text(state, Box(220, 332, 520, 18), 13, palette.MUTED, CENTRE)
            if self._progress.share < 0.01 and self._clock > _STALLED:
                canvas.text(_COMPILING, Box(220, 352, 520, 18), 12, palette.MUTED, CENTRE)
        else:
            widgets.title(canvas, "Getting ready", heading)
            canvas.paragraph("The first start takes the longest.", words, 14, align=CENTRE)
        widgets.button(canvas, Box(410, 380, 140, 32), "Back" if failed else "Cancel", Command.BACK)

    def _load(self, work: Work) -> None:
        try:
            self._outcome.set_result(work(self._start_build))
        except Exception as error:  # `update` deals with it, on the main thread.
            self._outcome.set_exception(error)

    def _start_build(self) -> Progress:
        self._progress = Progress()
        if self._closed:
            self._progress.cancel()
        return self._progress
