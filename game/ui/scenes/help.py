"""A mode's rules and overlay in plain words and, in a fight, the scenario's own terms."""

from collections.abc import Sequence

from game.ui.controls import widgets
from game.ui.drawing import palette, sprites
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import Box, Column
from game.ui.fight.look import Look
from game.ui.fight.view import Term
from game.ui.input.intents import Command, Intent
from game.ui.scenes.scene import Scene, Stack

_PAGE = Box(48, 36, 864, 440)
_TURNS = {Command.NEXT: 1, Command.RIGHT: 1, Command.PREVIOUS: -1, Command.LEFT: -1}
_ROWS, _COLUMNS = 8, 2


class HelpScene(Scene):
    translucent = True
    still = True

    def __init__(self, stack: Stack, look: Look, glossary: Sequence[Term] = ()) -> None:
        self._stack, self._look = stack, look
        size = _ROWS * _COLUMNS
        self._terms = [glossary[first : first + size] for first in range(0, len(glossary), size)]
        self.page = 0  # The rules, and then each page of terms.

    def handle(self, intent: Intent) -> None:
        if intent in (Command.BACK, Command.HELP, Command.CONFIRM):
            self._stack.pop()
        elif isinstance(intent, Command):
            self.page = (self.page + _TURNS.get(intent, 0)) % (1 + len(self._terms))

    def draw(self, canvas: Canvas) -> None:
        widgets.panel(canvas, Box(24, 20, 912, 500))
        (self._draw_glossary if self.page else self._draw_rules)(canvas)
        widgets.button(canvas, Box(410, 480, 140, 28), "Close", Command.BACK)
        if self._terms:
            other = "More" if self.page else "Abilities and combos"
            other = "The rules" if self.page == len(self._terms) else other
            widgets.button(canvas, Box(732, 480, 180, 28), other, Command.NEXT)

    def _draw_rules(self, canvas: Canvas) -> None:
        boxes = _PAGE.grid(len(self._look.help), gap=24)
        for box, (title, topics) in zip(boxes, self._look.help.items(), strict=True):
            column = Column(box)
            canvas.text(title, column.take(32), 20, palette.GOLD)
            for heading, words in topics.items():
                canvas.text(heading, column.take(21), 15, palette.AGENT)
                column.take(canvas.paragraph(words, column.rest, 13) + 12)

    def _draw_glossary(self, canvas: Canvas) -> None:
        page, terms = Column(_PAGE), self._terms[self.page - 1]
        canvas.text("Abilities and combos", page.take(32), 20, palette.GOLD)
        columns = page.rest.grid(_COLUMNS, gap=12)
        boxes = (box for column in columns for box in column.grid(1, _ROWS))
        for term, (x, y, width, height) in zip(terms, boxes, strict=False):
            picture = term.picture or sprites.icon(term.name)
            canvas.sprite(picture, (x + 12, y + 16), canvas.zoom(24 / picture.get_width()))
            words = Column(Box(x + 32, y, width - 32, height))
            rest = canvas.text(term.name, words.take(16), 13, palette.BRIGHT)
            canvas.text(term.kind, rest, 11, term.colour)
            if term.about:
                canvas.text(term.about, words.take(14), 12)
            canvas.paragraph(term.numbers, words.rest, 11, palette.MUTED)
