"""The boss fight as a `FightView`."""

from functools import partial

from game.boss.records.turns import BossRecord, Frame, Stage
from game.storage.settings import Settings
from game.ui import keys, palette, widgets
from game.ui.action_bar import Card, draw_action_bar
from game.ui.boss import voice
from game.ui.boss.animation import Animation
from game.ui.boss.board import Board
from game.ui.boss.cast import ALLY, BOSS, PLAYER, briefly, style_colour
from game.ui.boss.glossary import glossary
from game.ui.boss.overlay import draw_overlay
from game.ui.boss.prompt import draw_prompt
from game.ui.boss.roster import CARD_HEIGHT, draw_card, draw_log, draw_roster
from game.ui.boss.verdict import sum_up
from game.ui.canvas import Canvas
from game.ui.geometry import ACTIONS, FIELD, Box, Column
from game.ui.intents import Command, Intent, Slot
from game.ui.view import FightView, Remark, Term, Verdict
from game.ui.widgets import Hint

_WALKS: dict[Intent, str] = {
    Command.UP: "north",
    Command.LEFT: "west",
    Command.DOWN: "south",
    Command.RIGHT: "east",
}


class BossView(FightView[Animation]):
    def __init__(self, record: BossRecord, settings: Settings) -> None:
        self._stage: Stage = record.stage
        bar: dict[Intent, str] = {
            Slot(index): card.name for index, card in enumerate(self._stage.abilities)
        }
        super().__init__(record, settings, bar | {Command.WAIT: "wait"}, _WALKS)

    def hints(self) -> list[Hint]:
        return [(f"{keys.label(*_WALKS)} / arrows / click the floor", "walk"), *super().hints()]

    def draw_fight(self, canvas: Canvas) -> None:
        record, stage = self.record, self._stage
        self.draw_arena(canvas, FIELD)
        draw_log(canvas, draw_roster(canvas, record, self._timeline), record)
        if lines := self._prompt_lines(canvas):
            draw_prompt(canvas, lines, briefly(stage), record.frame, self.previewed)
        bar = partial(draw_action_bar, canvas, self._cards(record.frame))
        self._keep_actions(canvas, ACTIONS, bar)

    def draw_pane(self, canvas: Canvas, box: Box) -> None:
        column = Column(box)
        cards = column.take(CARD_HEIGHT).grid(BOSS + 1, gap=4)
        for unit, card in enumerate(cards):
            draw_card(
                canvas, card, self._stage, self.record.frame, unit, self._timeline.health(unit)
            )
        column.take(4)
        self.draw_arena(canvas, column.rest)

    def draw_arena(self, canvas: Canvas, box: Box) -> None:
        record, action = self.record, self.previewed
        board = Board(canvas, box, self._stage, record.frame, self._timeline, self._clock)
        board.draw(record.frame.options[action] if action else None, record.over and not self.busy)
        if not (record.watched or record.over):
            board.offer_steps()
        if self.speech and record.frame.units[ALLY].health:
            widgets.speech(canvas, "robot", self.speech, (box.centre[0], box.y + 37), box)

    def draw_overlay(self, canvas: Canvas, full: bool) -> None:
        draw_overlay(canvas, self.record, self.remarks, full)

    def glossary(self) -> list[Term]:
        return glossary(self._stage)

    def gist(self) -> str:
        return voice.gist(self.record)

    def verdict(self) -> Verdict:
        return sum_up(self.record, self.remarks)

    def _animate(self) -> Animation:
        frames, turns = self.record.frames, self.record.turns
        if not turns:
            return Animation(self._stage, frames[-1])
        return Animation(self._stage, frames[-2], turns[-1].events)

    def _remarks(self) -> list[Remark]:
        return voice.remarks(self.record)

    def _opening(self) -> str:
        return voice.opening(self.record)

    def _headline(self, turn: int) -> tuple[str, str, bool]:
        stage = self._stage
        clock, furious = f"Turn {turn} of {stage.turn_limit}", turn >= stage.fury_from
        if stage.fury_from <= stage.turn_limit:
            clock += ", fury!" if furious else f", fury from {stage.fury_from}"
        return f"Phase: {self.record.frame.phase}", clock, furious

    def _cards(self, frame: Frame) -> list[Card]:
        cooldowns, options = frame.units[PLAYER].cooldowns, frame.options
        stripes = {
            c.name: style_colour(self._stage, c.style) for c in self._stage.abilities if c.style
        }
        return [
            Card(
                name,
                intent,
                usable=not options[name].refusal,
                number=str(cooldowns.get(name, "")),
                glow=palette.NAMED["violet-dark"] if options[name].combo else None,
                stripe=stripes.get(name),
            )
            for intent, name in self._bar.items()
        ]
