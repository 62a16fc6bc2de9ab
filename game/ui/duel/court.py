"""The two fighters on their stage, under their health, energy and statuses."""

from math import ceil

from game.duel.records.turns import Frame, Stage
from game.ui import flourishes, palette, sprites, widgets
from game.ui.canvas import CENTRE, LEFT, RIGHT, Canvas
from game.ui.duel.animation import Animation
from game.ui.duel.cast import COLOURS, RIVAL, SHEETS, SIDES
from game.ui.geometry import Box, Point
from game.ui.timeline import Timeline

_WAIST = 17  # In the art's pixels, from the bottom of the backdrop to a fighter's middle.
_WIDEST = 6  # The fighters' widths that must fit across the court.
_STATUS_ICONS = {"hexed": "hex", "focused": "focus"}


class Court:
    def __init__(self, canvas: Canvas, box: Box, shake: float = 0) -> None:
        self._canvas, self._box = canvas, box
        self._backdrop = sprites.looping("stage", "backdrop", 0)
        width, height = self._backdrop.get_size()
        self._zoom = ceil(max(box.width / width, box.height / height) * canvas.scale)
        self._pixel = self._zoom / canvas.scale
        self._middle = box.centre[0] + shake

    def locate(self, place: Point) -> Point:
        unit = min(sprites.TILE * self._pixel, self._box.width / _WIDEST)
        y = self._box.bottom - _WAIST * self._pixel
        return self._middle + place[0] * unit, y + place[1] * unit

    def draw(self, timeline: Timeline, clock: float) -> None:
        canvas, box = self._canvas, self._box
        with canvas.clipped(box):
            rise = self._backdrop.get_height() * self._pixel / 2
            canvas.sprite(self._backdrop, (self._middle, box.bottom - rise), self._zoom)
            for side in SIDES:
                x, y = self.locate((timeline.position(side)[0], 0))
                shadow = Box(
                    x - 6 * self._pixel, y + 7 * self._pixel, 12 * self._pixel, 2 * self._pixel
                )
                canvas.tint(shadow, palette.INK, 0.45)
                image = flourishes.figure(timeline, side, SHEETS[side], clock)
                canvas.sprite(
                    image, self.locate(timeline.position(side)), self._zoom, side == RIVAL
                )
            flourishes.effects(canvas, timeline, self.locate, self._zoom)
            flourishes.popups(canvas, timeline, lambda at: self.locate((at[0], at[1] - 0.25)), box)
        canvas.outline(box, palette.EDGE)

    def draw_vitals(self, stage: Stage, frame: Frame, timeline: Animation) -> None:
        seen = timeline.before if timeline.busy else frame
        strip = Box(self._box.x + 6, self._box.y + 6, self._box.width - 12, 52)
        for side, box in zip(SIDES, strip.grid(2, gap=strip.width * 0.16), strict=True):
            self._vitals(box, stage, seen, side, timeline)
        self._ruler(stage, seen.distance)

    def _vitals(self, box: Box, stage: Stage, frame: Frame, side: int, timeline: Animation) -> None:
        canvas, fighter, health = self._canvas, frame.fighters[side], timeline.health(side)
        widgets.panel(canvas, box)
        x, y, width, _ = box.inset(6, 2)
        canvas.text(stage.names[side], Box(x, y, width - 60, 17), 14, COLOURS[side], LEFT)
        canvas.text(str(health), Box(x, y, width, 17), 14, palette.BRIGHT, RIGHT)
        bar = Box(x, y + 19, width, 10)
        canvas.fill(bar, palette.INK)
        if timeline.busy:  # What this turn has cost stays lit for a moment.
            canvas.fill(bar._replace(width=width * fighter.health / stage.health), palette.BRIGHT)
        canvas.fill(bar._replace(width=width * min(1, health / stage.health)), COLOURS[side])
        row = Box(x, y + 33, width, 13)
        canvas.icon("energize", (x + 5, row.centre[1]), 12)
        canvas.text(str(fighter.energy), Box(x + 13, row.y, 14, 13), 11, palette.GOLD)
        pips = Box(x + 26, row.y + 3, width * 0.24, 7)
        for number, pip in enumerate(pips.grid(max(1, stage.most_energy), gap=1.5)):
            canvas.fill(pip, palette.GOLD if number < fighter.energy else palette.EDGE)
        rest = Box(pips.right + 6, row.y, row.right - pips.right - 6, 13)
        cells = rest.grid(max(1, len(fighter.statuses)))
        for cell, (status, left) in zip(cells, fighter.statuses.items(), strict=False):
            canvas.icon(_STATUS_ICONS.get(status, status), (cell.x + 6, cell.centre[1]), 12)
            words = Box(cell.x + 15, cell.y, cell.width - 15, cell.height)
            canvas.text(f"{status} {left}", words, 10, palette.INSIGHT)

    def _ruler(self, stage: Stage, distance: int) -> None:
        width = 48 * len(stage.distances)
        ruler = Box(self._box.centre[0] - width / 2, self._box.bottom - 22, width, 17)
        cells = ruler.grid(len(stage.distances), gap=2)
        for index, (name, cell) in enumerate(zip(stage.distances, cells, strict=True)):
            self._canvas.tint(cell, palette.INK, 0.6)
            if index == distance:
                self._canvas.outline(cell, palette.GOLD)
            tone = palette.GOLD if index == distance else palette.FAINT
            self._canvas.text(name, cell.inset(2, 0), 11, tone, CENTRE)


def draw_poster(look: str, canvas: Canvas, box: Box, clock: float) -> None:
    court = Court(canvas, box)
    court.draw(Timeline([(-1.3, 0), (1.3, 0)], [1, 1]), clock)
    x, y = court.locate((1.3, -0.8))
    widgets.speech(canvas, SHEETS[RIVAL], "You always strike. I will be ready.", (x, y), box)
