"""The words and numbers over the board. Each takes a place that nothing before it has taken."""

from game.boss.records.turns import Threat
from game.ui.boss.board import Board
from game.ui.boss.cast import ALLY, BOSS, PLAYER, SHIELD_COLOUR, ally_preview, colour_of
from game.ui.boss.prompt import escape
from game.ui.controls import widgets
from game.ui.drawing import flourishes, palette
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.geometry import Box, Point, around, between, clear_of
from game.ui.drawing.palette import Colour

_PLATE_HEIGHT = 16
_STATUSES_HIGH = 2  # Icons in each column on a figure.


class Labels:
    def __init__(self, canvas: Canvas, room: Box, board: Board) -> None:
        self._canvas, self._room, self._board = canvas, room, board
        self._stage, self._frame = board.record.stage, board.record.frame
        self._timeline = board.timeline
        self._dungeon = board.dungeon.unshaken()
        # Where the units end the turn, so that no label moves while they walk.
        living = [(n, unit.tile) for n, unit in enumerate(self._frame.units) if unit.health]
        self._bodies = {n: board.body(n, self._dungeon.cell(tile)) for n, tile in living}
        self.plates = [self._plate(n, self._dungeon.cell(tile)) for n, tile in living]
        self.placed: list[Box] = []  # The box of every label but the health plates.
        self._tails: list[Box] = []

    def draw(self, previewed: str | None, speech: str) -> None:
        canvas, timeline, frame = self._canvas, self._timeline, self._frame
        for unit in range(len(frame.units)):
            if timeline.health(unit):
                self._vitals(unit, self._dungeon.cell(timeline.footing(unit)))
        is_high = frame.units[PLAYER].tile[1] < self._stage.size[1] / 2
        banner_top = self._room.bottom - 40 if is_high else self._room.y + 50
        if timeline.banners:
            self.placed.append(flourishes.banner_box(banner_top, self._room))
        is_on = not self._board.record.over
        if is_on and frame.threat:
            self._warning(frame.threat)
        if speech and ALLY in self._bodies:
            widgets.bubble(canvas, speech, *self._bubble(speech))
        if is_on and ALLY in self._bodies:
            self._plan()
        if previewed and not timeline.moving:
            self._forecast(previewed)
        taken = [*self.plates, *self.placed]
        flourishes.popups(canvas, timeline, self._dungeon.centre, self._room, taken)
        flourishes.banners(canvas, timeline, banner_top, self._room)

    def _plate(self, unit: int, cell: Box) -> Box:
        """Where a unit's health goes: under its feet, or above it if the boss's face is there."""
        tiles = {n: each.tile for n, each in enumerate(self._frame.units) if each.health}
        x, y = self._frame.units[unit].tile
        is_above = tiles.get(BOSS) == (x, y + 1) and (x, y - 1) not in tiles.values()
        top = cell.y - _PLATE_HEIGHT if is_above else cell.bottom - 4
        plate = Box(cell.x + 1, top, cell.width - 2, _PLATE_HEIGHT)
        return plate.kept_in(self._room.inset(0, -4))

    def _vitals(self, unit: int, cell: Box) -> None:
        canvas, plate, state = self._canvas, self._plate(unit, cell), self._board.seen.units[unit]
        body, health = self._stage.units[unit], self._timeline.health(unit)
        canvas.fill(plate, palette.INK, radius=2)
        bar = Box(plate.x + 1, plate.bottom - 5, plate.width - 2, 4)
        canvas.fill(bar, palette.EDGE)
        canvas.fill(
            bar._replace(width=max(1, bar.width * min(1, health / body.health))), colour_of(unit)
        )
        named = f"{body.name} {health}"
        words = named if canvas.measure(named, 10) <= plate.width else str(health)
        canvas.text(words, plate.inset(-3, 0)._replace(height=11), 10, palette.BRIGHT, CENTRE)
        size = min(16, cell.width / 2)
        for number, status in enumerate(state.statuses):
            across, up = divmod(number, _STATUSES_HIGH)
            at = cell.right - (0.3 + across) * size, cell.bottom - 4 - (0.5 + 0.9 * up) * size
            canvas.icon(status, at, size)
        if state.shield:
            badge = Box(cell.x - 4, cell.bottom - 20, 20, 14)
            canvas.fill(badge, palette.INK, radius=4)
            canvas.outline(badge, SHIELD_COLOUR, radius=4)
            canvas.text(str(state.shield), badge, 10, SHIELD_COLOUR, CENTRE)
        canvas.explain(self._board.body(unit, cell), self._about(unit))

    def _about(self, unit: int) -> str:
        body, state = self._stage.units[unit], self._frame.units[unit]
        aim = f"{'Hunts' if unit >= BOSS else 'Target:'} {self._stage.units[state.target].name}."
        marks = [
            f"{card.name.capitalize()}: {card.numbers}. {card.combo}"
            for card in self._stage.statuses
            if card.name in state.statuses
        ]
        if state.shield:
            marks.append(f"A shield takes the next {state.shield} damage.")
        return " ".join([f"{body.name}: {state.health} of {body.health} health.", aim, *marks])

    def _warning(self, threat: Threat) -> None:
        way_out = escape(self._stage, self._frame)
        effects = f", {threat.effects}" if threat.effects else ""
        words = f"{threat.attack.upper()} next: {threat.damage} damage{effects}."
        words += f" {way_out.capitalize()}!" if way_out else ""
        at = self._room.centre[0], self._room.y + 10
        box = self._tag(words, at, palette.DANGER, "warning")
        self._canvas.explain(box, "It lands on the hatched tiles after your next action.")

    def _plan(self) -> None:
        """The ally's announced move."""
        action, body = self._frame.plan.action, self._bodies[ALLY]
        at = body.centre[0], body.y - 12
        words = f"{self._stage.units[ALLY].name}: {action}"  # In a crowd it stands some way off.
        box = self._place(widgets.tag_box(self._canvas, words, at, self._room, action))
        if not self._timeline.busy:
            widgets.tag(self._canvas, words, box.centre, palette.AGENT, self._room, action)
            self._canvas.explain(
                box, "Your ally's next move. It comes after yours, whatever you do."
            )

    def _bubble(self, line: str) -> tuple[Box, Point]:
        """Takes a place for the ally's speech. Returns it, and where its tail points."""
        head = self._bodies[ALLY].centre[0], self._bodies[ALLY].y
        # The tiles around the player stay in view, since the next step is to one of them.
        side = self._dungeon.side
        steps = self._dungeon.cell(self._frame.units[PLAYER].tile).inset(-side / 2, -side / 2)
        box = widgets.bubble_for(self._canvas, line, head, self._room, [*self._taken(), steps])
        self.placed.append(box)
        tail = around(between(around(head, 0, 0).kept_in(box).centre, head, 0.5), 12, 20)
        self._tails.append(tail)
        return box, head

    def _forecast(self, action: str) -> None:
        """Tag each unit with what the action would do to it, and then the ally's move."""
        option = self._frame.options[action]
        changes = [(unit, f"-{amount}", palette.GOLD) for unit, amount in option.damage]
        changes += [(unit, f"+{amount}", palette.GOOD) for unit, amount in option.healing]
        changes += [(unit, f"shield {n}", SHIELD_COLOUR) for unit, n in option.shields]
        changes += [(unit, f"{n} blocked", SHIELD_COLOUR) for unit, n in option.blocked]
        if option.then:
            then, ally = ally_preview(self._frame, action), self._frame.plan.action
            name = f"{then.combo}!" if then.combo else ally
            changes += [(unit, f"then {name} -{n}", palette.AGENT) for unit, n in then.damage]
        for unit, words, colour in changes:
            cell = self._dungeon.cell(self._frame.units[unit].tile)
            body = self._bodies.get(unit, cell)
            self._tag(words, (body.centre[0], body.y - 11), colour)

    def _tag(self, words: str, at: Point, colour: Colour, icon: str = "") -> Box:
        box = self._place(widgets.tag_box(self._canvas, words, at, self._room, icon))
        widgets.tag(self._canvas, words, box.centre, colour, self._room, icon)
        return box

    def _place(self, wanted: Box) -> Box:
        self.placed.append(box := clear_of(wanted, self._taken(), self._room))
        return box

    def _taken(self) -> list[Box]:
        bodies = (body.inset(4, 2) for body in self._bodies.values())
        return [*bodies, *self.plates, *self.placed, *self._tails]
