"""A live fight of any mode, played or watched."""

from collections import deque

from game.core.jobs.job import Slices
from game.core.players.lineup import named_bots
from game.core.session import AnySession
from game.storage.yaml_text import normal_name
from game.ui.controls import widgets
from game.ui.controls.menu_list import Button
from game.ui.controls.widgets import KeyHint
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import Box
from game.ui.fight.teacher import Teacher
from game.ui.fight.thinking import Thinking
from game.ui.input.intents import Command, Intent
from game.ui.scenes.learning import learning_button
from game.ui.scenes.pause import PauseScene
from game.ui.scenes.result import ResultScene
from game.ui.scenes.scene import Stack
from game.ui.scenes.viewing import ViewingScene

LAST_LOOK = 1.2  # Seconds between the final blow and what follows it.


class FightScene(ViewingScene):
    last_look = LAST_LOOK

    def __init__(self, stack: Stack, session: AnySession) -> None:
        super().__init__(stack, session.record)
        self.session = session
        self._last_tried = ""  # The bot that `_change_style` came to last.
        self._since_end = 0.0
        self.thinking = Thinking()
        self.teacher: Teacher | None = None
        self._clock = 0.0
        self._waiting: deque[Intent] = deque()  # What was pressed while the agent thought.

    def teach(self, teacher: Teacher) -> None:
        self.teacher = teacher
        teacher.begin(self.view)

    def handle(self, intent: Intent) -> None:
        if self.thinking.is_busy:
            self._waiting.append(intent)
            return
        if intent is Command.SKIP and self.teacher:
            self._leave_lesson()
            return
        super().handle(intent)
        record = self.session.record
        if intent is Command.MENU or (intent is Command.BACK and not self.view.put_down()):
            self._pause()
        elif record.over or intent is Command.BACK:
            return
        elif intent is Command.TAKE_OVER and self.session.player:
            self.session.hand_over(None if record.watched else self.session.player)
        elif not record.watched:
            if action := self.view.action_for(intent):
                self._step(action)
        elif intent is Command.CHANGE_BOT:
            self._change_style()
        elif self.playback.handle(intent):
            self._step(None)

    def hover(self, intent: Intent | None) -> None:
        self.view.hover(intent)

    def lose_focus(self) -> None:
        self.thinking.finish()  # So that a run's turn is saved.
        self._pause()

    def close(self) -> None:
        self.thinking.finish()
        self.session.close()

    def picture_lasts(self) -> float:
        return 0 if self.thinking.is_busy else super().picture_lasts()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if (teacher := self.teacher) and not self.view.is_announcing:
            guide = teacher.guide(self.view)
            if self.view.busy or self.thinking.is_busy:
                guide = guide._replace(press=None)
            if self._stack.settings.overlay == "off":
                guide = guide._replace(look_at=None)
            is_done = self.session.record.over or not teacher.lesson
            teacher.draw(canvas, guide, self._clock, "Go on" if is_done else "Skip")

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._clock += self._stack.settings.idle_time(seconds)
        self.thinking.advance()
        while self._waiting and not self.thinking.is_busy:
            self.handle(self._waiting.popleft())
            if self._stack.top is not self:  # The rest were meant for the screen that has opened.
                self._waiting.clear()
                return
        record = self.session.record
        if self.view.busy or self.thinking.is_busy:
            return
        if not record.over:
            if record.watched and self.playback.is_due(seconds):
                self._step(None)
            elif not record.watched and (action := self.view.forced_action):
                self._step(action)
            return
        self._since_end += seconds
        if self._since_end < self.last_look:
            return
        if record.watched and record.round < self.session.game.setup.rounds:
            self._rematch()
        else:
            self.show_result()

    def skip_to(self, turn: int) -> None:
        """Let the bot play on unseen, and store nothing."""
        self.thinking.finish()
        self.session.skip_to(turn)
        self.view.show_turn()
        self.view.settle()

    def show_result(self) -> None:
        stack, verdict = self._stack, self.view.verdict()
        stack.sounds.add("victory" if verdict.happy else "defeat")
        stack.push(ResultScene(stack, self.session, verdict, self._rematch, self._offers()))

    def _offers(self) -> list[Button]:
        """Further choices for the result screen."""
        game = self.session.game
        # Where a scenario has a rival of its own, that one may have no use for a counter.
        is_of_use = game.agent.uses_counters or not game.mode.usual_agent(game.written)
        can_learn = game.mode.coach is not None and is_of_use
        return [learning_button(self._stack, self.session)] if can_learn else []

    def _step(self, action: str | None) -> None:
        """The turn is played before it is acted out, so no key press waits for an animation."""
        self.thinking.start(self._stepping(action))

    def _stepping(self, action: str | None) -> Slices[None]:
        yield from self.session.stepping(action)
        self.view.show_turn()
        if self.teacher:
            self.teacher.follow(self.view)
        if self.session.record.over:
            yield from self.session.storing()

    def _leave_lesson(self) -> None:
        self.teacher = None
        self.view.deal(())

    def _draw_headline(self, canvas: Canvas) -> None:
        if not self.teacher or self.teacher.guide(self.view).say:
            super()._draw_headline(canvas)

    def _change_style(self) -> None:
        """Seat the next of the named bots. One that does not load is passed by the next time."""
        game, seated = self.session.game, self.session.player
        names = list(named_bots(game.mode.name, source := game.setup.scenario))
        last = self._last_tried or normal_name(seated.name if seated else "")
        self._last_tried = names[(names.index(last) + 1) % len(names) if last in names else 0]
        with self.session.stores.host.storing("The bot stays as it was."):
            self.session.hand_over(game.mode.player(self._last_tried, game.scenario, source))

    def _draw_controls(self, canvas: Canvas, box: Box) -> None:
        change, take = box.grid(2, gap=4)
        name = self.session.player.name if self.session.player else ""
        widgets.button(canvas, change, f"Change bot ({name})", Command.CHANGE_BOT)
        widgets.button(canvas, take, "Take over", Command.TAKE_OVER)

    def _draw_key_hints(self, canvas: Canvas) -> None:
        if self.session.player and not self.session.record.watched:
            widgets.button(canvas, self._hint_row, "Back to the bot", Command.TAKE_OVER)
        else:
            super()._draw_key_hints(canvas)

    def _key_hints(self) -> list[KeyHint]:
        if self.session.record.watched:
            return [("Watching", "a bot plays for you")]
        return self.view.key_hints()

    def _pause(self) -> None:
        self._stack.push(PauseScene(self._stack, self._look, self.view.glossary()))

    def _rematch(self) -> None:
        self.thinking.start(self._beginning())

    def _beginning(self) -> Slices[None]:
        yield from self.session.beginning()
        self._last_tried = ""
        self.view = self._look.view(self.session.record, self._stack.settings)
        self._since_end = 0.0
        if self.teacher:
            self.teacher.begin(self.view)
