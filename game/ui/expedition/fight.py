"""An encounter of a run. It is saved after each turn, and leads back to the road."""

from functools import cached_property

from game.core.jobs.job import Slices
from game.core.session import AnySession
from game.expedition.course_file import DUEL
from game.expedition.scoring import score
from game.expedition.session import RunSession
from game.storage.interrupts import uninterrupted
from game.ui.board.verdict import ending
from game.ui.controls import widgets
from game.ui.controls.playback import Playback
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.geometry import STAGE, Column
from game.ui.expedition.words import gains, what_it_made_of_you
from game.ui.fight.teacher import Teacher
from game.ui.fight.thinking import Thinking
from game.ui.fight.view import Verdict
from game.ui.input.intents import Command, Intent
from game.ui.scenes.fight import FightScene
from game.ui.scenes.scene import Stack

_BANNER = STAGE._replace(y=0, height=104)


class RunFightScene(FightScene):
    last_look = 3.0

    def __init__(
        self, stack: Stack, run_session: RunSession, fight: AnySession, playback: Playback
    ) -> None:
        super().__init__(stack, fight)
        self._run_session, self.playback = run_session, playback
        self.thinking = Thinking(uninterrupted)  # Or a signal could part a turn from its save.
        self._score_before, self._has_sounded = score(run_session.run.state), False
        self.view.settle()
        record, self.view.weapon = self.session.record, run_session.run.weapon
        if record.over:  # The game was stopped just as the fight ended.
            run_session.finish(self.session)
        elif record.mode == DUEL or record.frame.rival:
            self.view.greeting = run_session.rivals_quote()
        is_short_duel = record.mode == DUEL and record.frame.reading.patterns
        if is_short_duel and not record.turns and run_session.takes_lesson(DUEL):
            self.teach(Teacher(self._look.lessons))

    @property
    def _is_done(self) -> bool:
        return self.session.record.over and not (self.view.busy or self.thinking.is_busy)

    def handle(self, intent: Intent) -> None:
        if self._is_done and intent is Command.CONFIRM:
            self.show_result()
        else:
            super().handle(intent)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._is_done and not self._has_sounded:
            self._stack.sounds.add("victory" if self._verdict.happy else "defeat")
            self._has_sounded = True

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self._is_done:
            with canvas.moved(self._stage_shift):
                self._draw_banner(canvas)

    def show_result(self) -> None:
        self._stack.pop()

    def _draw_banner(self, canvas: Canvas) -> None:
        run, verdict = self._run_session.run, self._verdict
        canvas.fill(_BANNER, palette.INK)
        canvas.offer(_BANNER, Command.CONFIRM)
        lines = Column(_BANNER.inset(12, 4))
        tone = palette.GOLD if verdict.happy else palette.DANGER
        widgets.title(canvas, verdict.headline, lines.take(52), tone)
        outcome = (
            ending(self.session.record) if run.state.is_lost else gains(run, self._score_before)
        )
        canvas.text(outcome, lines.take(21), 17, palette.BRIGHT, CENTRE)
        canvas.text(what_it_made_of_you(run, run.stage - 1), lines.rest, 15, palette.AGENT, CENTRE)

    def close(self) -> None:
        """An unfinished fight that goes on from the run's save stays out of the latest replays."""
        self.thinking.finish()
        if not self.session.record.over:
            self._run_session.leave(self.session)
        if self.session.record.over or not self._run_session.file:
            super().close()

    @cached_property
    def _verdict(self) -> Verdict:
        """It is asked for only when the fight is over."""
        return self.view.verdict()

    def _step(self, action: str | None) -> None:
        if self._run_session.is_overtaken():
            self._stack.to_menu()
        else:
            super()._step(action)

    def _stepping(self, action: str | None) -> Slices[None]:
        yield from super()._stepping(action)
        if self.teacher and (self.session.record.over or not self.teacher.lesson):
            self._leave_lesson()
        if self.session.record.over:
            self._run_session.finish(self.session)
        elif action and self._run_session.file:
            self._run_session.run.note(self.session, action)
            self._run_session.save()
