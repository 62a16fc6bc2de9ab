"""The fight on the dungeon floor: light, then markings, then figures and effects."""

from itertools import groupby
from math import dist, sin

from game.boss.records.turns import BossRecord, Hazard, Option, Shoved, Threat
from game.core.records.fight import Tile
from game.ui.boss.animation import Animation
from game.ui.boss.cast import ALLY, BOSS, PLAYER, ally_preview, colour_of
from game.ui.boss.scenery import scenery
from game.ui.controls import widgets
from game.ui.drawing import flourishes, palette, sprites
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.dungeon import Dungeon, hatching
from game.ui.drawing.fireworks import draw_fireworks
from game.ui.drawing.geometry import Box, Point, between
from game.ui.input.intents import Command

_MOST_FLASHES = 4


class Board:
    """One drawing of the arena. The record's frame is the fight as the animation will leave it."""

    def __init__(
        self, canvas: Canvas, box: Box, record: BossRecord, timeline: Animation, clock: float
    ) -> None:
        self.record, self.timeline = record, timeline
        self._canvas, self._box, self._clock = canvas, box, clock
        self._stage, self._frame = record.stage, record.frame
        self.seen = timeline.before if timeline.busy else record.frame
        self._scenery = scenery(self._stage.look)
        self.dungeon = Dungeon(canvas, box, self._stage.size, self._scenery.tiles, timeline.shake)
        self.places = [timeline.position(unit) for unit in range(len(self._frame.units))]

    def draw(self, previewed: str | None) -> None:
        canvas, dungeon, timeline = self._canvas, self.dungeon, self.timeline
        is_on = timeline.busy or not self.record.over
        with canvas.clipped(self._box):
            dungeon.draw(self._clock)
            self._light()
            if self.seen.hazard:
                self._hazard(self.seen.hazard)
            if previewed:
                self._reach(self._frame.options[previewed])
            # A new warning shows at once, since a quick player may not wait for the animation.
            if is_on and (threat := self._frame.threat or self.seen.threat):
                self._hatch(threat)
            if is_on and not timeline.busy:
                self._intents(previewed)
            self._figures()
            if is_on:
                target = self._frame.units[PLAYER].target
                self._brackets(self.body(target, dungeon.cell(timeline.footing(target))))
            flourishes.effects(canvas, timeline, dungeon.centre, dungeon.zoom)
            draw_fireworks(canvas, timeline, dungeon.centre, dungeon.zoom)
            dungeon.motes(self._clock, palette.NAMED[self._scenery.light])

    def body(self, unit: int, cell: Box) -> Box:
        """What a figure covers when it stands in the cell."""
        image = sprites.looping(self._scenery.sheet_of(unit), "idle", 0)
        width, height = (tiles * cell.width for tiles in self.dungeon.extent(image))
        return Box(cell.centre[0] - width / 2, cell.bottom - height, width, height)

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
                    cell = self.dungeon.cell(first)
                    self._canvas.offer(cell._replace(width=cell.width * (1 + len(others))), step)

    def _reach(self, option: Option) -> None:
        for tile in option.reach if len(option.reach) > 1 else ():
            self._canvas.tint(self.dungeon.cell(tile).inset(1, 1), palette.PLAYER, 0.2)
        if option.destination and not option.refusal:
            cell = self.dungeon.cell(option.destination)
            self._canvas.outline(cell.inset(2, 2), palette.BRIGHT, 1.5, radius=4)
            self._canvas.icon("walk", cell.centre, cell.width / 2)
        for shove in option.shoves:
            self._landing(shove, palette.GOLD)

    def _landing(self, shove: Shoved, colour: palette.Colour) -> None:
        """Mark where a push or a pull would leave a foe."""
        cell = self.dungeon.cell(shove.end)
        self._trail(shove.start, shove.end, colour)
        self._canvas.outline(cell.inset(2, 2), colour, 1.5, radius=4)
        self._canvas.icon("push" if shove.way == "pushed" else "pull", cell.centre, cell.width / 2)

    def _hazard(self, hazard: Hazard) -> None:
        words = (
            f"Left by {hazard.attack}: {hazard.damage} damage to a hero who ends a move here, "
            f"for {hazard.turns} more turn{'s' * (hazard.turns > 1)}."
        )
        for tile in hazard.tiles:
            cell = self.dungeon.cell(tile)
            image = sprites.looping(*self._scenery.hazard, self._clock * 4 + sum(tile))
            self._canvas.tint(cell.inset(1, 1), palette.NAMED[self._scenery.light], 0.25)
            self._canvas.sprite(image, cell.centre, self.dungeon.zoom)
            self._canvas.explain(cell, words)

    def _light(self) -> None:
        timeline, dungeon = self.timeline, self.dungeon
        for unit, place in enumerate(self.places):
            if timeline.health(unit):
                colour = palette.NAMED[self._scenery.light] if unit == BOSS else colour_of(unit)
                dungeon.glow(place, colour, 2 if unit == BOSS else 1)
        flashes = [each for each in timeline.effects if each.is_on(timeline.time)]
        for effect in flashes[:_MOST_FLASHES]:
            dungeon.glow(effect.place(timeline.time), palette.GOLD, 1.5)

    def _hatch(self, threat: Threat) -> None:
        image = hatching(round(0.28 + 0.06 * sin(self._clock * 5), 2))
        for tile in threat.tiles:
            self._canvas.sprite(image, self.dungeon.centre(tile), self.dungeon.zoom)

    def _intents(self, previewed: str | None) -> None:
        """Dots run from each foe to the hero that it hunts, and from the ally to its aim."""
        for unit, state in enumerate(self._frame.units):
            if unit >= BOSS and state.health and not (unit == BOSS and self._frame.threat):
                self._trail(state.tile, self.places[state.target], palette.DANGER)
        then, here = ally_preview(self._frame, previewed), self.places[ALLY]
        for unit, _ in (*then.damage, *then.healing, *then.shields):
            self._trail(here, self.places[unit], palette.AGENT)
        for shove in then.shoves:
            self._landing(shove, palette.AGENT)
        if then.destination:
            self._trail(here, then.destination, palette.AGENT)
            cell = self.dungeon.cell(then.destination).inset(6, 6)
            self._canvas.outline(cell, palette.AGENT, 1.5, radius=4)

    def _trail(self, start: Point, end: Point, colour: palette.Colour) -> None:
        if (gap := dist(start, end)) >= 1:
            ends = (between(start, end, share) for share in (0.3 / gap, 1 - 0.3 / gap))
            first, last = (self.dungeon.centre((x, y + 0.15)) for x, y in ends)
            self._canvas.dotted(first, last, colour, self._clock * 2)

    def _figures(self) -> None:
        """Draw the pillars, then the fallen, and then the others from the back to the front."""
        pillar = sprites.looping(self._scenery.tiles, "pillar", 0)
        for tile in self._stage.pillars:
            self.dungeon.shadow(tile, 1.2)
            self.dungeon.stand(pillar, tile)
        units = range(len(self.places))
        for unit in sorted(units, key=self._depth):
            is_there = self.timeline.health(unit) or self.timeline.pose(unit)
            if is_there or not self._stage.units[unit].summoned:
                self._figure(unit)

    def _depth(self, unit: int) -> tuple[bool, float, bool]:
        return self.timeline.health(unit) > 0, self.places[unit][1], unit != BOSS

    def _figure(self, unit: int) -> None:
        sheet, place = self._scenery.sheet_of(unit), self.places[unit]
        image = flourishes.figure(self.timeline, unit, sheet, self._clock)
        is_idle = self.timeline.health(unit) and not self.timeline.pose(unit)
        if unit == BOSS and self.seen.threat and is_idle:
            image = sprites.once(sheet, "windup", 1)
        self.dungeon.shadow(place, self.dungeon.extent(image)[0])
        facing = self.places[self.seen.units[unit].target]
        self.dungeon.stand(image, place, mirrored=facing[0] < place[0] - 0.3)

    def _brackets(self, body: Box) -> None:
        box, arm = body._replace(height=body.height - 6), self.dungeon.side / 6
        widgets.corners(self._canvas, box, arm, palette.GOLD, 2)
