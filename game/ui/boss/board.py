"""The fight on the dungeon floor: markings, then figures, then effects and labels."""

from itertools import groupby
from math import sin

from game.boss.records.turns import Frame, Option, Stage, Threat, Tile
from game.ui import flourishes, palette, sprites, widgets
from game.ui.boss.animation import Animation
from game.ui.boss.cast import ALLY, BOSS, PLAYER, colour_of
from game.ui.boss.dungeon import Dungeon
from game.ui.boss.prompt import escape
from game.ui.boss.scenery import scenery
from game.ui.canvas import Canvas
from game.ui.geometry import Box
from game.ui.intents import Command

_STATUSES_HIGH = 3  # Icons in each column beside a figure.


class Board:
    """One drawing of it. `frame` is the fight as it will stand when the animation ends."""

    def __init__(
        self,
        canvas: Canvas,
        box: Box,
        stage: Stage,
        frame: Frame,
        timeline: Animation,
        clock: float,
    ) -> None:
        self._canvas, self._stage, self._frame = canvas, stage, frame
        self._box, self._timeline, self._clock = box, timeline, clock
        self._seen = timeline.before if timeline.busy else frame
        self._scenery = scenery(stage.look)
        self._dungeon = Dungeon(canvas, self._box, stage.size, self._scenery.tiles, timeline.shake)
        self._places = [timeline.position(unit) for unit in range(len(frame.units))]

    def draw(self, preview: Option | None, over: bool) -> None:
        with self._canvas.clipped(self._box):
            self._dungeon.draw(self._clock)
            if preview:
                self._reach(preview)
            # A new warning shows at once, since a quick player may not wait for the animation.
            threat = self._frame.threat or self._seen.threat
            if threat and not over:
                self._hatch(threat)
            self._figures()
            for unit in range(len(self._places)):
                if self._timeline.health(unit):
                    self._vitals(unit)
            if not over:
                self._intentions()
            flourishes.effects(
                self._canvas, self._timeline, self._dungeon.centre, self._dungeon.zoom
            )
            if preview and not self._timeline.busy:
                self._forecast(preview)
            self._popups()
        self._canvas.outline(self._box, palette.EDGE)

    def offer_steps(self) -> None:
        """A click on the floor means a step that way."""
        x, y = self._frame.units[PLAYER].tile
        taken = {unit.tile for unit in self._frame.units if unit.health}
        columns, rows = self._stage.size

        def way(tile: Tile) -> Command | None:
            across, down = tile[0] - x, tile[1] - y
            if tile in taken:
                return None
            if abs(across) >= abs(down):
                return Command.RIGHT if across > 0 else Command.LEFT
            return Command.DOWN if down > 0 else Command.UP

        for row in range(rows):
            for step, run in groupby(((column, row) for column in range(columns)), way):
                if step:
                    first, *others = run
                    cell = self._dungeon.cell(first)
                    self._canvas.offer(cell._replace(width=cell.width * (1 + len(others))), step)

    def _reach(self, option: Option) -> None:
        for tile in option.reach if len(option.reach) > 1 else ():
            self._canvas.tint(self._dungeon.cell(tile).inset(1, 1), palette.PLAYER, 0.2)
        if option.destination and not option.refusal:
            cell = self._dungeon.cell(option.destination)
            self._canvas.outline(cell.inset(2, 2), palette.BRIGHT, 1.5, radius=4)
            self._canvas.icon("walk", cell.centre, cell.width / 2)

    def _hatch(self, threat: Threat) -> None:
        for tile in threat.tiles:
            cell = self._dungeon.cell(tile)
            self._canvas.tint(cell, palette.DANGER, round(0.24 + 0.06 * sin(self._clock * 5), 2))
            for share in (0.25, 0.75):
                run = cell.width * share
                upper = [(cell.x, cell.y + run), (cell.x + run, cell.y)]
                lower = [(cell.x + run, cell.bottom), (cell.right, cell.y + run)]
                self._canvas.line(upper, palette.DANGER, 1.5)
                self._canvas.line(lower, palette.DANGER, 1.5)

    def _figures(self) -> None:
        """From the back to the front, with the fallen underfoot."""
        pillar = sprites.looping(self._scenery.tiles, "pillar", 0)
        for tile in self._stage.pillars:
            self._dungeon.stand(pillar, tile)
        units = range(len(self._places))
        for unit in sorted(units, key=self._depth):
            self._figure(unit)

    def _depth(self, unit: int) -> tuple[bool, bool, float]:
        # The boss is large enough to hide whoever stands behind it, so it goes first.
        return self._timeline.health(unit) > 0, unit != BOSS, self._places[unit][1]

    def _figure(self, unit: int) -> None:
        sheet, place = self._scenery.sheet_of(unit), self._places[unit]
        image = flourishes.figure(self._timeline, unit, sheet, self._clock)
        if (
            unit == BOSS
            and self._seen.threat
            and self._timeline.health(unit)
            and not self._timeline.pose(unit)
        ):
            image = sprites.once(sheet, "windup", 1)
        facing = self._places[self._seen.units[unit].target]
        self._dungeon.stand(image, place, mirrored=facing[0] < place[0] - 0.3)

    def _vitals(self, unit: int) -> None:
        cell = self._dungeon.cell(self._places[unit])
        bar = Box(cell.x + 3, cell.bottom - 1, cell.width - 6, 3)
        self._canvas.fill(bar.inset(-1, -1), palette.INK)
        share = self._timeline.health(unit) / self._stage.units[unit].health
        widgets.meter(self._canvas, bar, share, colour_of(unit))
        size = min(16, cell.width / 2)
        for number, status in enumerate(self._seen.units[unit].statuses):
            across, up = divmod(number, _STATUSES_HIGH)
            at = cell.right + across * size, cell.bottom - (0.6 + 0.9 * up) * size
            self._canvas.icon(status, at, size)

    def _intentions(self) -> None:
        canvas, frame = self._canvas, self._frame
        self._brackets(self._dungeon.cell(self._places[frame.units[PLAYER].target]))
        if threat := frame.threat:
            inside = f" {way_out.capitalize()}!" if (way_out := escape(self._stage, frame)) else ""
            words = f"{threat.attack.upper()} next: {threat.damage} damage.{inside}"
            at = self._box.centre[0], self._box.y + 14
            widgets.tag(canvas, words, at, palette.DANGER, self._box, "warning")
        if frame.units[ALLY].health and not self._timeline.busy:
            self._bubble(frame.plan.action, frame.units[ALLY].tile)

    def _bubble(self, action: str, tile: Tile) -> None:
        """The ally's next move, small enough to leave its neighbours in view."""
        cell = self._dungeon.cell(tile)
        # It leans away from the boss, unless that would take it off the board.
        side = 1 if tile[0] >= self._frame.units[BOSS].tile[0] else -1
        if not self._box.x + cell.width < cell.centre[0] < self._box.right - cell.width:
            side = 1 if cell.x < self._box.centre[0] else -1
        x, y = cell.centre[0] + side * (cell.width / 2 + 3), cell.y - 2
        box = Box(x - 11, y - 11, 22, 22)
        tail = [(x, y + 10), (x - 10 * side, y), (x - 14 * side, y + 14)]
        self._canvas.polygon(tail, palette.AGENT)
        self._canvas.fill(box, palette.INK, radius=6)
        self._canvas.outline(box, palette.AGENT, radius=6)
        self._canvas.icon(action, (x, y))

    def _brackets(self, cell: Box) -> None:
        box, arm = cell.inset(-2, -2), cell.width / 5
        for x, across in ((box.x, arm), (box.right, -arm)):
            for y, down in ((box.y, arm), (box.bottom, -arm)):
                self._canvas.line([(x + across, y), (x, y), (x, y + down)], palette.GOLD, 2)

    def _forecast(self, option: Option) -> None:
        labels = [(unit, f"-{amount}", palette.GOLD) for unit, amount in option.damage]
        labels += [(unit, f"+{amount}", palette.GOOD) for unit, amount in option.healing]
        for unit, words, colour in labels:
            cell = self._dungeon.cell(self._places[unit])
            head = cell.y - (0.6 * cell.height if unit == BOSS else 0)
            widgets.tag(self._canvas, words, (cell.centre[0], head - 8), colour, self._box)

    def _popups(self) -> None:
        flourishes.popups(self._canvas, self._timeline, self._dungeon.centre, self._box)
        heroes_are_high = self._places[PLAYER][1] < self._stage.size[1] / 2
        top = self._box.bottom - 90 if heroes_are_high else self._box.y + 60
        flourishes.banners(self._canvas, self._timeline, top, self._box)
