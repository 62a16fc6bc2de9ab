"""The teaching fight: a real one, with one instruction at a time."""

from game.core.session import AnySession
from game.ui.controls import widgets
from game.ui.controls.menu_list import Button
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.geometry import HEADLINE, Box
from game.ui.fight.look import Lesson
from game.ui.input.intents import Command, Intent
from game.ui.scenes.fight import FightScene
from game.ui.scenes.scene import Stack

_LAST_WORD = "That is all there is to it. Finish the fight, or leave when you like."


class LessonScene(FightScene):
    def __init__(self, stack: Stack, session: AnySession) -> None:
        super().__init__(stack, session)
        self.learned = 0
        self._since = 0  # The turns played before this lesson began.
        self._deal()
        stack.settings.taught = True
        stack.save_settings()

    @property
    def _lesson(self) -> Lesson | None:
        lessons = self._look.lessons
        return lessons[self.learned] if self.learned < len(lessons) else None

    @property
    def words(self) -> str:
        lesson = self._lesson
        return (lesson.cue(self.session.record) or lesson.words) if lesson else _LAST_WORD

    def handle(self, intent: Intent) -> None:
        if intent is Command.SKIP:
            self._stack.to_menu()
        else:
            super().handle(intent)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self._lesson and self._stack.settings.overlay != "off":
            canvas.outline(self._lesson.look_at.inset(-2, -2), palette.GOLD, 2, radius=5)

    def _step(self, action: str | None) -> None:
        super()._step(action)
        record, lesson = self.session.record, self._lesson
        if lesson is None:
            return
        turns = record.turns[self._since :]
        if len(turns) == lesson.patience or (lesson.is_learned(turns) and lesson.is_so(record)):
            self.learned += 1
            self._since += len(turns)
            self._deal()

    def _deal(self) -> None:
        self.view.deal(self._lesson.cards if self._lesson else ())

    def _offers(self) -> list[Button]:
        return []  # It is played as a guest, of whom nothing can be learned.

    def _rematch(self) -> None:
        super()._rematch()
        self._since = 0
        self._deal()

    def _draw_headline(self, canvas: Canvas) -> None:
        x, y, width, height = HEADLINE
        canvas.fill(Box(x, y, width - 68, height), palette.GOLD, radius=4)
        lesson, count = self._lesson, len(self._look.lessons)
        words = f"{self.learned + 1}/{count} · {self.words}" if lesson else self.words
        canvas.text(words, Box(x + 6, y, width - 80, height), 13, palette.INK, CENTRE)
        leave = Box(x + width - 64, y, 64, height)
        widgets.button(canvas, leave, "Skip" if lesson else "Leave", Command.SKIP)
