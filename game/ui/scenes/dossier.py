"""The dossier: what each character believes of a player, on what evidence, and how rightly."""

from collections.abc import Callable, Sequence
from functools import partial

from game.core.memory.dossier import Dossier, forget, read_dossier
from game.core.memory.habits import Habit
from game.modes import MODES, TYPED_NAMES, modes_typed_as
from game.storage.errors import InputError
from game.storage.save_format import Forecasts, History
from game.ui.controls import menu_list, widgets
from game.ui.controls.menu_list import Button, MenuList
from game.ui.drawing import palette, sprites
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.drawing.geometry import Box, Column
from game.ui.drawing.lettering import short_name
from game.ui.looks import LOOKS
from game.ui.scenes.confirm import ConfirmScene
from game.ui.scenes.scene import ListScene, Stack

_MOST_HABITS = 5
_HABIT_HEIGHT = 36
_FEW_FORECASTS = 20
_KEY = "Recent moves count for more, so the counts are rough. A hunch could still be luck."


class DossierScene(ListScene):
    still = True

    def __init__(
        self, stack: Stack, player: str, on_forget: Callable[[str], None] = lambda mode: None
    ) -> None:
        self._stack, self._player, self._on_forget = stack, player, on_forget
        self.dossiers = {mode: self._read(mode) for mode in TYPED_NAMES}
        forgets = [
            Button(f"Make the {MODES[mode].agent_role} forget", partial(self._ask, mode))
            for mode in TYPED_NAMES
        ]
        self.list = MenuList([Button("Back", stack.pop), *forgets])

    def draw(self, canvas: Canvas) -> None:
        widgets.title(canvas, f"Dossier: {short_name(self._player)}", Box(140, 6, 680, 40))
        canvas.text(_KEY, Box(16, 46, 928, 16), 12, palette.MUTED, CENTRE)
        buttons = [Box(16, 12, 100, 28)]
        pages = Box(16, 68, 928, 448).grid(len(self.dossiers), gap=12)
        for (mode, dossier), box in zip(self.dossiers.items(), pages, strict=True):
            widgets.panel(canvas, box)
            _draw_page(canvas, Column(box.inset(14, 10)), mode, dossier)
            buttons.append(Box(box.centre[0] - 115, box.bottom - 38, 230, 28))
        self.list.draw(canvas, buttons)
        widgets.hints(canvas, menu_list.HINTS)

    def _read(self, mode: str) -> Dossier:
        try:
            return read_dossier(self._player, modes_typed_as(mode), self._stack.notify)
        except InputError as error:
            self._stack.notify(str(error))
            return Dossier(History(), [], [], [])

    def _ask(self, mode: str) -> None:
        role = MODES[mode].agent_role
        if self._read(mode).is_empty:
            self._stack.notify(f"The {role} has nothing to forget.")
            return
        words = (
            f"All that any {role} has learned of this player will be deleted for good, with the "
            "moves that it learned from. The count of wins, the replays and your saved run stay."
        )
        deed = Button("Forget", partial(self._forget, mode))
        question = f"Make the {role} forget?"
        self._stack.push(ConfirmScene(self._stack, question, self._player, words, deed))

    def _forget(self, mode: str) -> None:
        try:
            for each in modes_typed_as(mode):
                forget(self._player, each, self._stack.notify)
        except InputError as error:
            self._stack.notify(str(error))
        self._on_forget(mode)
        self.dossiers[mode], self.list.focus = self._read(mode), 0


def _draw_page(canvas: Canvas, column: Column, mode: str, dossier: Dossier) -> None:
    look, past, role = LOOKS[mode], dossier.history, MODES[mode].agent_role
    x, y, width, _ = column.take(50)
    canvas.fill(Box(x, y, 44, 44), palette.BACKGROUND, radius=4)
    canvas.sprite(sprites.looping(look.portrait, "idle", 0), (x + 22, y + 22), canvas.zoom(2))
    canvas.text(f"What your {role} believes", Box(x + 54, y, width - 54, 24), 18, palette.AGENT)
    record = look.score_line.format(wins=past.agent_wins, played=past.played)
    record = record if past.played else "You have not met."
    if dossier.others:
        record += f" Not shown: {', '.join(dossier.others)}."
    canvas.text(record, Box(x + 54, y + 26, width - 54, 16), 12, palette.MUTED)

    habits = Column(column.take(_MOST_HABITS * _HABIT_HEIGHT + 6))
    for habit in dossier.habits[:_MOST_HABITS]:
        _draw_habit(canvas, habits.take(_HABIT_HEIGHT), habit)
    if len(dossier.habits) < _MOST_HABITS:
        nothing = "It has found no other habit." if dossier.habits else "It has found no habit yet."
        if not any(entry.agent not in dossier.others for entry in past.memories):
            nothing = "It knows nothing of you."
        canvas.text(nothing, habits.take(_HABIT_HEIGHT), 12, palette.MUTED, CENTRE)

    canvas.text(f"How often it foretold {look.foretells}", column.take(20), 13, palette.AGENT)
    canvas.text(track_record(dossier.forecasts), column.take(20), 12)
    _draw_forecasts(canvas, column.take(116), dossier.forecasts)


def _draw_habit(canvas: Canvas, box: Box, habit: Habit) -> None:
    canvas.fill(card := box._replace(height=box.height - 3), palette.BACKGROUND, radius=4)
    canvas.icon(habit.move, (card.x + 18, card.centre[1]), 24)
    x, width = card.x + 38, card.width - 46
    tone = palette.BRIGHT if habit.is_firm else palette.TEXT
    canvas.text(f"{habit.words}: {habit.frequency}", Box(x, card.y + 2, width, 18), 13, tone)
    colour = palette.AGENT if habit.is_firm else palette.FAINT
    widgets.meter(canvas, Box(x, card.y + 23, width - 170, 5), habit.share, colour)
    evidence = f"{'' if habit.is_firm else 'a hunch, '}from about {habit.occasions:.0f} moves"
    canvas.text(evidence, Box(x + width - 164, card.y + 18, 164, 14), 10, palette.MUTED, RIGHT)


def track_record(fights: Sequence[Forecasts]) -> str:
    if not (made := sum(each.made for each in fights)):
        return "Finish a fight, and its record starts here."
    right, by_chance = sum(each.right for each in fights), sum(each.by_chance for each in fights)
    if made < _FEW_FORECASTS:
        return f"Right on {right} of {made} moves, which is too few to judge by."
    return f"Right on {right / made:.0%} of {made} moves. Chance would give {by_chance / made:.0%}."


def _draw_forecasts(canvas: Canvas, box: Box, fights: Sequence[Forecasts]) -> None:
    """A bar for each fight, crossed by the line of chance."""
    plot = Box(box.x + 32, box.y + 7, box.width - 80, box.height - 23)
    canvas.fill(plot, palette.BACKGROUND)
    for share in (0, 0.5, 1):
        y = plot.bottom - share * plot.height
        canvas.line([(plot.x, y), (plot.right, y)], palette.RAISED)
        canvas.text(f"{share:.0%}", Box(box.x, y - 6, 29, 12), 9, palette.MUTED, RIGHT)
    if not fights:
        return
    chance = []
    for fight, cell in zip(fights, plot.grid(max(8, len(fights))), strict=False):
        height = plot.height * fight.right / fight.made
        bar = Box(cell.x, plot.bottom - height, cell.width, height)
        canvas.fill(bar.inset(cell.width * 0.15, 0), palette.AGENT)
        y = plot.bottom - plot.height * fight.by_chance / fight.made
        chance += [(cell.x, y), (cell.right, y)]
    canvas.line(chance, palette.INK, 4)
    canvas.line(chance, palette.GOLD, 2)
    canvas.text("chance", Box(chance[-1][0] + 4, y - 7, 44, 14), 10, palette.GOLD)
    axis = "your one fight" if len(fights) == 1 else f"your last {len(fights)} fights, oldest first"
    canvas.text(axis, Box(plot.x, plot.bottom + 2, plot.width, 13), 10, palette.MUTED)
