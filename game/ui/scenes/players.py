"""Choosing who is playing, and naming a new player."""

import string
from collections.abc import Callable
from functools import partial

from game.storage.players import all_players, clean_name
from game.storage.save_format import LONGEST_NAME, Save
from game.ui import palette, widgets
from game.ui.canvas import CENTRE, Canvas
from game.ui.geometry import Box
from game.ui.intents import Intent, Key, Typed
from game.ui.look import Look
from game.ui.looks import LOOKS
from game.ui.menu_list import Button, Row
from game.ui.scenes.page import PageScene
from game.ui.scenes.scene import Scene, Stack

Choose = Callable[[str | None], None]  # None for a guest.


class PlayersScene(PageScene):
    title = "Who is playing?"
    motto = "The agents keep what they learn about each player"

    def __init__(self, stack: Stack, look: Look, choose: Choose) -> None:
        self._choose, self._saves = choose, all_players(stack.notify)
        super().__init__(stack, look)

    def _rows(self) -> list[Row]:
        stack, choose = self._stack, self._choose
        return [
            Button("New player", lambda: stack.push(NamingScene(stack, choose)), "A clean slate."),
            Button("A guest", partial(choose, None), "No save and no replay is kept of a guest."),
            *(Button(save.name, partial(choose, save.name), _record(save)) for save in self._saves),
        ]


def _record(save: Save) -> str:
    return " ".join(
        f"{look.title}: {look.score_line.format(wins=past.agent_wins, played=past.played)}"
        for mode, look in LOOKS.items()
        if (past := save.modes.get(mode))
    )


class NamingScene(Scene):
    translucent = True
    still = True
    raw_keys = True

    def __init__(self, stack: Stack, choose: Choose) -> None:
        self._stack, self._choose = stack, choose
        self._name = ""

    def handle(self, intent: Intent) -> None:
        match intent:
            case Typed(text):
                self._name = (self._name + text).lstrip()[:LONGEST_NAME]
            case Key("Backspace"):
                self._name = self._name[:-1]
            case Key("Enter" | "NumEnter") if self._name:
                self._choose(clean_name(self._name))
            case Key("Esc"):
                self._stack.pop()

    def draw(self, canvas: Canvas) -> None:
        widgets.panel(canvas, Box(220, 120, 520, 300))
        widgets.title(canvas, "Your name", Box(220, 132, 520, 40))
        canvas.fill(field := Box(244, 184, 472, 44), palette.INK, radius=4)
        canvas.text(f"{self._name}_", field.inset(10, 0), 22, palette.BRIGHT, CENTRE)
        letters = string.ascii_lowercase if self._name else string.ascii_uppercase
        for letter, box in zip(letters, Box(244, 244, 472, 104).grid(9, 3, 4), strict=False):
            widgets.plate(canvas, box, canvas.offer(box, Typed(letter)))
            canvas.text(letter, box, 15, palette.TEXT, CENTRE)
        cancel, delete, done = Box(244, 366, 472, 32).grid(3, gap=8)
        widgets.button(canvas, cancel, "Cancel", Key("Esc"))
        widgets.button(canvas, delete, "Delete", Key("Backspace"))
        widgets.button(canvas, done, "Done", Key("Enter"))
