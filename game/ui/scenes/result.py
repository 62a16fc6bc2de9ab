"""How a fight ended, and what the agent made of the player on the way."""

from collections.abc import Callable, Sequence

from game.ui import palette, widgets
from game.ui.canvas import CENTRE, RIGHT, Canvas
from game.ui.geometry import Box, Column
from game.ui.intents import Command, Intent
from game.ui.menu_list import Button, MenuList
from game.ui.scenes.scene import Scene, Stack
from game.ui.view import Verdict

_MOST_POINTS = 8
_REMATCH = "In a rematch, the AI remembers what it has learned about you."


class ResultScene(Scene):
    translucent = True
    still = True

    def __init__(
        self,
        stack: Stack,
        verdict: Verdict,
        rematch: Callable[[], None],
        review: Callable[[], None],
        offers: Sequence[Button],
    ) -> None:
        self.verdict = verdict
        self._stack, self._rematch = stack, rematch
        self._list = MenuList(
            [
                Button("Rematch", self._again, _REMATCH),
                Button("Replay", review),
                *offers,
                Button("Menu", stack.to_menu),
            ]
        )

    def handle(self, intent: Intent) -> None:
        if intent is Command.BACK:
            self._stack.to_menu()
        else:
            self._list.handle(intent)

    def hover(self, intent: Intent | None) -> None:
        self._list.hover(intent)

    def draw(self, canvas: Canvas) -> None:
        verdict = self.verdict
        colour = palette.GOLD if verdict.happy else palette.DANGER
        widgets.panel(canvas, Box(80, 24, 800, 492), colour)
        widgets.title(canvas, verdict.headline, Box(104, 32, 752, 54), colour)
        canvas.text(verdict.reason, Box(104, 84, 752, 20), 14, align=CENTRE)
        widgets.facts(canvas, Box(104, 112, 752, 56), verdict.facts)
        self._draw_chart(canvas, Column(Box(104, 178, 424, 190)))
        self._draw_points(canvas, Column(Box(544, 178, 312, 190)))
        canvas.text("What that earned", Box(104, 372, 752, 20), 13, palette.AGENT)
        canvas.paragraph(verdict.earned, Box(104, 393, 752, 36), 13)
        rows = self._list.rows
        self._list.draw(
            canvas, Box(480 - 88 * len(rows), 440, 176 * len(rows), 42).grid(len(rows), gap=12)
        )
        note = rows[self._list.focus].about or _REMATCH
        canvas.text(note, Box(104, 488, 752, 18), 11, palette.MUTED, CENTRE)

    def _draw_chart(self, canvas: Canvas, column: Column) -> None:
        canvas.text(self.verdict.chart_title, column.take(22), 13, palette.AGENT)
        widgets.belief_chart(canvas, column.take(152), self.verdict.beliefs)
        axis = column.rest._replace(width=column.rest.width - widgets.CHART_LEGEND)
        canvas.text("start", axis, 10, palette.MUTED)
        canvas.text(f"turn {len(self.verdict.beliefs) - 1}", axis, 10, palette.MUTED, RIGHT)

    def _draw_points(self, canvas: Canvas, column: Column) -> None:
        canvas.text("Turning points", column.take(22), 13, palette.AGENT)
        points = list(self.verdict.turning_points)
        del points[_MOST_POINTS // 2 : -_MOST_POINTS // 2]  # How it began, and how it ended.
        for turn, words in points:
            x, y, width, height = column.take(19)
            canvas.text(str(turn), Box(x, y, 20, height), 12, palette.GOLD, RIGHT)
            canvas.text(words, Box(x + 28, y, width - 28, height), 12)

    def _again(self) -> None:
        self._stack.pop()
        self._rematch()
