"""Exports a fight as an animation, a frame between each two of the window's own."""

from collections.abc import Iterator

from game.core.jobs.job import Job
from game.core.records.fight import AnyRecord
from game.storage.errors import InputError
from game.storage.folders import export_path
from game.ui.controls import widgets
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.geometry import Box
from game.ui.input.intents import Command, Intent
from game.ui.platform import PILLOW
from game.ui.scenes.scene import Scene, Stack


class ExportScene(Scene):
    """Its frames are drawn on the main thread, since they share the window's fonts and sprites."""

    frame_rate = 60

    def __init__(self, stack: Stack, record: AnyRecord) -> None:
        self._stack = stack
        self.path = export_path(record.mode, ".gif")
        self._job: Job[float] = Job(lambda _: self._exporting(record), inline=True)
        self._share, self.failure, self.has_ended, self._where = 0.0, "", False, ""

    def _exporting(self, record: AnyRecord) -> Iterator[float | None]:
        platform, level = self._stack.platform, self._stack.settings.overlay
        yield from platform.fetching(PILLOW)
        from game.ui.export.animation import export  # It imports Pillow.

        yield from export(record, self.path, "simple" if level == "off" else level)
        self._where = platform.hand_over(self.path)

    def handle(self, intent: Intent) -> None:
        if intent is Command.BACK or (intent is Command.CONFIRM and self.has_ended):
            self._stack.pop()

    def update(self, seconds: float) -> None:
        try:
            self._share = max([self._share, *self._job.poll()])
            self.has_ended = self._job.is_done
        except InputError as error:
            self.failure, self.has_ended = str(error), True

    def picture_lasts(self) -> float:
        return 0.1

    def draw(self, canvas: Canvas) -> None:
        widgets.panel(canvas, Box(200, 150, 560, 240))
        heading, words = Box(216, 166, 528, 36), Box(224, 256, 512, 76)
        if self.failure:
            widgets.title(canvas, "That did not work", heading, palette.DANGER)
            canvas.paragraph(self.failure, words._replace(y=226), 13, align=CENTRE)
        else:
            title = "Saved" if self.has_ended else f"Making a GIF: {self._share:.0%}"
            widgets.title(canvas, title, heading)
            widgets.meter(canvas, Box(224, 222, 512, 14), self._share, palette.AGENT)
            canvas.paragraph(self._where, words, 13, align=CENTRE)
        leave = "Back" if self.has_ended else "Cancel"
        widgets.button(canvas, Box(410, 342, 140, 32), leave, Command.BACK)
