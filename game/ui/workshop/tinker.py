"""The first page: sliders beside a fight that plays on."""

from ai.intervals import wilson
from game.core.compare.measures import SCORE, WINS
from game.core.jobs.worker import Worker
from game.ui.controls import widgets
from game.ui.controls.playback import Playback
from game.ui.drawing import palette
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import Box, Column
from game.ui.input.intents import Command, Intent
from game.ui.scenes.scene import Stack
from game.ui.workshop.controls import Group
from game.ui.workshop.page import MIDDLE, SIDEBAR, Page
from game.ui.workshop.rows import agent_rows, bot_group
from game.ui.workshop.sample_fight import SampleFight
from game.workshop.state import A, WorkshopState

_PLAYBACK = (Command.WAIT, Command.CONFIRM, Command.FASTER, Command.SLOWER)
_LAST_LOOK = 2.5  # Seconds, before a finished fight starts again.


class TinkerPage(Page):
    title = "Tinker"
    hints = (("Every change", "plays the same fight again, up to the same turn"),)

    def __init__(self, stack: Stack, state: WorkshopState, worker: Worker) -> None:
        super().__init__(stack, state, worker)
        self.playback, self._since_end = Playback(), 0.0
        self._is_full = stack.settings.overlay == "full"
        self.fight = self._new_fight()
        self._next: SampleFight | None = None  # It takes over when it has caught up.
        self.tally = state.tally(state.a)

    def resume(self) -> None:
        super().resume()
        state = self._state
        if self.tally.games[A] != state.a:
            self.tally = state.tally(state.a)
        latest = self._next or self.fight
        if latest.game != state.a or (latest is self.fight and self._played != state.turn):
            self._next = self._new_fight()

    def handle(self, intent: Intent) -> None:
        if intent is Command.OVERLAY:
            self._is_full = not self._is_full
        elif intent not in _PLAYBACK:
            super().handle(intent)
        elif self.playback.handle(intent) and not self._next:
            self.fight.step()
            self._state.turn = self._played

    def update(self, seconds: float) -> None:
        self.tally.advance(self._worker)
        if self._next:
            self._next.catch_up()
            if self._next.is_behind:
                return
            self.fight, self._next, self._since_end = self._next, None, 0.0
        self.fight.update(seconds, self.playback)
        self._state.turn = self._played
        self._since_end += seconds if self.fight.session.over and not self.playback.paused else 0
        if self._since_end > _LAST_LOOK:
            self._state.turn = 0
            self._next = self._new_fight()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        column, view = Column(MIDDLE), self.fight.view
        title = f"{view.record.stage.title}, seed {self.fight.game.setup.seed}"
        self.fight.draw(canvas, column.take(336), title)
        rest = self.playback.draw(canvas, column.take(30))
        label = "AI: full" if self._is_full else "AI: simple"
        widgets.button(canvas, rest._replace(x=rest.x + 8, width=104), label, Command.OVERLAY)
        self._draw_tally(canvas, column.rest)
        view.draw_cached_overlay(canvas, self._is_full)

    @property
    def _played(self) -> int:
        return len(self.fight.session.record.turns)

    def _new_fight(self) -> SampleFight:
        state = self._state
        return SampleFight(state.models, state.a, self._stack.settings, state.turn)

    def _groups(self) -> list[Group]:
        state = self._state
        title = f"The {state.a.mode.agent_role}"
        agent = Group(title, palette.AGENT, agent_rows(state, A, self.change), SIDEBAR)
        return [agent, bot_group(state, self.change, SIDEBAR)]

    def _draw_tally(self, canvas: Canvas, box: Box) -> None:
        tally, facts = self.tally, dict.fromkeys(("fights like this", "won", "mean score"), "…")
        if tally.played:
            rate, score = tally.means(WINS)[A] / 100, tally.means(SCORE)[A]
            low, high = wilson(rate, tally.played)
            facts = {
                "fights like this": f"{tally.played:,}",
                f"won ({low:.0%} to {high:.0%})": f"{rate:.0%}",
                "mean score": f"{score:+.0f}",
            }
        widgets.panel(canvas, box)
        if tally.failure:
            canvas.paragraph(tally.failure, box.inset(8, 8), 13, palette.GOLD)
            return
        widgets.facts(canvas, box.inset(5, 5), facts)
        canvas.explain(
            box,
            f"The same set-up on other seeds, for the {self._state.a.mode.agent_role}'s side. The "
            "brackets hold the 95% interval. To compare two set-ups, use the next page.",
        )
