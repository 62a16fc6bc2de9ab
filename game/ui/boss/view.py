"""The boss fight as a `FightView`."""

from functools import partial

from game.boss.records.narration import event_lines
from game.boss.records.previews import LiveFrame
from game.boss.records.turns import BossRecord, Stage
from game.storage.settings import Settings
from game.ui.ally.diagram import draw_diagram
from game.ui.ally.story import shown_frames, style_colour
from game.ui.boss import voice
from game.ui.boss.account import story_of
from game.ui.boss.animation import Animation
from game.ui.boss.board import Board
from game.ui.boss.cards import cards
from game.ui.boss.cast import ALLY, BOSS, with_short_names
from game.ui.boss.labels import Labels
from game.ui.boss.prompt import draw_prompt
from game.ui.boss.verdict import sum_up
from game.ui.controls.action_bar import draw_action_bar
from game.ui.controls.widgets import KeyHint
from game.ui.drawing import palette
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import ACTIONS, HEADLINE, OPEN_STAGE, STAGE, Box
from game.ui.drawing.lettering import short_name
from game.ui.fight.story import draw_story
from game.ui.fight.view import FightView, Term, Verdict, waiting_loses
from game.ui.input import keys
from game.ui.input.intents import Command, Intent, Slot

_WALKS: dict[Intent, str] = {
    Command.UP: "north",
    Command.LEFT: "west",
    Command.DOWN: "south",
    Command.RIGHT: "east",
}


class BossView(FightView[Animation]):
    voice = voice
    headline_notes = (
        "The boss's phase, the turns until its next big attack lands, and the turns until it "
        "hunts the other hero.",
        "You lose if the turns run out. Once the fury begins, the foes hit harder every turn.",
    )

    def __init__(self, record: BossRecord, settings: Settings) -> None:
        self._stage: Stage = record.stage
        bar: dict[Intent, str] = {
            Slot(index): card.name for index, card in enumerate(self._stage.abilities)
        }
        super().__init__(record, settings, bar | {Command.WAIT: "wait"}, _WALKS)

    def key_hints(self) -> list[KeyHint]:
        return [(f"{keys.label(*_WALKS)} / click", "walk"), *super().key_hints()]

    def draw_fight(self, canvas: Canvas) -> None:
        record = self.record
        self._draw_board(canvas, STAGE, OPEN_STAGE)
        if (line := self._prompt_lines(canvas)) and self._is_asking:
            canvas.text(waiting_loses(), line, 13, palette.WARM)
        elif line:
            draw_prompt(canvas, line, with_short_names(self._stage), record.frame, self.previewed)
        canvas.explain(HEADLINE._replace(width=140), self._log)
        self._draw_cached_actions(canvas, ACTIONS, partial(self._draw_cards, canvas))

    def draw_arena(self, canvas: Canvas, box: Box) -> None:
        self._draw_board(canvas, box, box.inset(4, 4))

    def draw_overlay(self, canvas: Canvas, full: bool) -> None:
        if full:
            ally = shown_frames(self.record)[-1].units[ALLY]
            draw_diagram(canvas, self.record, self._stage.units[ALLY].name, not ally.health)
        else:
            draw_story(canvas, story_of(self.record))

    def show_turn(self) -> None:
        super().show_turn()
        self._log = ""
        if turns := self.record.turns:
            self._log = f"Last turn. {'. '.join(event_lines(self._stage, turns[-1].events))}"

    def _draw_cards(self, canvas: Canvas, lit: str | None, live: bool) -> None:
        draw_action_bar(canvas, cards(self._stage, self.record.frame, self._bar), lit, live)

    def _draw_board(self, canvas: Canvas, box: Box, room: Box) -> None:
        record, action = self.record, self.previewed
        board = Board(canvas, box, record, self._timeline, self._clock)
        board.draw(action)
        if not (record.watched or record.over):
            board.offer_steps()
        with canvas.clipped(box):
            Labels(canvas, room, board).draw(action, self.speech)

    def glossary(self) -> list[Term]:
        stage, ice = self._stage, palette.NAMED["ice"]
        abilities = [
            Term(c.name, c.style or "", style_colour(stage, c.style), c.about, c.numbers)
            for c in stage.abilities
        ]
        return abilities + [Term(c.name, "status", ice, c.combo, c.numbers) for c in stage.statuses]

    def verdict(self) -> Verdict:
        return sum_up(self.record)

    def _loses_by_waiting(self) -> bool:
        frame = self.record.frame
        return isinstance(frame, LiveFrame) and frame.aftermath("wait").loses

    def _animate(self) -> Animation:
        frames, turns = self.record.frames, self.record.turns
        if not turns:
            return Animation(self._stage, frames[-1])
        return Animation(self._stage, frames[-2], turns[-1].events)

    def _conclusion(self, played: int) -> object:
        frame = self.record.frames[played]
        return voice.sure_of(self._stage, frame), voice.teamwork(self._stage, frame)

    def _headline(self, turn: int) -> tuple[str, str, bool]:
        stage = self._stage
        clock, furious = f"Turn {turn}/{stage.turn_limit}", turn >= stage.fury_from
        if stage.fury_from <= stage.turn_limit:
            clock += ", fury!" if furious else f", fury from {stage.fury_from}"
        frame = self.record.frame
        state = [frame.phase]
        if frame.clock and not self.record.over:
            lands = frame.clock.lands_in
            state.append(f"{frame.clock.attack} {'next' if lands == 1 else f'in {lands}'}")
            if frame.units[ALLY].health:
                prey = short_name(stage.units[frame.units[BOSS].target].name)
                state.append(f"hunts {prey} for {frame.clock.turns_on_prey}")
        return " · ".join(state), clock, furious
