"""Two agents side by side, with the same bot and seed, over a tally of many more fights."""

import threading
from collections.abc import Sequence
from typing import Any

from game.core.tally import FIGHTS, Total, VersusTally
from game.storage.errors import InputError
from game.ui.controls import widgets
from game.ui.controls.playback import Playback
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.drawing.geometry import CORNER, Box, Column
from game.ui.input.intents import Command, Intent
from game.ui.looks import ALL_LOOKS
from game.ui.playthrough import Playthrough
from game.ui.scenes.fight import LAST_LOOK
from game.ui.scenes.help import HelpScene
from game.ui.scenes.pause import PauseScene
from game.ui.scenes.scene import Scene, Stack

_PANES = Box(8, 32, 944, 488).grid(2, gap=24)
_TALLY_REFRESH = 0.25  # Seconds.


class VersusScene(Scene):
    def __init__(self, stack: Stack, plays: Sequence[Playthrough]) -> None:
        self.plays, self.playback = plays, Playback()
        self._stack, self._setup = stack, plays[0].setup
        self._look = ALL_LOOKS[plays[0].record.mode]
        self._begin()
        self.tally, first = VersusTally([play.session.agent for play in plays]), plays[0].session
        work = first.game, first.lineup, self._setup.seed, self._setup.rounds
        self._fault: InputError | None = None
        self._counter = threading.Thread(target=self._count, args=work, daemon=True)
        self._counter.start()

    @property
    def _over(self) -> bool:
        return all(play.record.over for play in self.plays)

    def handle(self, intent: Intent) -> None:
        if intent is Command.BACK:
            self._stack.push(PauseScene(self._stack, self._look, self._views[0].glossary()))
        elif intent is Command.HELP:
            self._stack.push(HelpScene(self._stack, self._look, self._views[0].glossary()))
        elif intent is Command.NEXT and self._over:
            self._rematch()
        elif self.playback.handle(intent):
            self._step()

    def lose_focus(self) -> None:
        self.handle(Command.BACK)

    def close(self) -> None:
        self.tally.stopped = True
        for play in self.plays:
            play.session.close()

    def skip_to(self, turn: int) -> None:
        """Let the bots play on unseen, store nothing, and wait for the tally."""
        for play, view in zip(self.plays, self._views, strict=True):
            play.skip_to(turn)
            view.show_turn()
            view.settle()
        self._counter.join()
        if self._fault:
            raise self._fault

    def update(self, seconds: float) -> None:
        if self._fault:
            raise self._fault
        for view in self._views:
            self._stack.sounds |= view.update(
                seconds * self.playback.speed * self._stack.settings.speed
            )
        if any(view.busy for view in self._views):
            return
        self._since_end += seconds if self._over else 0
        if self._since_end >= LAST_LOOK and self.plays[0].record.round < self._setup.rounds:
            self._rematch()
        elif self.playback.is_due(seconds):
            self._step()

    def picture_lasts(self) -> float:
        lasts = min(view.picture_lasts(self.playback.paused) for view in self._views)
        return min(lasts, _TALLY_REFRESH) if self._counter.is_alive() else lasts

    def draw(self, canvas: Canvas) -> None:
        rest = self.playback.draw(canvas, Box(8, 2, 682, 28))
        record = self.plays[0].record
        if self._over:
            widgets.button(canvas, rest.inset(100, 0), "Next round", Command.NEXT)
        else:
            same = f"Both with the bot {record.bot}, round {record.round}"
            canvas.text(same, rest.inset(6, 0), 13, palette.TEXT, CENTRE)
        help_, menu = CORNER.grid(2, gap=4)
        widgets.button(canvas, help_, "Help", Command.HELP)
        widgets.button(canvas, menu, "Menu", Command.BACK)
        for side, total in enumerate(self.tally.totals()):
            column = Column(_PANES[side])
            self._draw_fight(canvas, column, side)
            _draw_total(canvas, column.rest, total)
        why = "One pair of fights can mislead, so the tally plays many more, with the same seeds."
        widgets.hints(canvas, [("Side by side", why)])

    def _draw_fight(self, canvas: Canvas, column: Column, side: int) -> None:
        view, head = self._views[side], column.take(24)
        record = view.record
        rest = canvas.text(record.agent, head._replace(width=200), 16, palette.AGENT)
        canvas.text(
            self.plays[side].session.agent.label, rest._replace(width=140), 12, palette.MUTED
        )
        outcome = f"{'won' if record.won else 'did not win'}, {record.score:+.0f}"
        state = outcome if record.over else f"turn {len(record.turns) + 1}"
        canvas.text(state, head, 14, palette.GOLD if record.over else palette.TEXT, RIGHT)
        view.draw_pane(canvas, column.take(366))
        canvas.text(view.gist(), column.take(24), 13, palette.BRIGHT, CENTRE)

    def _count(self, *work: Any) -> None:
        try:
            self.tally.play(*work)
        except InputError as error:  # From an agent of the user's own. The main thread reports it.
            self._fault = error

    def _begin(self) -> None:
        self._views = [self._look.view(play.record, self._stack.settings) for play in self.plays]
        self._since_end = 0.0

    def _rematch(self) -> None:
        for play in self.plays:
            play.next_round()
        self._begin()

    def _step(self) -> None:
        for play, view in zip(self.plays, self._views, strict=True):
            if not play.record.over:
                play.session.step()
                view.show_turn()
            if play.record.over:
                play.session.keep()


def _draw_total(canvas: Canvas, box: Box, total: Total) -> None:
    widgets.panel(canvas, box)
    column = Column(box.inset(8, 4))
    counting = f" so far, of {FIGHTS}" if total.fights < FIGHTS else ""
    canvas.text(f"Over {total.fights} fights{counting}", column.take(16), 11, palette.MUTED, CENTRE)
    if total.fights:
        facts = {
            "won": f"{total.wins / total.fights:.0%}",
            "mean score": f"{total.mean_score:+.0f}",
            "had the higher score": f"{total.higher / total.fights:.0%}",
        }
        widgets.facts(canvas, column.rest, facts)
