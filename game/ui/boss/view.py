"""The boss fight as a `FightView`."""

from typing import TYPE_CHECKING

from game.boss.turns import Frame, Stage
from game.ui import keys, palette
from game.ui.action_bar import Card, draw_action_bar
from game.ui.boss.board import Board
from game.ui.boss.cast import PLAYER
from game.ui.boss.overlay import draw_overlay
from game.ui.boss.performance import Performance
from game.ui.boss.prompt import draw_prompt
from game.ui.boss.roster import draw_roster
from game.ui.boss.verdict import sum_up
from game.ui.canvas import CENTRE, RIGHT, Canvas
from game.ui.geometry import HEADLINE, PROMPT
from game.ui.intents import Command, Intent, Slot
from game.ui.look import Verdict
from game.ui.widgets import Hint

if TYPE_CHECKING:
    from game.ui.playthrough import Playthrough

_WALKS: dict[Intent, str] = {
    Command.UP: "north",
    Command.LEFT: "west",
    Command.DOWN: "south",
    Command.RIGHT: "east",
}
_ALARM = 0.6  # Seconds for which a refusal flashes.


class BossView:
    def __init__(self, play: "Playthrough") -> None:
        self._play = play
        self._stage: Stage = play.stage
        self._bar: dict[Intent, str] = {
            Slot(index): card.name for index, card in enumerate(self._stage.abilities)
        }
        self._bar[Command.WAIT] = "wait"
        self._actions = self._bar | _WALKS
        self._show = Performance(play.frame)
        self._clock = self._alarm = 0.0
        self._selected: str | None = None  # By the mouse or by Tab; it outlasts the turn.
        self._refused: str | None = None

    @property
    def busy(self) -> bool:
        return self._show.busy

    @property
    def previewed(self) -> str | None:
        return None if self._play.over else self._refused or self._selected

    def action_for(self, intent: Intent) -> str | None:
        self._refused = None
        if intent in (Command.NEXT, Command.PREVIOUS):
            self._select(1 if intent is Command.NEXT else -1)
            return None
        action = self._selected if intent is Command.CONFIRM else self._actions.get(intent)
        if action != self._selected:
            self._selected = None
        if action and self._play.frame.options[action].refusal:
            self._refused, self._alarm = action, _ALARM
            return None
        return action

    def hover(self, intent: Intent | None) -> None:
        self._selected = self._actions.get(intent) if intent else None
        self._refused = None

    def show_turn(self) -> None:
        self._show = Performance(self._play.frames[-2], self._play.turns[-1].events)
        self._alarm = 0

    def update(self, seconds: float) -> None:
        self._clock += seconds
        self._show.time += seconds
        self._alarm -= seconds

    def draw(self, canvas: Canvas) -> None:
        play, stage, action = self._play, self._stage, self.previewed
        frame: Frame = play.frame
        ended = play.over and not self.busy
        self._headline(canvas, frame)
        board = Board(canvas, stage, frame, self._show, self._clock)
        board.draw(frame.options[action] if action else None, ended)
        draw_roster(canvas, stage, frame, self._show, play.turns)
        draw_overlay(canvas, stage, play.agent, play.frames, play.over)
        if play.watched:
            action = play.turns[-1].player_action if play.turns else None
        elif play.over:
            canvas.text("The fight is over.", PROMPT, 14, palette.GOLD, CENTRE)
        else:
            board.offer_steps()
            draw_prompt(canvas, stage, frame, action, self._alarm > 0)
        draw_action_bar(canvas, self._cards(frame), action, live=not play.watched)

    def hints(self) -> list[Hint]:
        return [
            (f"{keys.label(*_WALKS)} / arrows / click the floor", "walk"),
            ("Its key / click", "use an ability"),
            (f"{keys.label(Command.PREVIOUS, Command.NEXT)} / Tab / point", "preview"),
            (keys.label(Command.CONFIRM), "use the one previewed"),
            (keys.label(Command.WAIT), "wait"),
        ]

    def verdict(self) -> Verdict:
        return sum_up(self._stage, self._play.frames, self._play.turns, *self._play.result)

    def _select(self, step: int) -> None:
        names = list(self._bar.values())
        if self._selected in names:
            self._selected = names[(names.index(self._selected) + step) % len(names)]
        else:
            self._selected = names[0 if step > 0 else -1]

    def _cards(self, frame: Frame) -> list[Card]:
        cooldowns, options = frame.units[PLAYER].cooldowns, frame.options
        return [
            Card(
                name,
                intent,
                usable=not options[name].refusal,
                cooldown=cooldowns.get(name, 0),
                combo=bool(options[name].combo),
            )
            for intent, name in self._bar.items()
        ]

    def _headline(self, canvas: Canvas, frame: Frame) -> None:
        stage, play = self._stage, self._play
        title, phase, clock = HEADLINE.grid(3, gap=6)
        rematch = f", round {play.round}" if play.round > 1 else ""
        canvas.text(stage.title + rematch, title, 15, palette.BRIGHT)
        canvas.text(f"Phase: {frame.phase}", phase, 13, palette.WARM, CENTRE)
        turn = len(play.turns) if play.over else frame.turn
        words, furious = f"Turn {turn} of {stage.turn_limit}", turn >= stage.fury_from
        if stage.fury_from <= stage.turn_limit:
            words += ", fury!" if furious else f", fury from {stage.fury_from}"
        canvas.text(words, clock, 13, palette.DANGER if furious else palette.TEXT, RIGHT)
