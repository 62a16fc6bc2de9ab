"""The steps in which the visitor reads or plays."""

from game.core.jobs.job import Slices
from game.core.session import AnySession
from game.storage.settings import Settings
from game.tour.chapters import Chapter, Step
from game.ui.controls import widgets
from game.ui.drawing import palette
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import ACTIONS, OVERLAY, PROMPT, STAGE, UNDER_OVERLAY, Box, Column
from game.ui.fight.thinking import Thinking
from game.ui.input.intents import Command, Intent
from game.ui.looks import LOOKS
from game.ui.scenes.scene import Scene, Stack

BODY = Box(40, 84, 880, 396)
_WORDS, _PICTURE = Box(40, 96, 500, 380), Box(570, 96, 350, 370)
_WAYS_OUT = {"Back": Command.PAGE_UP, "Skip": Command.SKIP, "Leave": Command.BACK}


class Slide(Scene):
    is_full_screen = False  # Whether it leaves no room for the chapter's heading.

    @property
    def is_done(self) -> bool:
        """Until it is, the keys are its own."""
        return True


class SaySlide(Slide):
    def __init__(self, chapter: Chapter, step: Step, fight: AnySession, settings: Settings) -> None:
        self._step, self._record, self._settings = step, fight.record, settings
        self._look, self._clock = LOOKS[chapter.played.mode.name], 0.0

    def update(self, seconds: float) -> None:
        self._clock += self._settings.idle_time(seconds)

    def draw(self, canvas: Canvas) -> None:
        widgets.fitted_paragraph(canvas, self._step.say or "", _WORDS, 24, palette.BRIGHT)
        if self._step.show:
            widgets.panel(canvas, _PICTURE)
            column = Column(_PICTURE.inset(14, 10))
            self._look.instruments[self._step.show](canvas, column, self._record, 19)
        else:
            self._look.poster(canvas, _PICTURE._replace(height=240), self._clock)


class PlaySlide(Slide):
    is_full_screen = True
    frame_rate = 60

    def __init__(
        self, stack: Stack, chapter: Chapter, step: Step, fight: AnySession, thinking: Thinking
    ) -> None:
        """Its turns are played through `thinking`, which the scene advances."""
        self._thinking = thinking
        self._stack, self._title, self._step, self._fight = stack, chapter.text.title, step, fight
        self._look, self.left = LOOKS[chapter.played.mode.name], step.turns
        self.view = self._look.view(fight.record, stack.settings)
        self.view.deal(step.cards)
        self.view.settle()

    @property
    def is_done(self) -> bool:
        return not self.left or self._fight.over

    def handle(self, intent: Intent) -> None:
        if not self.is_done and (action := self.view.action_for(intent)):
            self._thinking.start(self._playing(action))

    def repeats(self, intent: Intent) -> bool:
        return not self.is_done and intent in self.view.preview_steps

    def hover(self, intent: Intent | None) -> None:
        self.view.hover(intent)

    def update(self, seconds: float) -> None:
        self._stack.sounds |= self.view.update(seconds * self._stack.settings.speed)
        is_waiting = not (self.is_done or self.view.busy or self._thinking.is_busy)
        if is_waiting and (action := self.view.forced_action):
            self._thinking.start(self._playing(action))

    def _playing(self, action: str) -> Slices[None]:
        yield from self._fight.stepping(action)
        self.view.show_turn()
        self.left -= 1

    def draw(self, canvas: Canvas) -> None:
        self.view.draw_fight(canvas)
        self.view.draw_headline(canvas)
        if self.is_done and not self._fight.over:  # Its cards are no longer on offer.
            canvas.tint(ACTIONS, palette.BACKGROUND, 0.7)
            canvas.fill(PROMPT, palette.BACKGROUND)
        panel = Box(OVERLAY.x, STAGE.y + 4, OVERLAY.width, OVERLAY.bottom - 4)
        widgets.panel(canvas, panel, palette.GOLD)
        column = Column(panel.inset(10, 6))
        canvas.text(self._title, column.take(24), 14, palette.GOLD)
        words = column.rest._replace(height=160)
        column.take(
            widgets.fitted_paragraph(canvas, self._step.play or "", words, 18, palette.BRIGHT) + 8
        )
        state = f"{self.left} more turn{'s' if self.left > 1 else ''}"
        if self.is_done:
            widgets.plate(canvas, onward := column.take(30), lit=True)
            canvas.offer(onward, Command.CONFIRM)
            canvas.text("Done. Enter goes on.", onward.inset(8, 0), 17, palette.GOLD)
        else:
            canvas.text(state, column.take(30), 17, palette.GOLD)
        column.take(6)
        if self._step.show:
            self._look.instruments[self._step.show](canvas, column, self._fight.record, 15)
        draw_ways_out(canvas, UNDER_OVERLAY)


def draw_ways_out(canvas: Canvas, row: Box) -> None:
    for (name, intent), box in zip(_WAYS_OUT.items(), row.grid(3, gap=4), strict=True):
        widgets.button(canvas, box, name, intent)
