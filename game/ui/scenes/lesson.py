"""A teaching fight: a real one, played as a guest, with one instruction at a time."""

from collections.abc import Callable

from game.core.session import AnySession
from game.ui.controls.menu_list import Button
from game.ui.fight.teacher import Teacher
from game.ui.input.intents import Command, Intent
from game.ui.scenes.fight import FightScene
from game.ui.scenes.scene import Stack


class LessonScene(FightScene):
    def __init__(
        self, stack: Stack, session: AnySession, then: Callable[[], None] | None = None
    ) -> None:
        """With `then`, it leads to that and shows no result."""
        super().__init__(stack, session)
        self._then = then
        if then:  # Its teacher is the ally, who speaks in the callout.
            self.view.hush()
        self.teach(Teacher(self._look.lessons))

    def handle(self, intent: Intent) -> None:
        if self._then and self.session.record.over and intent is Command.CONFIRM:
            self._then()
        else:
            super().handle(intent)

    def show_result(self) -> None:
        if not self._then:
            super().show_result()

    def _leave_lesson(self) -> None:
        (self._then or self._stack.to_menu)()

    def _offers(self) -> list[Button]:
        return []  # Nothing can be learned of a guest.
