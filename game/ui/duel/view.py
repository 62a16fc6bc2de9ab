"""The duel as a `FightView`."""

from game.duel.records.turns import DuelRecord, Stage
from game.storage.settings import Settings
from game.ui.controls.action_bar import draw_action_bar
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import ACTIONS, STAGE, Box
from game.ui.duel import open_story, voice
from game.ui.duel.animation import Animation
from game.ui.duel.cards import cards, draw_prompt
from game.ui.duel.cast import with_short_names
from game.ui.duel.clash import HEIGHT, draw_clash
from game.ui.duel.court import Court
from game.ui.duel.diagram import draw_diagram
from game.ui.duel.open_overlay import draw_open_overlay
from game.ui.duel.overlay import story_of
from game.ui.duel.verdict import sum_up
from game.ui.fight.story import draw_story
from game.ui.fight.view import FightView, Verdict
from game.ui.input.intents import Command, Intent, Slot

_ARROWS: dict[Intent, int] = {Command.LEFT: -1, Command.RIGHT: 1}
_STRIP_WIDTH = 580


class DuelView(FightView[Animation]):
    headline_notes = ("", "Any fatigue drains you both. After the last turn, the healthier wins.")
    preview_steps = dict(FightView.preview_steps) | _ARROWS

    def __init__(self, record: DuelRecord, settings: Settings) -> None:
        self._stage: Stage = record.stage
        self._is_open = bool(record.frame.reading.patterns)
        self.voice = open_story if self._is_open else voice
        hand = enumerate(self._stage.actions)
        super().__init__(record, settings, {Slot(n): card.name for n, card in hand}, {})

    def draw_fight(self, canvas: Canvas) -> None:
        stage, frame = with_short_names(self._stage), self.record.frame
        self.draw_pane(canvas, STAGE)
        if lines := self._prompt_lines(canvas):
            draw_prompt(canvas, lines, stage, frame, self.previewed)

        def draw_cards(lit: str | None, live: bool) -> None:
            hand = cards(stage, frame, self._bar, self.previewed, has_notes=not live)
            draw_action_bar(canvas, hand, lit, live)

        self._draw_cached_actions(canvas, ACTIONS, draw_cards)

    def draw_pane(self, canvas: Canvas, box: Box) -> None:
        self.draw_arena(canvas, box)
        if turns := self.record.turns:
            strip = Box(box.x, box.bottom - HEIGHT - 8, box.width, HEIGHT)
            strip = strip.inset(max(4, (box.width - _STRIP_WIDTH) / 2), 0)
            is_settled = self._timeline.time >= self._timeline.impact
            draw_clash(canvas, strip, with_short_names(self._stage), turns[-1], is_settled)

    def draw_arena(self, canvas: Canvas, box: Box) -> None:
        court = Court(canvas, box, self._timeline.shake)
        court.draw(self._timeline, self._clock, self.weapon)
        # What she says would give the turn away before the moves have met.
        have_met = self._timeline.time >= self._timeline.impact or not self.busy
        speech = self.speech if have_met else ""
        court.draw_labels(with_short_names(self._stage), self.record.frame, self._timeline, speech)

    def draw_overlay(self, canvas: Canvas, full: bool) -> None:
        if full:
            draw_diagram(canvas, self.record)
        elif self._is_open:
            draw_open_overlay(canvas, self.record)
        else:
            draw_story(canvas, story_of(self.record))

    def verdict(self) -> Verdict:
        return sum_up(self.record)

    def _animate(self) -> Animation:
        frames, turns = self.record.frames, self.record.turns
        if not turns:
            return Animation(self._stage, frames[-1])
        return Animation(self._stage, frames[-2], turns[-1])

    def _conclusion(self, played: int) -> object:
        return self.record.frames[played].reading.profile

    def _headline(self, turn: int) -> tuple[str, str, bool]:
        stage, tired = self._stage, turn >= self._stage.fatigue_from
        if stage.turn_limit and not stage.fatigue:
            return "", f"Turn {turn} of {stage.turn_limit}", turn >= stage.turn_limit - 1
        fatigue = (
            f"both lose {stage.fatigue} a turn" if tired else f"fatigue from {stage.fatigue_from}"
        )
        return "", f"Turn {turn}, {fatigue}", tired
