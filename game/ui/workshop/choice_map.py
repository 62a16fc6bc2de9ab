"""A triangle of all the mixes of three styles, coloured by what the ally would choose."""

from game.core.jobs.job import Job
from game.ui.controls import widgets
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, LEFT, RIGHT, Canvas
from game.ui.drawing.geometry import Box, Point, around
from game.ui.drawing.palette import Colour
from game.ui.input.intents import Seek
from game.workshop.ally_probe import MAP_STEPS, MIXES, AllyProbe, Mix

_COLOURS = [
    palette.NAMED[name]
    for name in ("gold", "teal", "violet", "red", "ice", "lime", "orange", "blue", "steel", "green")
]


class ChoiceMap:
    def __init__(self, probe: AllyProbe, before: "ChoiceMap | None" = None) -> None:
        """The map from `before` shows until it has been filled in again."""
        self._probe, self._corners = probe, probe.corners()
        self.choices: dict[Mix, str] = dict(before.choices) if before else {}
        self._job: Job[tuple[Mix, str]] = Job(lambda _: probe.choices(self._corners), inline=True)

    def fill(self) -> None:
        self.choices.update(self._job.poll())

    def shares(self, index: int) -> dict[str, float]:
        return self._probe.shares_at(self._corners, MIXES[index])

    def colour(self, action: str) -> Colour:
        return _COLOURS[self._probe.actions.index(action) % len(_COLOURS)]

    def draw(self, canvas: Canvas, box: Box) -> None:
        widgets.panel(canvas, box)
        canvas.text(
            "Its choice, by your mix", Box(box.x + 7, box.y + 3, 200, 20), 13, palette.BRIGHT
        )
        canvas.explain(box, "Each square is a player who has long kept to that mix of classes.")
        area = Box(box.x + 18, box.y + 44, box.width - 36, box.height - 68)

        def place(first: float, second: float, third: float) -> Point:
            return area.x + area.width * (first / 2 + third), area.bottom - area.height * first

        size = area.width / MAP_STEPS - 1, area.height / MAP_STEPS - 1
        for index, mix in enumerate(MIXES):
            cell = around(place(*(steps / MAP_STEPS for steps in mix)), *size)
            canvas.offer(cell.inset(-0.5, -0.5), Seek(index))
            action = self.choices.get(mix)
            canvas.fill(cell, self.colour(action) if action else palette.RAISED, radius=2)
        top = Box(area.x, area.y - 21, area.width, 14)
        foot = Box(box.x + 7, area.bottom + 6, box.width - 14, 14)
        for style, row, align in zip(
            self._corners, (top, foot, foot), (CENTRE, LEFT, RIGHT), strict=True
        ):
            canvas.text(style, row, 11, palette.TEXT, align)
        mix_now = [self._probe.mix[style] for style in self._corners]
        if total := sum(mix_now):
            ring = around(place(*(share / total for share in mix_now)), 13, 13)
            canvas.outline(ring.inset(-1, -1), palette.INK, 4, radius=8)
            canvas.outline(ring, palette.BRIGHT, 2, radius=7)
        self._draw_legend(canvas, box, foot)

    def _draw_legend(self, canvas: Canvas, box: Box, foot: Box) -> None:
        actions = [name for name in self._probe.actions if name in self.choices.values()]
        for number, action in enumerate(actions[:8]):
            side, line = divmod(number, 4) if len(actions) > 4 else (number % 2, number // 2)
            row = Box(box.x + 7, box.y + 26 + 13 * line, box.width - 14, 13)
            canvas.text(action, row, 11, self.colour(action), side)
        if len(actions) == 1 and len(self.choices) == len(MIXES):
            words = "The same for all. Try another turn."
            widgets.tag(canvas, words, (box.centre[0], foot.y - 30), palette.GOLD, box)
