"""The step in which the visitor bets, and then sees the fights played."""

from functools import cached_property

from game.core.compare.model_cache import ModelCache
from game.core.compare.tally import Tally
from game.core.jobs.worker import Worker
from game.tour.bets import Bet
from game.tour.chapters import Step
from game.ui.controls import widgets
from game.ui.controls.playback import Playback
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.geometry import Box, Column
from game.ui.input import keys
from game.ui.input.intents import Command, Intent, Slot
from game.ui.scenes.scene import Stack
from game.ui.tour.slides import BODY, Slide
from game.ui.workshop.results import draw_interval, draw_means, draw_progress
from game.ui.workshop.sample_fight import SampleFight

_SHORTEST = 5  # Seconds for the fights, so that the figures can be seen to settle.
_FIGHTS, _FIGURES = Box(40, 80, 400, 404), Box(460, 80, 460, 404)
_SURPRISE = "This is not what the chapter's author expected. Can you find out why in the workshop?"
_COMPILING = "Fights are slow until their rules are compiled, which can take two minutes at first."
_INTERPRETED = "Fights are slow in a browser, which cannot compile their rules."
_SKIP = "Skip on if you like: this bet will go on from here when you come back."
_MOVES: dict[Intent, int] = {Command.UP: -1, Command.DOWN: 1, Command.NEXT: 1, Command.PREVIOUS: -1}


class BetSlide(Slide):
    def __init__(
        self,
        step: Step,
        bet: Bet,
        tally: Tally,
        models: ModelCache,
        worker: Worker,
        stack: Stack,
    ) -> None:
        """The tally may be under way. None of it is shown until the bet is placed."""
        self._step, self._bet, self._worker = step, bet, worker
        self._models, self._settings = models, stack.settings
        self._why_slow = _INTERPRETED if stack.platform.why_no_compiler else _COMPILING
        self.tally, self._focus, self._elapsed = tally, 0, 0.0
        self.chosen: int | None = None
        tally.advance(worker, 0)

    @cached_property
    def _fights(self) -> list[tuple[SampleFight, Playback]]:
        """In half the room, a duel's account of the turn would hide its fighters."""
        games = self._bet.games
        shown = games[:1] if games[0].mode.name == "duel" else games
        return [(SampleFight(self._models, g, self._settings), Playback(speed=4)) for g in shown]

    @property
    def is_done(self) -> bool:
        return self.tally.is_done

    @property
    def is_won(self) -> bool:
        return self.is_done and self._bet.outcome(self.tally) == self.chosen

    def handle(self, intent: Intent) -> None:
        answers = len(self._bet.answers)
        if self.chosen is not None:
            return
        if isinstance(intent, Slot) and intent.index < answers:
            self.chosen = intent.index
        elif intent is Command.CONFIRM:
            self.chosen = self._focus
        elif intent in _MOVES:
            self._focus = (self._focus + _MOVES[intent]) % answers

    def hover(self, intent: Intent | None) -> None:
        if isinstance(intent, Slot) and intent.index < len(self._bet.answers):
            self._focus = intent.index

    def update(self, seconds: float) -> None:
        if self.chosen is not None:
            for fight, playback in self._fights:
                fight.update(seconds, playback)
            self._elapsed += seconds
        self.tally.advance(self._worker, self._elapsed / _SHORTEST)

    def draw(self, canvas: Canvas) -> None:
        if self.chosen is None:
            self._draw_question(canvas)
            return
        panes = _FIGHTS.grid(1, len(self._fights), gap=6)
        for (fight, _), label, box in zip(self._fights, self._bet.labels, panes, strict=False):
            fight.view.hush()
            fight.draw(canvas, box, label, 15)
        self._draw_figures(canvas, Column(_FIGURES), self._bet.answers[self.chosen])

    def _draw_question(self, canvas: Canvas) -> None:
        column = Column(BODY.inset(60, 8))
        canvas.text("Place your bet", column.take(30), 18, palette.AGENT)
        widgets.fitted_paragraph(canvas, self._step.bet or "", column.take(130), 26, palette.BRIGHT)
        for number, answer in enumerate(self._bet.answers):
            box = column.take(54).inset(100, 4)
            canvas.offer(box, Slot(number))
            widgets.plate(canvas, box, number == self._focus)
            canvas.text(keys.label(Slot(number)), box.inset(14, 0), 22, palette.GOLD)
            canvas.text(answer, box.inset(40, 0), 22, palette.BRIGHT, CENTRE)

    def _draw_figures(self, canvas: Canvas, column: Column, chosen: str) -> None:
        tally, bet = self.tally, self._bet
        canvas.text(bet.measure.label, column.take(30), 20, palette.BRIGHT)
        draw_means(canvas, column.take(30 * len(bet.labels)), tally, bet.measure, bet.labels, 16)
        column.take(6)
        draw_progress(canvas, column.take(22), tally, 14)
        column.take(6)
        if bet.labels[1:] and tally.played:
            draw_interval(canvas, column.take(24), tally, bet.measure, ("first", "second"))
            difference = tally.difference(bet.measure)
            luck = "it could be luck" if difference.higher is None else "it is more than luck"
            gap = f"{abs(difference.mean):.1f}, give or take {difference.half_width:.1f}"
            canvas.text(f"The gap is {gap}, so {luck}.", column.take(26), 15)
        canvas.text(f"Your bet: {chosen}", column.take(34), 19, palette.TEXT)
        if not self.is_done:
            if self._elapsed > 2 * _SHORTEST and not tally.failure:
                words = f"{self._why_slow} {_SKIP}"
                canvas.paragraph(words, column.rest.inset(0, 4), 16, palette.MUTED)
            return
        outcome = bet.outcome(tally)
        verdict = "You were right!" if self.is_won else f"The answer: {bet.answers[outcome]}"
        canvas.text(verdict, column.take(34), 22, palette.GOOD if self.is_won else palette.GOLD)
        is_expected = not self._step.expect or outcome + 1 in self._step.expect
        why = self._step.why or "" if is_expected else _SURPRISE
        widgets.fitted_paragraph(canvas, why, column.rest.inset(0, 4), 20, palette.BRIGHT)
