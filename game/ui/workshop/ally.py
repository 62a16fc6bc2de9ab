"""Looking inside an ally: its TAP and the units can be dragged, and it chooses again."""

from collections.abc import Callable
from functools import partial
from itertools import product

from game.core.jobs.job import Slices
from game.ui.controls import widgets
from game.ui.controls.menu_list import Row
from game.ui.drawing import palette
from game.ui.drawing.canvas import RIGHT, Canvas
from game.ui.drawing.dungeon import Dungeon
from game.ui.drawing.geometry import Box, Column
from game.ui.fight.mind import labelled_bar
from game.ui.fight.thinking import Thinking
from game.ui.input.intents import Cell, Intent, Seek
from game.ui.looks import LOOKS
from game.ui.workshop.choice_map import ChoiceMap
from game.ui.workshop.controls import Group, choice, share_slider, slider
from game.ui.workshop.inside import InsidePage
from game.ui.workshop.page import MIDDLE, SIDEBAR
from game.ui.workshop.sample_fight import SampleFight
from game.workshop.ally_probe import AllyProbe

_ARENA = MIDDLE._replace(height=250)
_VALUES, _MAP = Box(MIDDLE.x, _ARENA.bottom + 4, MIDDLE.width, 176).grid(2, gap=4)
_HEALTH_STEPS = 20


class AllyPage(InsidePage):
    hints = (("Drag", "a bar, a unit, or the ring on the map"),)
    probe: AllyProbe
    map: ChoiceMap
    _thinking: Thinking
    _unit = "player"
    _is_held = False  # Whether the last click was on that unit.

    def handle(self, intent: Intent) -> None:
        self._is_held = False
        if isinstance(intent, Cell):
            tile = intent.column, intent.row
            self._unit = next(
                (n for n, p in self.probe.pieces.items() if p.tile == tile), self._unit
            )
            self._is_held = True
        if isinstance(intent, Cell | Seek):
            self.drag(intent)
        else:
            super().handle(intent)

    def drag(self, intent: Intent) -> None:
        if isinstance(intent, Cell) and self._is_held:
            self._move((intent.column, intent.row))
        elif isinstance(intent, Seek):
            self._ask(self.probe.set_mix, self.map.shares(intent.index))
        else:
            super().drag(intent)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._paused:
            if self._thinking.is_busy:
                self._thinking.advance()
            else:
                self.map.fill()
            self._view.update(seconds)

    def _probe(self, fight: SampleFight) -> None:
        self.probe = AllyProbe(fight.session)
        self._unit = self._unit if self._unit in self.probe.pieces else "player"
        self.map = ChoiceMap(self.probe)
        self._thinking = Thinking()
        self._show()

    def _show(self) -> None:
        record = self.probe.record
        self._view = LOOKS[record.mode].view(record, self._stack.settings)
        self._view.hush()

    def _ask(self, change: Callable[..., object], *given: object) -> None:
        change(*given)
        self._ask_again()

    def _ask_again(self) -> None:
        """The last answer stays on the screen until the ally has thought."""
        self._thinking = Thinking()  # An earlier question is dropped.
        self._thinking.start(self._answering())

    def _answering(self) -> Slices[None]:
        yield from self.probe.asking()
        self._show()

    def _move(self, tile: tuple[int, int]) -> bool:
        if has_moved := self.probe.move(self._unit, tile):
            self.map = ChoiceMap(self.probe, self.map)
            self._ask_again()
        return has_moved

    def _step_to(self, axis: int, place: int) -> None:
        """Along a row or a column, past whatever is in the way."""
        start, size = self.probe.pieces[self._unit].tile, self.probe.stage.size
        for at in range(place, size[axis]) if place > start[axis] else range(place, -1, -1):
            if self._move((start[0], at) if axis else (at, start[1])):
                return

    def _set_health(self, health: int) -> None:
        self._ask(self.probe.set_health, self._unit, health)
        self.map = ChoiceMap(self.probe, self.map)

    def _groups(self) -> list[Group]:
        groups = [Group("The paused fight", palette.GOLD, [self._turn_row()], SIDEBAR)]
        if not self._paused:
            return groups
        if self.probe.tap:
            groups.append(
                Group("The TAP: its record of you", palette.INSIGHT, self._tap_rows(), SIDEBAR)
            )
        return [*groups, Group("A unit", palette.PLAYER, self._unit_rows(), SIDEBAR)]

    def _tap_rows(self) -> list[Row]:
        stage = self.probe.stage
        styles = {card.name: card.style for card in stage.abilities}

        def set_weight(name: str, weight: float) -> None:
            self._ask(self.probe.set_tap, {name: weight})

        return [
            share_slider(
                name,
                weight,
                partial(set_weight, name),
                f"What if the player had long used {name} this much? The other abilities share the "
                "rest. Watch the action values and the choice.",
                palette.series(stage.styles.index(styles[name])) if styles[name] else palette.MUTED,
            )
            for name, weight in self.probe.tap.items()
        ]

    def _unit_rows(self) -> list[Row]:
        pieces, size = self.probe.pieces, self.probe.stage.size
        piece, about = pieces[self._unit], "Move it here, or drag it on the floor."
        most = piece.most_health
        steps = (max(1, round(most * step / _HEALTH_STEPS)) for step in range(_HEALTH_STEPS + 1))
        healths = sorted({piece.health, *steps})
        places = [
            slider(name, range(size[axis]), at, str(at + 1), partial(self._step_to, axis), about)
            for axis, (name, at) in enumerate(zip(("Column", "Row"), piece.tile, strict=True))
        ]
        return [
            choice("Unit", list(pieces), self._unit, partial(setattr, self, "_unit"), piece.title),
            *places,
            slider(
                "Health",
                healths,
                healths.index(piece.health),
                str(piece.health),
                self._set_health,
                "What if it had this much health?",
            ),
        ]

    def _draw_mind(self, canvas: Canvas) -> None:
        view, size = self._view, self.probe.stage.size
        view.draw_arena(canvas, _ARENA)
        cell = Dungeon(canvas, _ARENA, size, tiles="").cell
        for column, row in product(*map(range, size)):
            canvas.offer(cell((column, row)), Cell(column, row))
        canvas.outline(cell(self.probe.pieces[self._unit].tile), palette.BRIGHT, 1.5, radius=3)
        self._draw_values(canvas)
        self.map.draw(canvas, _MAP)
        view.draw_cached_overlay(canvas, full=True)

    def _draw_values(self, canvas: Canvas) -> None:
        widgets.panel(canvas, _VALUES)
        plan, column = self._view.record.frame.plan, Column(_VALUES.inset(7, 3))
        rest = canvas.text("Action values", column.take(20), 13, palette.BRIGHT)
        canvas.text(f"it chooses {plan.action}", rest, 12, palette.GOLD, RIGHT)
        canvas.explain(
            _VALUES,
            "What it expects each move to earn beside this player. The MDP's set holds the best "
            "beside an unknown one. Bars start at the lowest value.",
        )
        if not plan.values:
            canvas.paragraph("This agent gives no values.", column.rest, 12, palette.MUTED)
            return
        low, high = min(plan.values.values()), max(plan.values.values())
        rows = column.take(min(148, 21 * len(plan.values))).grid(1, len(plan.values), gap=2)
        for (name, value), row in zip(plan.values.items(), rows, strict=True):
            share = 0.05 + 0.95 * (value - low) / ((high - low) or 1)
            labelled_bar(canvas, row, name, f"{value:.1f}", share, self.map.colour(name), size=12)
            if name == plan.action:
                canvas.outline(row, palette.GOLD, 1.5)
