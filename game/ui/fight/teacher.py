"""A lesson laid over a real fight: one instruction at a time, and an arrow to what to press."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import sin
from typing import Any, NamedTuple

import pygame

from game.core.records.fight import AnyRecord
from game.ui.controls import widgets
from game.ui.drawing import palette, sprites
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.geometry import ACTIONS, HEADLINE, Box, Column
from game.ui.input.intents import Command, Intent

CALLOUT = Box(4, 0, 686, 45)  # Over the back wall. It has room for a face and two lines.
_LAST_WORD = "That is all there is to it. Finish the fight, or leave when you like."


class Guide(NamedTuple):
    do: str
    say: str = ""  # Why. With this, the teacher speaks in a callout, and not in the headline.
    press: Intent | None = None
    look_at: Box | None = None
    callout: Box = CALLOUT


@dataclass(frozen=True)
class Lesson:
    """A step of a teaching fight."""

    words: str = ""
    look_at: Box | None = None
    # It is over when this holds of the turns played since it began, and `is_so` of the fight.
    is_learned: Callable[[Sequence[Any]], bool] = bool
    patience: int | None = 6  # The turns after which it gives way to the next in any case.
    is_so: Callable[[AnyRecord], bool] = lambda _: True
    cue: Callable[[AnyRecord], str] = lambda _: ""  # Words for this very turn, if it has any.
    cards: Sequence[str] = ()  # The only ones on offer; or none, for all.
    guide: Callable[[Any], Guide] | None = None  # From the fight's view, in place of the words.


class Teacher:
    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self._lessons = lessons
        self.learned = 0
        self._since = 0  # The turns played before this lesson began.

    @property
    def lesson(self) -> Lesson | None:
        return self._lessons[self.learned] if self.learned < len(self._lessons) else None

    def begin(self, view: Any) -> None:
        """In a fight that may be new, or under way."""
        self._since = len(view.record.turns)
        view.deal(self.lesson.cards if self.lesson else ())

    def follow(self, view: Any) -> None:
        """A turn has been played."""
        lesson, turns = self.lesson, view.record.turns[self._since :]
        if lesson and (
            len(turns) == lesson.patience
            or (lesson.is_learned(turns) and lesson.is_so(view.record))
        ):
            self.learned += 1
            self.begin(view)

    def guide(self, view: Any) -> Guide:
        if (lesson := self.lesson) is None:
            return Guide(_LAST_WORD)
        if lesson.guide:
            return lesson.guide(view)
        words = lesson.cue(view.record) or lesson.words
        return Guide(f"{self.learned + 1}/{len(self._lessons)} · {words}", look_at=lesson.look_at)

    def draw(self, canvas: Canvas, guide: Guide, clock: float, leave: str) -> None:
        """Over the whole screen, whose hotspots show where to point."""
        if places := [rect for rect, intent in canvas.hotspots if intent == guide.press]:
            _point_at(canvas, min(places, key=lambda rect: rect.x), clock)  # Not the overlay's.
        if guide.look_at:
            canvas.outline(guide.look_at.inset(-2, -2), palette.GOLD, 2, radius=5)
        box = guide.callout if guide.say else HEADLINE
        if guide.say:
            _draw_callout(canvas, box, guide)
        else:
            canvas.fill(strip := box._replace(width=box.width - 68), palette.GOLD, radius=4)
            canvas.text(guide.do, strip.inset(6, 0), 13, palette.INK, CENTRE)
        inset = 4 * bool(guide.say)
        button = Box(box.right - 64 - inset, box.bottom - 20 - inset, 64, 20)
        widgets.button(canvas, button, leave, Command.SKIP)


def _draw_callout(canvas: Canvas, box: Box, guide: Guide) -> None:
    canvas.fill(box, palette.INK, radius=8)
    canvas.outline(box, palette.AGENT, 2, radius=8)
    canvas.sprite(
        sprites.looping("robot", "idle", 0), (box.x + 30, box.centre[1]), canvas.zoom(2.4)
    )
    lines = Column(Box(box.x + 58, box.y + 3, box.width - 66, box.height - 6))
    canvas.text(guide.say, lines.take(18), 15, palette.BRIGHT)
    canvas.text(guide.do, lines.rest._replace(width=lines.rest.width - 68), 17, palette.GOLD)


def _point_at(canvas: Canvas, rect: pygame.Rect, clock: float) -> None:
    origin, scale = canvas.pixel((0, 0)), canvas.scale
    x, y = (rect.x - origin[0]) / scale, (rect.y - origin[1]) / scale
    box = Box(x, y, rect.width / scale, rect.height / scale)
    canvas.outline(box.inset(-2, -2), palette.GOLD, 4, radius=6)
    size = 8 if box.y >= ACTIONS.y - 1 else 14  # There is little room above a card.
    x, y = box.centre[0], box.y + 1 - size / 3 * abs(sin(4 * clock))
    for half, colour in (size, palette.INK), (size - 3, palette.GOLD):
        top = y - size / 2 - half / 2 - 2
        canvas.polygon([(x - half, top), (x + half, top), (x, y + half - size)], colour)
