"""The fourth page: the learning curves of a real build, with fights from early and late in it."""

from collections.abc import Mapping, Sequence

from game.core.records.fight import AnyRecord
from game.storage.settings import Settings
from game.ui.controls import widgets
from game.ui.controls.menu_list import Button, Row
from game.ui.controls.playback import Playback
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, LEFT, RIGHT, Canvas
from game.ui.drawing.geometry import OVERLAY, Box, Column, around
from game.ui.looks import LOOKS
from game.ui.workshop.controls import Group, choice
from game.ui.workshop.page import MIDDLE, SIDEBAR, Page
from game.workshop.build_watch import FIGHTS, BuildWatch, CurvePoint

_CHART = Box(MIDDLE.x, MIDDLE.y, OVERLAY.right - MIDDLE.x, 190)
_SAMPLES = Box(MIDDLE.x, _CHART.bottom + 4, _CHART.width, 236).grid(2, gap=8)
_STATUS = Box(SIDEBAR.x, SIDEBAR.y + 90, SIDEBAR.width, SIDEBAR.height - 90)
_WHAT = (
    "The agent starts knowing nothing, and learns by playing simulated fights with generated "
    "players. The game's own was built so. It takes a minute or two, and is not kept.\n"
    f"On the way, each learner plays {FIGHTS} fights with the bot of the first page, which it "
    "never trains with. Each dot is the share that it won."
)
_LAST_LOOK = 4  # Turns for which the end of a sample stays up.


class _Sample:
    """A recorded fight, shown over and over."""

    def __init__(self, record: AnyRecord, settings: Settings) -> None:
        self._record, self._settings, self._turn = record, settings, 0
        self._playback = Playback(speed=2)
        self._show()

    def update(self, seconds: float) -> None:
        self.view.update(seconds * self._playback.speed)
        if not self.view.busy and self._playback.is_due(seconds):
            self._turn = (self._turn + 1) % (len(self._record.turns) + _LAST_LOOK)
            if self._turn <= len(self._record.turns):
                self._show()

    def _show(self) -> None:
        self.view = LOOKS[self._record.mode].view(self._record.until(self._turn), self._settings)
        self.view.hush()


class BuildPage(Page):
    title = "The build"
    watch: BuildWatch | None = None
    _learner: str | None = None  # Whose fights are shown; by default, the latest to have begun.
    _samples: Sequence[tuple[CurvePoint, _Sample]] = ()

    def update(self, seconds: float) -> None:
        if not self.watch:
            return
        self.watch.advance()
        points = [point for point in self.watch.curves.get(self._shown, ()) if point.sample]
        if [id(point) for point in points] != [id(point) for point, _ in self._samples]:
            settings = self._stack.settings
            self._samples = [(p, _Sample(p.sample, settings)) for p in points if p.sample]
        for _, sample in self._samples:
            sample.update(seconds)
        self.resume()

    def close(self) -> None:
        if self.watch:
            self.watch.close()
        self.watch, self._learner, self._samples = None, None, ()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        column = Column(_STATUS.inset(4, 0))
        if self.watch:
            words, share = self.watch.status
            widgets.meter(canvas, column.take(10), share, palette.AGENT)
            canvas.paragraph(words, column.take(70).inset(0, 4), 12, palette.GOLD)
        for words in _WHAT.splitlines():
            column.take(canvas.paragraph(words, column.rest, 13) + 10)
        _draw_curves(canvas, self.watch.curves if self.watch else {})
        for number, (box, when) in enumerate(zip(_SAMPLES, ("Early", "Late"), strict=True)):
            widgets.panel(canvas, box)
            if number >= len(self._samples):
                canvas.text(f"{when}: a fight will appear here", box, 13, palette.MUTED, CENTRE)
                continue
            (point, sample), pane = self._samples[number], Column(box.inset(4, 3))
            head, record = pane.take(20), sample.view.record
            rest = canvas.text(f"{when}: after {point.steps:,} turns of learning", head, 12)
            state = ("won" if record.won else "not won") if record.over else ""
            canvas.text(state or f"turn {len(record.turns) + 1}", rest, 12, palette.GOLD, RIGHT)
            sample.view.draw_arena(canvas, pane.rest)

    @property
    def _shown(self) -> str:
        return self._learner or next(reversed(self.watch.curves if self.watch else {}), "")

    def _groups(self) -> list[Group]:
        about = "It runs beside the window, so you can use the other pages meanwhile."
        is_running = self.watch and not self.watch.has_ended
        stop, start = Button("Stop", self.close, about), Button("Start a build", self._start, about)
        rows: list[Row] = [stop if is_running else start]
        if self.watch and self.watch.curves:
            rows.append(
                choice(
                    "Fights of",
                    list(self.watch.curves),
                    self._shown,
                    lambda name: setattr(self, "_learner", name),
                    "The learner whose first and last policies play below, on the same seed.",
                )
            )
        return [Group("Learning from nothing", palette.AGENT, rows, SIDEBAR)]

    def _start(self) -> None:
        if why := self._stack.platform.why_no_compiler:
            self._stack.notify(why)
            return
        self.close()
        self.watch = BuildWatch(self._state.a)


def _draw_curves(canvas: Canvas, curves: Mapping[str, Sequence[CurvePoint]]) -> None:
    widgets.panel(canvas, _CHART)
    plot = Box(_CHART.x + 42, _CHART.y + 34, _CHART.width - 220, _CHART.height - 56)
    canvas.text(
        "Fights won, as it learns", Box(_CHART.x + 8, _CHART.y + 3, 300, 20), 13, palette.BRIGHT
    )
    for share in (0, 0.5, 1):
        level = plot.bottom - share * plot.height
        canvas.line([(plot.x, level), (plot.right, level)], palette.RAISED)
        canvas.text(f"{share:.0%}", Box(plot.x - 40, level - 7, 34, 14), 11, palette.MUTED, RIGHT)
    axis = Box(plot.x, plot.bottom + 4, plot.width, 14)
    for words, align in ("start", LEFT), ("each learner's simulated turns", CENTRE), ("end", RIGHT):
        canvas.text(words, axis, 11, palette.MUTED, align)
    legend = Column(Box(plot.right + 14, plot.y - 6, 156, plot.height))
    for number, (learner, points) in enumerate(curves.items()):
        colour, last = palette.series(number), points[-1]
        line = [
            (plot.x + plot.width * p.steps / p.budget, plot.bottom - plot.height * p.win_rate)
            for p in points
        ]
        canvas.line([line[0], *line], colour, 1.5)
        for dot in line:
            canvas.fill(around(dot, 5, 5), colour, radius=2)
        canvas.text(f"{learner}: {last.win_rate:.0%}", legend.take(17), 13, colour)
        canvas.text(f"after {last.steps:,} turns", legend.take(19), 11, palette.MUTED)
