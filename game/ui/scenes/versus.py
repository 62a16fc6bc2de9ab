"""Two agents side by side, with the same bot and seed, over a tally of many more fights."""

from collections.abc import Sequence
from contextlib import closing

from game.core.compare.measures import SCORE, WINS
from game.core.compare.model_cache import ModelCache
from game.core.compare.tally import VERSUS_FIGHTS, Tally
from game.core.jobs.job import Slices
from game.core.jobs.worker import Worker
from game.core.session import AnySession
from game.ui.controls import widgets
from game.ui.controls.playback import Playback
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.drawing.geometry import CORNER, Box, Column
from game.ui.fight.thinking import Thinking
from game.ui.input.intents import Command, Intent
from game.ui.looks import LOOKS
from game.ui.scenes.fight import LAST_LOOK
from game.ui.scenes.help import HelpScene
from game.ui.scenes.pause import PauseScene
from game.ui.scenes.scene import Scene, Stack

_PANES = Box(8, 32, 944, 488).grid(2, gap=24)
_TALLY_REFRESH = 0.25  # Seconds.


class VersusScene(Scene):
    def __init__(self, stack: Stack, sessions: Sequence[AnySession]) -> None:
        self.sessions, self.playback = sessions, Playback()
        self._stack, self._setup = stack, sessions[0].game.setup
        self._look = LOOKS[sessions[0].record.mode].against(sessions[0].record.agent)
        self._begin()
        self._thinking = Thinking()
        self._worker = Worker(spawns=not self._setup.own_agents)  # A user's file is run only once.
        games = [session.game for session in sessions]
        self.tally = Tally(ModelCache(), games, [WINS, SCORE], VERSUS_FIGHTS)

    @property
    def _over(self) -> bool:
        return all(session.record.over for session in self.sessions)

    def handle(self, intent: Intent) -> None:
        if intent is Command.BACK:
            self._stack.push(PauseScene(self._stack, self._look, self._views[0].glossary()))
        elif intent is Command.HELP:
            self._stack.push(HelpScene(self._stack, self._look, self._views[0].glossary()))
        elif intent is Command.NEXT and self._over and not self._thinking.is_busy:
            self._thinking.start(self._beginning())
        elif self.playback.handle(intent):
            self._thinking.start(self._stepping())

    def lose_focus(self) -> None:
        self.handle(Command.BACK)

    def close(self) -> None:
        self._worker.close()
        self._thinking.finish()
        for session in self.sessions:
            session.close()

    def skip_to(self, turn: int) -> None:
        """Let the bots play on unseen, store nothing, and wait for the tally."""
        self._thinking.finish()
        for session, view in zip(self.sessions, self._views, strict=True):
            session.skip_to(turn)
            view.show_turn()
            view.settle()
        with closing(self._worker):
            while not (self.tally.is_done or self.tally.failure):
                self.tally.advance(self._worker, seconds=0.1)

    def update(self, seconds: float) -> None:
        self.tally.advance(self._worker)
        for view in self._views:
            self._stack.sounds |= view.update(
                seconds * self.playback.speed * self._stack.settings.speed
            )
        self._thinking.advance()
        if self._thinking.is_busy or any(view.busy for view in self._views):
            return
        self._since_end += seconds if self._over else 0
        if self._since_end >= LAST_LOOK and self.sessions[0].record.round < self._setup.rounds:
            self._thinking.start(self._beginning())
        elif self.playback.is_due(seconds):
            self._thinking.start(self._stepping())

    def picture_lasts(self) -> float:
        if self._thinking.is_busy:
            return 0
        lasts = min(view.picture_lasts(self.playback.paused) for view in self._views)
        return lasts if self.tally.is_done else min(lasts, _TALLY_REFRESH)

    def draw(self, canvas: Canvas) -> None:
        rest = self.playback.draw(canvas, Box(8, 2, 682, 28))
        record = self.sessions[0].record
        if self._over:
            widgets.button(canvas, rest.inset(100, 0), "Next round", Command.NEXT)
        else:
            same = f"Both with the bot {record.bot}, round {record.round}"
            canvas.text(same, rest.inset(6, 0), 13, palette.TEXT, CENTRE)
        help_, menu = CORNER.grid(2, gap=4)
        widgets.button(canvas, help_, "Help", Command.HELP)
        widgets.button(canvas, menu, "Menu", Command.BACK)
        for side, pane in enumerate(_PANES):
            column = Column(pane)
            self._draw_fight(canvas, column, side)
            _draw_total(canvas, column.rest, self.tally, side)
        why = "One pair of fights can mislead, so the tally plays many more, with the same seeds."
        widgets.key_hints(canvas, [("Side by side", self.tally.failure or why)])

    def _draw_fight(self, canvas: Canvas, column: Column, side: int) -> None:
        view, head = self._views[side], column.take(24)
        record = view.record
        rest = canvas.text(record.agent, head._replace(width=200), 16, palette.AGENT)
        canvas.text(self.sessions[side].agent.label, rest._replace(width=140), 12, palette.MUTED)
        outcome = f"{'won' if record.won else 'did not win'}, {record.score:+.0f}"
        state = outcome if record.over else f"turn {len(record.turns) + 1}"
        canvas.text(state, head, 14, palette.GOLD if record.over else palette.TEXT, RIGHT)
        view.draw_pane(canvas, column.take(366))
        canvas.text(view.gist(), column.take(24), 13, palette.BRIGHT, CENTRE)

    def _begin(self) -> None:
        self._views = [
            self._look.view(session.record, self._stack.settings) for session in self.sessions
        ]
        self._since_end = 0.0

    def _beginning(self) -> Slices[None]:
        for session in self.sessions:
            yield from session.beginning()
        self._begin()

    def _stepping(self) -> Slices[None]:
        for session, view in zip(self.sessions, self._views, strict=True):
            if not session.record.over:
                yield from session.stepping()
                view.show_turn()
            if session.record.over:
                session.store()


def _draw_total(canvas: Canvas, box: Box, tally: Tally, side: int) -> None:
    widgets.panel(canvas, box)
    column = Column(box.inset(8, 4))
    counting = "" if tally.is_done else f" so far, of {tally.fights}"
    canvas.text(f"Over {tally.played} fights{counting}", column.take(16), 11, palette.MUTED, CENTRE)
    if tally.played:
        facts = {
            "won": f"{tally.means(WINS)[side]:.0f}%",
            "mean score": f"{tally.means(SCORE)[side]:+.0f}",
            "had the higher score": f"{tally.times_higher(SCORE)[side] / tally.played:.0%}",
        }
        widgets.facts(canvas, column.rest, facts)
