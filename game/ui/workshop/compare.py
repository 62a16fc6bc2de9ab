"""The second page: A against B, on the same seeds."""

from functools import partial

from game.core.compare.measures import SCORE, WINS, Measure
from game.core.compare.tally import Tally
from game.core.jobs.worker import Worker
from game.ui.controls import widgets
from game.ui.controls.menu_list import Button
from game.ui.drawing import palette
from game.ui.drawing.canvas import RIGHT, Canvas
from game.ui.drawing.geometry import OVERLAY, Box, Column
from game.ui.scenes.scene import Stack
from game.ui.workshop.controls import Group
from game.ui.workshop.page import MIDDLE, SIDEBAR, Page
from game.ui.workshop.results import SIDE_COLOURS, draw_interval, draw_means, draw_progress
from game.ui.workshop.rows import agent_rows, bot_group
from game.workshop.state import A, B, WorkshopState, differences

_NAMES = "AB"
_SIDES = MIDDLE._replace(height=168).grid(2, gap=6)
_RESULTS = Box(MIDDLE.x, MIDDLE.y + 172, MIDDLE.width, MIDDLE.height - 172)
_KEPT = 6  # Finished comparisons.
_MANY = "One in twenty comparisons of equals looks real. Check a close one on new seeds."


class ComparePage(Page):
    title = "A against B"
    hints = (("To be fair", "let A and B differ in one thing"),)

    def __init__(self, stack: Stack, state: WorkshopState, worker: Worker) -> None:
        super().__init__(stack, state, worker)
        self.tally = state.tally(*state.pair)
        self.finished: list[Tally] = []  # The latest first.

    def resume(self) -> None:
        super().resume()
        if self.tally.games != (pair := self._state.pair):
            known = (tally for tally in self.finished if tally.games == pair)
            self.tally = next(known, self._state.tally(*pair))

    def update(self, seconds: float) -> None:
        self.tally.advance(self._worker)
        is_news = self.tally not in self.finished and differences(*self.tally.games)
        if self.tally.is_done and is_news:
            self.finished = [self.tally, *self.finished][:_KEPT]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        widgets.panel(canvas, _RESULTS)
        column = Column(_RESULTS.inset(8, 4))
        differing = differences(*self.tally.games)
        words = f"They differ in: {', '.join(differing)}." if differing else "A and B are the same."
        tone = palette.TEXT if len(differing) == 1 else palette.GOLD
        canvas.text(words, column.take(18), 12, tone)
        draw_progress(canvas, column.take(18), self.tally, 11)
        for measure, box in zip(self.tally.measures, column.rest.grid(1, 2), strict=True):
            self._draw_measure(canvas, Column(box), measure)
        self._draw_finished(canvas)

    def _groups(self) -> list[Group]:
        state, groups = self._state, []
        for side, other in (A, B), (B, A):
            copy = Button(
                f"Make it the same as {_NAMES[other]}",
                partial(self.change, (state.pair[other], state.pair[other])),
                "Then change one setting, and the tally shows what that setting is worth.",
            )
            rows = [*agent_rows(state, side, self.change), copy]
            title = f"{_NAMES[side]}: the {state.a.mode.agent_role}"
            groups.append(Group(title, SIDE_COLOURS[side], rows, _SIDES[side]))
        return [bot_group(state, self.change, SIDEBAR), *groups]

    def _draw_measure(self, canvas: Canvas, column: Column, measure: Measure) -> None:
        tally, head = self.tally, column.take(26)
        rest = canvas.text(measure.label, head, 14, palette.BRIGHT)
        if measure is SCORE:
            canvas.explain(head, "The health left to the agent's side, less the other side's.")
        draw_means(canvas, column.take(36), tally, measure, _NAMES, 13)
        if not tally.played:
            return
        difference = tally.difference(measure)
        canvas.text(f"B − A = {tally.difference_text(measure)}", rest, 13, palette.BRIGHT, RIGHT)
        column.take(4)
        draw_interval(canvas, column.take(20), tally, measure, _NAMES)
        side, start = difference.higher, "" if tally.is_done else "So far: "
        verdict = "This could be only luck." if side is None else f"{_NAMES[side]} is really ahead."
        sure = "" if side is None else " Luck would do this less than 1 time in 20."
        tone = palette.GOLD if tally.is_done else palette.MUTED
        canvas.text(f"{start}{verdict}{sure}", column.take(20), 13, tone)

    def _draw_finished(self, canvas: Canvas) -> None:
        widgets.panel(canvas, OVERLAY)
        column = Column(OVERLAY.inset(8, 4))
        canvas.text("Finished comparisons", column.take(20), 13, palette.BRIGHT)
        for tally in self.finished:
            a, b = tally.games
            assert a.setup.mixed_bot is not None
            entry = Column(column.take(70))
            canvas.fill(entry.take(1), palette.RAISED)
            pairs = differences(a, b).items()
            setting = "; ".join(
                f"{x} or {y}" if n == "Agent" else f"{n} {x} or {y}" for n, (x, y) in pairs
            )
            player = a.setup.mixed_bot.describe(a.written)
            noise = f"{a.setup.mixed_bot.noise:.0%} noise"
            canvas.explain(entry.rest, f"{setting}. The player: {player}, with {noise}.")
            canvas.text(setting, entry.take(18), 12, palette.BRIGHT)
            canvas.text(player, entry.take(15), 11, palette.MUTED)
            wins = " or ".join(map(WINS.text, tally.means(WINS)))
            canvas.text(f"Won {wins}, from seed {a.setup.seed}", entry.take(16), 12)
            side = tally.difference(WINS).higher
            verdict = "may be luck" if side is None else f"{_NAMES[side]} is really ahead"
            tone = palette.MUTED if side is None else SIDE_COLOURS[side]
            canvas.text(f"{tally.difference_text(WINS)}: {verdict}", entry.take(16), 12, tone)
        foot = Box(OVERLAY.x + 8, OVERLAY.bottom - 34, OVERLAY.width - 16, 30)
        canvas.paragraph(_MANY, foot, 11, palette.MUTED)
