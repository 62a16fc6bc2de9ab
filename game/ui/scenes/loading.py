"""Does long work as a job, showing the progress of any model that it builds."""

import gc
from collections.abc import Callable, Iterator

from ai.compiling import CompilerMissingError
from game.core.host import Host
from game.core.jobs.job import Job
from game.storage.errors import InputError
from game.ui.controls import widgets
from game.ui.drawing import palette, sprites
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.geometry import Box
from game.ui.host import WindowHost
from game.ui.input.intents import Command, Intent
from game.ui.platform import MODELS
from game.ui.scenes.scene import Scene, Stack

NO_MODEL = (
    "No saved model fits this scenario: it is new, or its rules have changed. So the AI is "
    "learning it by playing simulated fights. This is done once, and the result is kept."
)
_STALLED = 3.0  # Seconds.
_COMPILING = "The first build has to compile the simulator, so the bar may wait a minute."

NextScene = Callable[[], Scene] | None  # It is made on the main thread.
Load = Callable[[Host], NextScene]


class LoadingScene(Scene):
    frame_rate = 15  # The thread needs the time more.

    def __init__(self, stack: Stack, load: Load, why: str = "", raise_errors: bool = False) -> None:
        """`why` explains a build. With `raise_errors`, the command line reports bad input."""
        self._stack, self._why, self._raise_errors = stack, why, raise_errors
        self._clock = 0.0
        self._host = host = WindowHost(stack.notify, stack.platform.why_no_compiler)
        self.failure, self._is_loaded = "", False
        self._job = Job(lambda _: self._loading(load), host.progress)

    def _loading(self, load: Load) -> Iterator[list[NextScene] | None]:
        yield None  # Inline, this screen is drawn before the work holds it up.
        yield from self._stack.platform.fetching(MODELS)
        yield [load(self._host)]  # In a list, since a job takes None for a pause.

    def handle(self, intent: Intent) -> None:
        if intent is Command.BACK:
            self._stack.pop()

    def update(self, seconds: float) -> None:
        self._clock += seconds
        try:
            if self.failure or not (results := self._job.poll()):
                return
        except (InputError, CompilerMissingError) as error:
            if self._raise_errors and self._stack.platform.has_terminal:
                raise
            self.failure = str(error)
            return
        if self._host.building:  # It has imported numba.
            freeze_modules()
        self._is_loaded = True
        self._stack.pop()
        if make := results[0][0]:
            self._stack.push(make())

    def picture_lasts(self) -> float:
        return sprites.BEAT

    def close(self) -> None:
        if not self._is_loaded:  # Otherwise the next scene may have more for the host to run.
            self._job.cancel()

    def draw(self, canvas: Canvas) -> None:
        heading, words = Box(0, 190, 960, 36), Box(220, 240, 520, 120)
        failed = bool(self.failure)
        robot = sprites.looping("robot", "hurt" if failed else "idle", self._clock * 3)
        canvas.sprite(robot, (480, 135), canvas.zoom(5))
        if failed:
            widgets.title(canvas, "That did not work", heading, palette.DANGER)
            canvas.paragraph(self.failure, words, 14, align=CENTRE)
        elif progress := self._host.building:
            widgets.title(canvas, "Learning", heading)
            canvas.paragraph(self._why, words, 14, align=CENTRE)
            widgets.meter(canvas, Box(220, 312, 520, 14), progress.share, palette.AGENT)
            state = f"{progress.stage}: {progress.share:.0%}"
            canvas.text(state, Box(220, 332, 520, 18), 13, palette.MUTED, CENTRE)
            if progress.share < 0.01 and self._clock > _STALLED:
                canvas.text(_COMPILING, Box(220, 352, 520, 18), 12, palette.MUTED, CENTRE)
        else:
            widgets.title(canvas, "Getting ready", heading)
            canvas.paragraph("The first start takes the longest.", words, 14, align=CENTRE)
        widgets.button(canvas, Box(410, 380, 140, 32), "Back" if failed else "Cancel", Command.BACK)


def freeze_modules() -> None:
    """Keep the modules out of garbage collection, which would drop frames in mid-fight."""
    gc.collect()
    gc.freeze()
