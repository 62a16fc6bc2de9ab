"""The moonlit court: the two fighters, their health over their heads, and the distance between."""

from math import ceil, sin

from game.duel.records.turns import Fighter, Frame, Stage
from game.ui.controls import widgets
from game.ui.drawing import flourishes, lighting, palette, sprites
from game.ui.drawing.armoury import armed_hero
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.drawing.geometry import Box, Point, around
from game.ui.drawing.night import FOREGROUND, scenery
from game.ui.duel.animation import Animation, places
from game.ui.duel.cast import COLOURS, RIVAL, SHEETS, SIDES
from game.ui.duel.legend import draw_legend, legend_box
from game.ui.fight.timeline import Timeline

# These two are in the art's pixels.
_SKY = 8  # Added above the backdrop.
_WAIST = 17  # From the bottom of the backdrop to a fighter's middle.

_WIDEST = 6  # So many fighters must fit across the court, side by side.
_FIREFLIES = 14
_STATUS_ICONS = {"hexed": "hex", "focused": "focus"}


class Court:
    def __init__(self, canvas: Canvas, box: Box, shake: float = 0) -> None:
        self._canvas, self._box = canvas, box
        width, height = scenery(_SKY).get_size()
        self._zoom = ceil(max(box.width / width, box.height / height) * canvas.scale)
        self._pixel = self._zoom / canvas.scale
        self._unit = min(sprites.TILE * self._pixel, box.width / _WIDEST)
        self._middle = box.centre[0] + shake
        # A low box loses the foreground first.
        cut = min(FOREGROUND, max(0, height - _SKY - box.height / self._pixel))
        self._bottom = box.bottom + cut * self._pixel
        self._waist = self._bottom - (FOREGROUND + _WAIST) * self._pixel
        self._head, self._feet = self._waist - 8 * self._pixel, self._waist + 8 * self._pixel

    def locate(self, place: Point) -> Point:
        return self._middle + place[0] * self._unit, self._waist + place[1] * self._unit

    def draw(self, timeline: Timeline, clock: float, weapon: str | None = None) -> None:
        canvas, zoom = self._canvas, self._zoom
        style = timeline.before.weapon if isinstance(timeline, Animation) else None
        sheets = armed_hero(weapon, style), sprites.sheet(SHEETS[RIVAL])
        with canvas.clipped(self._box):
            rise = scenery(_SKY).get_height() * self._pixel / 2
            canvas.sprite(scenery(_SKY), (self._middle, self._bottom - rise), zoom)
            self._fireflies(clock)
            for side in SIDES:
                at = self.locate(timeline.position(side))
                lighting.add_glow(canvas, at, COLOURS[side], 16, zoom)
                canvas.sprite(lighting.shadow(14), (at[0], self._feet), zoom)
            for side in SIDES:
                image = flourishes.figure(timeline, side, sheets[side], clock)
                canvas.sprite(image, self.locate(timeline.position(side)), zoom, side == RIVAL)
            for effect in timeline.effects:
                if effect.is_on(timeline.time):
                    place = effect.place(timeline.time)
                    lighting.add_glow(canvas, self.locate(place), palette.GOLD, 18, zoom)
            flourishes.effects(canvas, timeline, self.locate, zoom)

    def draw_labels(self, stage: Stage, frame: Frame, timeline: Animation, speech: str) -> None:
        canvas, room = self._canvas, self._box.inset(4, 30)
        seen = timeline.before if timeline.busy else frame
        if stage.distances[1:]:
            self._ruler(stage, seen.distance)
        taken = self.plates(stage, seen)
        for side, plate in zip(SIDES, taken, strict=True):
            self._vitals(plate, stage, seen.fighters[side], side, timeline)
        if legend := legend_box(stage, frame, self._box):
            draw_legend(canvas, legend, stage, frame)
            taken.append(legend)
        if speech:
            head = taken[RIVAL].centre[0], taken[RIVAL].y - 4
            taken.append(widgets.bubble_for(canvas, speech, head, room, taken))
            widgets.bubble(canvas, speech, taken[-1], head)
        flourishes.popups(canvas, timeline, self.locate, room, taken)

    def plates(self, stage: Stage, frame: Frame) -> list[Box]:
        """The box over each fighter's head. The two never overlap, even at the nearest distance."""
        width, boxes = min(136, 1.5 * self._unit - 4), []
        for place, fighter in zip(places(stage, frame.distance), frame.fighters, strict=True):
            height = 42 + 14 * len(fighter.statuses)
            boxes.append(
                Box(self.locate(place)[0] - width / 2, self._head - height - 6, width, height)
            )
        return boxes

    def _fireflies(self, clock: float) -> None:
        box, size = self._box, self._pixel / 2
        for fly in range(_FIREFLIES):
            x = box.x + box.width * (fly * 0.618 % 1) + 14 * sin(clock * 0.5 + fly)
            y = self._feet - box.height * (0.05 + 0.45 * (fly * 0.37 % 1)) + 9 * sin(clock + fly)
            if sin(clock * 1.3 + fly * 2) > -0.4:
                lighting.add_glow(self._canvas, (x, y), palette.GOLD, 4, self._zoom / 2)
                self._canvas.fill(around((x, y), size, size), palette.NAMED["lime"])

    def _vitals(
        self, box: Box, stage: Stage, fighter: Fighter, side: int, timeline: Animation
    ) -> None:
        canvas, health, most = self._canvas, timeline.health(side), stage.health_of(side)
        canvas.fill(box, palette.INK, radius=5)
        canvas.outline(box, COLOURS[side], radius=5)
        x, y, width, _ = box.inset(6, 2)
        room = width - canvas.measure(str(health), 14) - 4
        canvas.text(stage.names[side], Box(x, y, room, 17), 14, COLOURS[side])
        canvas.text(str(health), Box(x, y, width, 17), 14, palette.BRIGHT, RIGHT)
        bar = Box(x, y + 18, width, 8)
        canvas.fill(bar, palette.RAISED)
        if timeline.busy:  # What this turn has cost stays lit for a moment.
            canvas.fill(bar._replace(width=width * fighter.health / most), palette.BRIGHT)
        canvas.fill(bar._replace(width=width * min(1, health / most)), COLOURS[side])
        canvas.explain(box, f"Health: {health} of {most}. At 0 the duel is lost.")
        row = Box(x, y + 27, width, 12)
        canvas.icon("energize", (x + 5, row.centre[1]), 12)
        pips = Box(x + 13, row.y + 3, width - 13, 5).grid(max(1, stage.most_energy), gap=2)
        for number, pip in enumerate(pips):
            canvas.fill(pip, palette.GOLD if number < fighter.energy else palette.RAISED)
        energy = f"Energy: {fighter.energy} of {stage.most_energy}."
        canvas.explain(row, f"{energy} A card's gold pips are what it costs.")
        for status, left in fighter.statuses.items():
            row = Box(x, row.bottom, width, 14)
            canvas.icon(_STATUS_ICONS.get(status, status), (x + 5, row.centre[1]), 12)
            words = f"{status}, {left} turn{'s' * (left != 1)}"
            canvas.text(words, Box(x + 14, row.y, width - 14, 14), 11, palette.INSIGHT)
            canvas.explain(row, f"A status, and how long it lasts: {words}.")

    def _ruler(self, stage: Stage, distance: int) -> None:
        """A mark on the floor for each place where a fighter may stand."""
        canvas, y = self._canvas, self._feet + 13
        left, right = (self.locate(place)[0] for place in places(stage, distance))
        canvas.line([(left, y), (right, y)], palette.GOLD, 2)
        for index, name in enumerate(stage.distances):
            tone = palette.GOLD if index == distance else palette.FAINT
            for x, _ in map(self.locate, places(stage, index)):
                canvas.polygon([(x - 7, y), (x, y - 4), (x + 7, y), (x, y + 4)], tone)
                label = around((x, y + 12), self._unit * 0.7, 14)
                canvas.text(name, label, 11, tone, CENTRE, outlined=True)
        words = f"{stage.distances[distance]} range"
        widgets.tag(canvas, words, (self._middle, y), palette.GOLD, self._box)
        about = "The distance between you. It sets the damage on each card, and a step changes it."
        canvas.explain(Box(left, y - 10, right - left, 30), about)


def draw_poster(look: str, canvas: Canvas, box: Box, clock: float) -> None:
    court = Court(canvas, box)
    court.draw(Timeline([(-1.3, 0), (1.3, 0)], [1, 1]), clock)
    line, head = "Show me a habit. I will be ready.", court.locate((1.3, -0.6))
    widgets.bubble(canvas, line, widgets.bubble_for(canvas, line, head, box.inset(4, 4)), head)
