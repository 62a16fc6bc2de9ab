"""The dossier: what each character knows of a player, on what evidence, and how rightly."""

from collections.abc import Callable, Sequence
from functools import partial

from game.core.memory.dossier import Dossier, forget, read_dossier
from game.core.memory.habits import Habit, Heading
from game.modes import MODES, TYPED_NAMES, modes_typed_as
from game.storage.errors import InputError
from game.storage.players import load_player
from game.storage.save_format import Forecasts, Save
from game.ui.controls import menu_list, widgets
from game.ui.controls.menu_list import Button, MenuList
from game.ui.drawing import palette, sprites
from game.ui.drawing.canvas import RIGHT, Canvas
from game.ui.drawing.geometry import Box, Column
from game.ui.drawing.lettering import short_name
from game.ui.drawing.night import draw_night
from game.ui.looks import LOOKS
from game.ui.scenes.confirm import ConfirmScene
from game.ui.scenes.scene import ListScene, Stack

_CHARACTERS = {"ally": ("Cog", palette.AGENT), "rival": ("Vesper", palette.INSIGHT)}
_RECORDS = {
    "ally": "Fights that we have won: {} of {}.",
    "rival": "Duels that I have won: {} of {}.",
}
_HABIT_HEIGHT = 24
_FEW_FORECASTS = 20
_HUNCH = "A hunch rests on few moves, or stands out too little. It could still be luck."


class DossierScene(ListScene):
    still = True

    def __init__(
        self,
        stack: Stack,
        player: str | None,
        on_forget: Callable[[str], None] = lambda mode: None,
        offers: Sequence[Button] = (),
    ) -> None:
        """A guest's is empty. `offers` are further buttons."""
        self._stack, self._player, self._on_forget = stack, player, on_forget
        self._offers = len(offers)
        self.dossiers = {mode: self._read(mode) for mode in TYPED_NAMES}
        forgets = [
            Button(f"Make {_name(mode)} forget", partial(self._ask, mode)) for mode in TYPED_NAMES
        ]
        self.list = MenuList([Button("Back", stack.pop), *offers, *forgets])

    def draw(self, canvas: Canvas) -> None:
        draw_night(canvas)
        title = f"Dossier: {short_name(self._player)}" if self._player else "A guest has no dossier"
        widgets.title(canvas, title, Box(180, 6, 600, 40))
        buttons = [Box(16, 12, 100, 28), *[Box(794, 12, 150, 28)] * self._offers]
        pages = Box(16, 52, 928, 464).grid(len(self.dossiers), gap=12)
        for (mode, dossier), box in zip(self.dossiers.items(), pages, strict=True):
            widgets.panel(canvas, box, _CHARACTERS[MODES[mode].agent_role][1])
            _draw_page(canvas, Column(box.inset(12, 8)), mode, dossier)
            buttons.append(Box(box.centre[0] - 100, box.bottom - 34, 200, 26))
        self.list.draw(canvas, buttons)
        widgets.key_hints(canvas, menu_list.HINTS)

    def _read(self, mode: str) -> Dossier:
        modes, notify = modes_typed_as(mode), self._stack.notify
        try:
            if self._player:
                return read_dossier(load_player(self._player, notify), modes, notify)
        except InputError as error:
            notify(str(error))
        return read_dossier(Save(name="nobody"), modes, notify)

    def _ask(self, mode: str) -> None:
        if not self._player or self._read(mode).is_empty:
            self._stack.notify(f"{_name(mode)} has nothing to forget.")
            return
        words = (
            f"All that any {MODES[mode].agent_role} has learned of this player will be deleted for "
            "good, with the moves that it learned from. Your records, replays and saved run stay."
        )
        deed = Button("Forget", partial(self._forget, self._player, mode))
        question = f"Make {_name(mode)} forget?"
        self._stack.push(ConfirmScene(self._stack, question, self._player, words, deed))

    def _forget(self, player: str, mode: str) -> None:
        try:
            for each in modes_typed_as(mode):
                forget(player, each, self._stack.notify)
        except InputError as error:
            self._stack.notify(str(error))
        self._on_forget(mode)
        self.dossiers[mode], self.list.focus = self._read(mode), 0


def _name(mode: str) -> str:
    return _CHARACTERS[MODES[mode].agent_role][0]


def _draw_page(canvas: Canvas, column: Column, mode: str, dossier: Dossier) -> None:
    look, past, (name, colour) = LOOKS[mode], dossier.history, _CHARACTERS[MODES[mode].agent_role]
    x, y, width, _ = column.take(48)
    canvas.fill(Box(x, y, 44, 44), palette.BACKGROUND, radius=4)
    canvas.sprite(sprites.looping(look.portrait, "idle", 0), (x + 22, y + 22), canvas.zoom(2))
    canvas.text(f"{name}'s notes on you", Box(x + 54, y, width - 54, 24), 19, palette.BRIGHT)
    record = _RECORDS[MODES[mode].agent_role].format(past.agent_wins, past.played)
    record = record if past.played else "We have not met."
    canvas.text(record, Box(x + 54, y + 26, width - 54, 16), 13, palette.MUTED)
    for heading in Heading:
        canvas.text(heading.value.upper(), column.take(20), 13, colour)
        rows = Column(column.take(2 * _HABIT_HEIGHT + 3))
        for habit in dossier.habits[heading]:
            _draw_habit(canvas, rows.take(_HABIT_HEIGHT), habit, colour)
        if not dossier.habits[heading]:
            canvas.text("Nothing that I can see yet.", rows.take(_HABIT_HEIGHT), 13, palette.FAINT)
    canvas.text("HOW OFTEN I FORETOLD YOUR MOVE", column.take(20), 13, colour)
    canvas.text(track_record(dossier.forecasts), column.take(18), 13)
    _draw_forecasts(canvas, column.take(46), dossier.forecasts, colour)


def _draw_habit(canvas: Canvas, box: Box, habit: Habit, colour: palette.Colour) -> None:
    canvas.fill(card := box._replace(height=box.height - 2), palette.BACKGROUND, radius=4)
    canvas.fill(Box(card.x + 28, card.bottom - 2, (card.width - 32) * habit.share, 2), colour)
    canvas.icon(habit.icon, (card.x + 14, card.centre[1]), 18)
    words = Box(card.x + 28, card.y, card.width - (32 if habit.is_firm else 66), card.height - 2)
    canvas.text(habit.sentence, words, 13, palette.BRIGHT if habit.is_firm else palette.TEXT)
    if not habit.is_firm:
        canvas.text("hunch", card.inset(4, 0), 11, palette.MUTED, RIGHT)
        canvas.explain(card, _HUNCH)


def track_record(fights: Sequence[Forecasts]) -> str:
    if not (made := sum(each.made for each in fights)):
        return "Finish a fight, and the record starts here."
    right, by_chance = sum(each.right for each in fights), sum(each.by_chance for each in fights)
    if made < _FEW_FORECASTS:
        return f"Right on {right} of {made} moves, which is too few to judge by."
    return f"Right on {right / made:.0%} of {made} moves. Chance would give {by_chance / made:.0%}."


def _draw_forecasts(
    canvas: Canvas, box: Box, fights: Sequence[Forecasts], colour: palette.Colour
) -> None:
    """A bar for each fight, crossed by the line of chance."""
    if not fights:
        return
    canvas.fill(plot := Box(box.x, box.y + 2, box.width - 48, box.height - 4), palette.BACKGROUND)
    canvas.explain(plot, "A bar for each fight, the oldest first. A full bar is every move.")
    chance = []
    for fight, cell in zip(fights, plot.grid(max(12, len(fights))), strict=False):
        height = max(1, plot.height * fight.right / fight.made)
        bar = Box(cell.x, plot.bottom - height, cell.width, height)
        canvas.fill(bar.inset(cell.width * 0.15, 0), colour)
        y = plot.bottom - plot.height * fight.by_chance / fight.made
        chance += [(cell.x, y), (cell.right, y)]
    canvas.line(chance, palette.INK, 4)
    canvas.line(chance, palette.GOLD, 2)
    canvas.text("chance", Box(chance[-1][0] + 4, y - 7, 44, 14), 11, palette.GOLD)
