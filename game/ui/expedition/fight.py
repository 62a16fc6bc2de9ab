"""An encounter of a run. It is saved after each turn, and leads back to the road."""

from functools import cached_property

from game.storage.interrupts import uninterrupted
from game.ui.controls import widgets
from game.ui.drawing import palette
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import STAGE
from game.ui.expedition.journey import Journey
from game.ui.fight.view import Verdict
from game.ui.scenes.fight import FightScene
from game.ui.scenes.scene import Stack

_BANNER = STAGE._replace(y=190, height=64)


class RunFightScene(FightScene):
    def __init__(self, stack: Stack, journey: Journey) -> None:
        super().__init__(stack, journey.fight())
        self._journey, self.playback = journey, journey.playback
        self.view.settle()
        if self.play.record.over:  # The game was stopped just as the fight ended.
            journey.finish(self.play)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.play.record.over and not self.view.busy:
            words = self._verdict.headline
            tone = palette.GOLD if self._verdict.happy else palette.DANGER
            with canvas.moved(self._stage_shift):
                canvas.tint(_BANNER, palette.INK, 0.7)
                widgets.title(canvas, words, _BANNER, tone)

    def show_result(self) -> None:
        self._stack.sounds.add("victory" if self._verdict.happy else "defeat")
        self._stack.pop()

    def close(self) -> None:
        """An unfinished fight that goes on from the run's save stays out of the latest replays."""
        if not self.play.record.over:
            self._journey.leave(self.play)
        if self.play.record.over or not self._journey.file:
            super().close()

    @cached_property
    def _verdict(self) -> Verdict:
        """It is asked for only when the fight is over."""
        return self.view.verdict()

    def _step(self, action: str | None) -> None:
        if self._journey.is_overtaken():
            self._stack.to_menu()
            return
        with uninterrupted():
            super()._step(action)
            if self.play.record.over:
                self._journey.finish(self.play)
            elif action and self._journey.file:
                self._journey.run.note(self.play.session, action)
                self._journey.save()
