"""Choosing who is playing, and forgetting a player."""

from collections.abc import Callable
from functools import partial

from game.storage.errors import InputError
from game.storage.players import all_players, clean_name, forget_player
from game.storage.save_format import Save
from game.ui.controls import menu_list
from game.ui.controls.menu_list import Button, Row
from game.ui.drawing.homoglyphs import numbers_for
from game.ui.fight.look import Look
from game.ui.looks import LOOKS
from game.ui.scenes.confirm import ConfirmScene
from game.ui.scenes.naming import NamingScene
from game.ui.scenes.page import PageScene
from game.ui.scenes.scene import Stack

Choose = Callable[[str | None], None]  # None for a guest.

_NAME_SIZE, _NAME_ROOM = 16, 260  # A row shows at least this much of a name.
_WARNING = "Their record and all that the agents have learned of them will be deleted for good."


class PlayersScene(PageScene):
    title = "Who is playing?"
    motto = "The agents keep what they learn about each player"
    hints = (*menu_list.HINTS, ("Delete", "forget"), ("PageUp PageDown / wheel", "turn the page"))

    def __init__(
        self, stack: Stack, look: Look, choose: Choose, current: str | None = None
    ) -> None:
        self._choose, self._current = choose, current
        self._saves = {save.name: save for save in all_players(stack.notify)}
        self._numbers = numbers_for(list(self._saves), _NAME_SIZE, _NAME_ROOM)
        super().__init__(stack, look)
        first = len(self.list.rows) - len(self._saves)
        own_rows = (row for row, name in enumerate(self._saves, first) if _is_same(name, current))
        self.list.focus = next(own_rows, 0)

    def _rows(self) -> list[Row]:
        stack, choose = self._stack, self._choose
        return [
            Button("New player", lambda: stack.push(NamingScene(stack, choose)), "A clean slate."),
            Button("A guest", partial(choose, None), "No save and no replay is kept of a guest."),
            *map(self._row, self._saves),
        ]

    def _row(self, name: str) -> Button:
        about = f"{name}. {_record(self._saves[name]) or 'No fights yet.'}"
        ask = partial(self._ask_to_forget, name)
        return Button(name, partial(self._choose, name), about, self._number(name), ask)

    def _number(self, name: str) -> str:
        return f"no. {self._numbers[name]}" if name in self._numbers else ""

    def _ask_to_forget(self, name: str) -> None:
        who = f"{name} ({number})" if (number := self._number(name)) else name
        words = f"{_record(self._saves[name])} {_WARNING} Their replays stay."
        forget = Button("Forget", partial(self._forget, name))
        self._stack.push(ConfirmScene(self._stack, "Forget this player?", who, words, forget))

    def _forget(self, name: str) -> None:
        stack = self._stack
        try:
            forget_player(name)
        except InputError as error:
            stack.notify(str(error))
            return
        del self._saves[name]
        self._refresh()
        if _is_same(name, stack.settings.player):
            stack.settings.player = ""
            stack.save_settings()
        if _is_same(name, self._current):
            stack.notify(f"{name} is forgotten. You are a guest until you choose a player.")
            self._choose(None)


def _is_same(name: str, other: str | None) -> bool:
    """Names that differ only in case are one player."""
    return bool(other and clean_name(name).casefold() == clean_name(other).casefold())


def _record(save: Save) -> str:
    return " ".join(
        f"{look.title}: {look.score_line.format(wins=past.agent_wins, played=past.played)}"
        for mode, look in LOOKS.items()
        if (past := save.modes.get(mode))
    )
