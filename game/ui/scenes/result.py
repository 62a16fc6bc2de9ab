"""How a fight ended, and what the agent made of the player on the way."""

from collections.abc import Callable

from game.ui import palette, widgets
from game.ui.canvas import CENTRE, RIGHT, Canvas
from game.ui.geometry import Box
from game.ui.intents import Command, Intent
from game.ui.menu_list import Button, MenuList
from game.ui.scenes.scene import Scene, Stack
from game.ui.view import Verdict


class ResultScene(Scene):
    translucent = True
    still = True

    def __init__(self, stack: Stack, verdict: Verdict, rematch: Callable[[], None]) -> None:
        self.verdict = verdict
        self._stack, self._rematch = stack, rematch
        self._list = MenuList([Button("Rematch", self._again), Button("Menu", stack.to_menu)])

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
        widgets.panel(canvas, Box(170, 36, 620, 468), colour)
        widgets.title(canvas, verdict.headline, Box(194, 50, 572, 54), colour)
        canvas.text(verdict.reason, Box(194, 104, 572, 20), 14, align=CENTRE)
        boxes = Box(194, 136, 572, 60).grid(len(verdict.facts), gap=8)
        for box, (name, value) in zip(boxes, verdict.facts.items(), strict=True):
            canvas.fill(box, palette.BACKGROUND, radius=4)
            x, y, width, _ = box.inset(4, 6)
            canvas.text(value, Box(x, y, width, 30), 24, palette.BRIGHT, CENTRE)
            canvas.text(name, Box(x, y + 32, width, 14), 11, palette.MUTED, CENTRE)
        canvas.text(verdict.chart_title, Box(194, 208, 572, 20), 13, palette.AGENT)
        widgets.belief_chart(canvas, Box(194, 232, 572, 160), verdict.beliefs)
        axis = Box(194, 394, 518, 14)
        canvas.text("start", axis, 10, palette.MUTED)
        canvas.text(f"turn {len(verdict.beliefs) - 1}", axis, 10, palette.MUTED, RIGHT)
        self._list.draw(canvas, Box(280, 424, 400, 42).grid(2, gap=12))
        note = "In a rematch, the AI remembers what it has learned about you."
        canvas.text(note, Box(194, 474, 572, 18), 11, palette.MUTED, CENTRE)

    def _again(self) -> None:
        self._stack.pop()
        self._rematch()
