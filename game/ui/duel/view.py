"""The duel as a `FightView`."""

from functools import partial

from game.duel.records.turns import DuelRecord, Stage
from game.storage.settings import Settings
from game.ui import widgets
from game.ui.canvas import Canvas
from game.ui.duel import voice
from game.ui.duel.aftermath import draw_guess, draw_log
from game.ui.duel.animation import Animation
from game.ui.duel.cards import draw_cards, draw_prompt
from game.ui.duel.cast import RIVAL, SHEETS, briefly
from game.ui.duel.court import Court
from game.ui.duel.layout import CARDS, COURT, GUESS, PROMPT
from game.ui.duel.overlay import draw_overlay
from game.ui.duel.verdict import sum_up
from game.ui.geometry import Box, Column
from game.ui.intents import Command, Intent, Slot
from game.ui.view import FightView, Remark, Verdict

_ARROWS: dict[Intent, int] = {Command.LEFT: -1, Command.RIGHT: 1}


class DuelView(FightView[Animation]):
    prompt = PROMPT
    preview_steps = dict(FightView.preview_steps) | _ARROWS

    def __init__(self, record: DuelRecord, settings: Settings) -> None:
        self._stage: Stage = record.stage
        cards = enumerate(self._stage.actions)
        super().__init__(record, settings, {Slot(n): card.name for n, card in cards}, {})

    def draw_fight(self, canvas: Canvas) -> None:
        record, stage = self.record, briefly(self._stage)
        self.draw_arena(canvas, COURT)
        draw_guess(canvas, GUESS, stage, record.turns[-1] if record.turns else None)
        draw_log(canvas, stage, record.turns)
        if lines := self._prompt_lines(canvas):
            draw_prompt(canvas, lines, stage, record.frame, self.previewed)
        self._keep_actions(canvas, CARDS, partial(draw_cards, canvas, stage, record.frame))

    def draw_pane(self, canvas: Canvas, box: Box) -> None:
        column, turns = Column(box), self.record.turns
        self.draw_arena(canvas, column.take(box.height - GUESS.height - 4))
        column.take(4)
        draw_guess(canvas, column.rest, briefly(self._stage), turns[-1] if turns else None)

    def draw_arena(self, canvas: Canvas, box: Box) -> None:
        court = Court(canvas, box, self._timeline.shake)
        court.draw(self._timeline, self._clock)
        court.draw_vitals(self._stage, self.record.frame, self._timeline)
        if self.speech:
            widgets.speech(canvas, SHEETS[RIVAL], self.speech, (box.right, box.y + 74), box)

    def draw_overlay(self, canvas: Canvas, full: bool) -> None:
        draw_overlay(canvas, self.record, self.remarks, full)

    def gist(self) -> str:
        return voice.gist(self._stage, self.record.frame.reading)

    def verdict(self) -> Verdict:
        return sum_up(self.record)

    def _animate(self) -> Animation:
        frames, turns = self.record.frames, self.record.turns
        if not turns:
            return Animation(self._stage, frames[-1])
        return Animation(self._stage, frames[-2], turns[-1])

    def _remarks(self) -> list[Remark]:
        return voice.remarks(self._stage, self.record.frames[0], self.record.turns)

    def _opening(self) -> str:
        return voice.opening(self.record)

    def _headline(self, turn: int) -> tuple[str, str, bool]:
        stage, tired = self._stage, turn >= self._stage.fatigue_from
        fatigue = (
            f"both lose {stage.fatigue} a turn" if tired else f"fatigue from {stage.fatigue_from}"
        )
        distance = stage.distances[self.record.frame.distance]
        return f"Range: {distance}", f"Turn {turn}, {fatigue}", tired
