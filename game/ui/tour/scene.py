"""The tour's chapters, one step at a time."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from game.core.compare.tally import Tally
from game.core.host import Host
from game.core.jobs.job import finished
from game.core.jobs.worker import Worker
from game.core.session import AnySession
from game.core.setup import Setup
from game.tour.bets import Bet
from game.tour.chapters import Chapter, read_tour
from game.tour.openings import Openings
from game.tour.stored_fights import stored_fights
from game.ui.controls import widgets
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.drawing.geometry import Box
from game.ui.fight.thinking import Thinking
from game.ui.input import keys
from game.ui.input.intents import Command, Intent, Seek, Slot
from game.ui.scenes.loading import NO_MODEL, LoadingScene
from game.ui.scenes.scene import Scene, Stack
from game.ui.tour.betting import BetSlide
from game.ui.tour.slides import PlaySlide, SaySlide, Slide, draw_ways_out
from game.ui.workshop.scene import open_workshop

# A presenter's remote sends the page keys, so those work on every slide.
_ALWAYS: dict[Intent, int] = {Command.PAGE_DOWN: 1, Command.SKIP: 1, Command.PAGE_UP: -1}
_WHEN_DONE: dict[Intent, int] = {Command.CONFIRM: 1, Command.RIGHT: 1, Command.LEFT: -1}


def open_tour(
    stack: Stack, chapters: Sequence[Chapter] | None = None, models: Path | None = None
) -> None:
    """With no chapters given, it is the tour that comes with the game."""

    def prepare(host: Host) -> Callable[[], Scene]:
        given, cache = chapters or read_tour(models=models), Openings()
        for game in (each for chapter in given for each in chapter.games):
            cache.loaded(game, host)
        finished(cache.preparing([given[0].played]))
        return partial(TourScene, stack, given, cache)

    stack.push(LoadingScene(stack, prepare, NO_MODEL))


class TourScene(Scene):
    slide: Slide
    _fight: AnySession

    def __init__(self, stack: Stack, chapters: Sequence[Chapter], models: Openings) -> None:
        self._stack, self.chapters, self._models, self._worker = stack, chapters, models, Worker()
        self._places = [
            (number, step)
            for number, chapter in enumerate(chapters)
            for step in range(len(chapter.text.steps))
        ]
        self.place = -1, 0  # The chapter and the step.
        self._bets_won: dict[tuple[int, int], bool] = {}
        self._tallies = {
            (number, step): self._tally(bet)
            for number, chapter in enumerate(chapters)
            for step, bet in chapter.bets.items()
        }
        self.thinking, self._preparing = Thinking(), Thinking()
        self._waiting: deque[Intent] = deque()  # What was pressed while the agent thought.
        self._go_to((0, 0))

    def handle(self, intent: Intent) -> None:
        if self.thinking.is_busy:
            self._waiting.append(intent)
            return
        slide = self.slide
        moves = _ALWAYS | _WHEN_DONE if slide.is_done else _ALWAYS
        is_number = isinstance(intent, Slot) and isinstance(slide, SaySlide)
        if intent is Command.BACK:
            if not (isinstance(slide, PlaySlide) and slide.view.put_down()):
                self._stack.pop()
        elif intent in moves:
            self._move(moves[intent])
        elif isinstance(intent, Slot | Seek) and (is_number or isinstance(intent, Seek)):
            if intent.index < len(self.chapters):
                self._go_to((intent.index, 0))
        else:
            slide.handle(intent)

    def repeats(self, intent: Intent) -> bool:
        return self.slide.repeats(intent)

    def hover(self, intent: Intent | None) -> None:
        self.slide.hover(intent)

    def update(self, seconds: float) -> None:
        self.slide.update(seconds)
        if isinstance(self.slide, BetSlide) and self.slide.is_done:
            self._bets_won.setdefault(self.place, self.slide.is_won)
        if self.thinking.is_busy:
            self.thinking.advance()
        else:
            self._work_ahead()
        while self._waiting and not self.thinking.is_busy:
            self.handle(self._waiting.popleft())

    def close(self) -> None:
        self._waiting.clear()
        self._worker.close()

    def draw(self, canvas: Canvas) -> None:
        self.slide.draw(canvas)
        if not self.slide.is_full_screen:
            self._draw_heading(canvas)
            self._draw_footer(canvas)

    def _tally(self, bet: Bet) -> Tally:
        tally = bet.tally(self._models)
        if self._stack.platform.why_no_compiler and (values := stored_fights(bet)) is not None:
            tally.take_stored(values)
        return tally

    def _work_ahead(self) -> None:
        """Begin the fights that are to come, and play their bets, while the visitor reads."""
        slide, ahead = self.slide, self.chapters[self.place[0] :]
        is_crowded = isinstance(slide, PlaySlide) and self._worker.is_inline
        if isinstance(slide, BetSlide) and not slide.is_done:
            if slide.chosen is not None:  # Its own fights need the frame's time.
                return
        elif not is_crowded:  # Without a process, bets would slow the visitor's own fight.
            later = (tally for place, tally in self._tallies.items() if place > self.place)
            if tally := next((t for t in later if not (t.is_done or t.failure)), None):
                tally.advance(self._worker)
        games = [each for chapter in (*ahead, *self.chapters) for each in chapter.games]
        self._preparing.start_or_continue(partial(self._models.preparing, games))

    def _move(self, steps: int) -> None:
        index = self._places.index(self.place) + steps
        if index < len(self._places):
            self._go_to(self._places[max(0, index)])
            return
        self._stack.pop()
        last = self.chapters[-1].played.setup
        open_workshop(self._stack, Setup(last.mode, scenario=last.scenario, models=last.models))

    def _go_to(self, place: tuple[int, int]) -> None:
        """A chapter has one fight, which goes on from step to step."""
        chapter, settings = self.chapters[place[0]], self._stack.settings
        step, is_onward = chapter.text.steps[place[1]], place > self.place
        if place[0] != self.place[0] or (step.play and (self._fight.over or not is_onward)):
            self._fight = self._models.fight(chapter.played)
        self.place = place
        if step.bet:
            bet, tally = chapter.bets[place[1]], self._tallies[place]
            self.slide = BetSlide(step, bet, tally, self._models, self._worker, self._stack)
        elif step.play:
            self.slide = PlaySlide(self._stack, chapter, step, self._fight, self.thinking)
        else:
            self.slide = SaySlide(chapter, step, self._fight, settings)
        self.frame_rate = self.slide.frame_rate

    def _draw_heading(self, canvas: Canvas) -> None:
        text, count = self.chapters[self.place[0]].text, len(self.chapters)
        canvas.text(text.title, Box(40, 12, 620, 38), 28, palette.GOLD)
        source = "  ·  ".join(filter(None, (text.paper, text.code)))
        canvas.text(source, Box(40, 50, 880, 20), 14, palette.MUTED)
        width = min(250, 36 * count)
        for number, box in enumerate(
            Box(920 - width, 18, width, 26).grid(count, gap=min(4, 30 / count))
        ):
            canvas.offer(box, Seek(number))
            widgets.plate(canvas, box, number == self.place[0])
            canvas.text(str(number + 1), box, 14, palette.BRIGHT, CENTRE)
            canvas.explain(box, self.chapters[number].text.title)

    def _draw_footer(self, canvas: Canvas) -> None:
        is_last = self.place == self._places[-1]
        onward = Box(690, 492, 230, 34)
        if self.slide.is_done:
            canvas.offer(onward, Command.CONFIRM)
            widgets.plate(canvas, onward, lit=True)
            words = "Enter: the workshop" if is_last else "Enter: go on"
            canvas.text(words, onward, 19, palette.GOLD, CENTRE)
        if bets := self._bets_won.values():
            score = f"Bets won: {sum(bets)} of {len(bets)}"
            canvas.text(score, Box(500, 492, 174, 34), 15, palette.TEXT, RIGHT)
        draw_ways_out(canvas, Box(40, 498, 254, 22))
        chapter = [("1 2 3…", "a chapter")] if isinstance(self.slide, SaySlide) else []
        full = keys.label(Command.FULL_SCREEN), "full screen"
        widgets.key_hints(canvas, [*chapter, full], Box(306, 500, 214, 18))
