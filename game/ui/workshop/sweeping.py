"""The fifth page: value spreading through a maze, by plain and by prioritized sweeping."""

from dataclasses import replace
from itertools import product

from game.core.jobs.worker import Worker
from game.ui.controls import widgets
from game.ui.controls.menu_list import Button, Row
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.geometry import OVERLAY, Box, Column
from game.ui.input.intents import Cell, Intent
from game.ui.scenes.scene import Stack
from game.ui.workshop.controls import Group, slider
from game.ui.workshop.page import MIDDLE, SIDEBAR, Page
from game.workshop.maze import DISCOUNT, Maze, Sweep, plain, prioritized
from game.workshop.state import WorkshopState

_PANES = Box(MIDDLE.x, MIDDLE.y, OVERLAY.right - MIDDLE.x, MIDDLE.height).grid(2, gap=8)
_WORDS = Box(SIDEBAR.x + 4, SIDEBAR.y + 137, SIDEBAR.width - 8, SIDEBAR.height - 137)
_RATES = (0, 1, 3, 10, 30, 100, 300)  # Backups a second.
_WHAT = (
    f"A tile's value is {DISCOUNT} of its best neighbour's, and the goal's is 1. Working that out "
    "for one tile is a backup. When the values have spread, the way to the goal is uphill.",
    "Both sides make backups at the same rate, and end with the same values.",
    "The paper's ally learns its MDP as the right side does. Its states are moments of a fight, "
    "and there are far too many to sweep them all again and again.",
)
_HOW = {
    "Plain sweeping": "Every tile in reading order, again and again. Most backups change nothing.",
    "Prioritized sweeping": "Only tiles beside one that has changed, and the largest change first.",
}


class SweepingPage(Page):
    title = "Sweeping"
    hints = (("Click", "a tile, to add or remove a wall"),)

    def __init__(self, stack: Stack, state: WorkshopState, worker: Worker) -> None:
        super().__init__(stack, state, worker)
        self._maze, self._rate = Maze.usual(), 30
        self._start()

    def handle(self, intent: Intent) -> None:
        maze = self._maze
        if not isinstance(intent, Cell):
            super().handle(intent)
        elif (tile := (intent.column, intent.row)) not in (maze.start, maze.goal):
            self._maze = replace(maze, floor=maze.floor ^ {tile})
            self._start()

    def update(self, seconds: float) -> None:
        self._due += seconds * self._rate
        while self._due >= 1:
            self._due -= 1
            self._step()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        column = Column(_WORDS)
        for words in _WHAT:
            column.take(canvas.paragraph(words, column.rest, 13) + 10)
        for sweep, box, (title, how) in zip(self.sweeps, _PANES, _HOW.items(), strict=True):
            widgets.panel(canvas, box)
            column = Column(box.inset(8, 6))
            canvas.text(title, column.take(26), 17, palette.BRIGHT)
            canvas.paragraph(how, column.take(42), 13)
            columns, rows = sweep.maze.size
            _draw_maze(canvas, column.take(column.rest.width * rows / columns), sweep)
            column.take(10)
            known = sum(value > 0 for value in sweep.values.values())
            facts = {"backups": f"{sweep.backups:,}", "tiles with a value": str(known)}
            widgets.facts(canvas, column.take(60), facts)
            if sweep.is_settled:
                canvas.text(
                    "Settled: nothing more will change.", column.rest, 14, palette.GOLD, CENTRE
                )

    def _groups(self) -> list[Group]:
        rows: list[Row] = [
            Button("Start again", self._start, "Set every value back to 0."),
            slider(
                "Speed",
                _RATES,
                _RATES.index(self._rate),
                str(self._rate),
                lambda rate: setattr(self, "_rate", rate),
                "Backups a second, on each side.",
            ),
            Button("One backup", self._single, "Stop, and make one backup on each side."),
            Button("Remove the walls", self._clear, "An open room. Reset puts the maze back."),
        ]
        return [Group("Spreading value", palette.AGENT, rows, SIDEBAR)]

    def _start(self) -> None:
        self.sweeps, self._due = [Sweep(self._maze, order) for order in (plain, prioritized)], 0.0

    def _clear(self) -> None:
        columns, rows = self._maze.size
        self._maze = replace(self._maze, floor=frozenset(product(range(columns), range(rows))))
        self._start()

    def _single(self) -> None:
        self._rate = 0
        self._step()

    def _step(self) -> None:
        for sweep in self.sweeps:
            sweep.step()


def _draw_maze(canvas: Canvas, box: Box, sweep: Sweep) -> None:
    maze = sweep.maze
    columns, rows = maze.size
    for (row, column), cell in zip(
        product(range(rows), range(columns)), box.grid(columns, rows, gap=1), strict=True
    ):
        tile = column, row
        canvas.offer(cell, Cell(*tile))
        canvas.fill(cell, palette.EDGE if tile in maze.floor else palette.INK)
        if value := sweep.values.get(tile, 0):
            canvas.tint(cell, palette.AGENT, round(0.1 + 0.8 * value, 1))
        words = {maze.goal: "goal", maze.start: "start"}.get(
            tile, f"{value:.2f}"[1:] if value else ""
        )
        canvas.text(words, cell, 10, palette.BRIGHT, CENTRE, outlined=True)
        if tile == sweep.latest:
            canvas.outline(cell, palette.GOLD, 2)
