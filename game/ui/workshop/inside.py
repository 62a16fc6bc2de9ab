"""The third page: a paused fight, in which the agent is asked "what if?"."""

from abc import abstractmethod

from game.core.jobs.worker import Worker
from game.ui.controls.menu_list import Row
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.scenes.scene import Stack
from game.ui.workshop.controls import slider
from game.ui.workshop.page import MIDDLE, Page
from game.ui.workshop.sample_fight import SampleFight
from game.workshop.inspection import USUAL_TURN
from game.workshop.state import WorkshopState


class InsidePage(Page):
    title = "Look inside"

    def __init__(self, stack: Stack, state: WorkshopState, worker: Worker) -> None:
        super().__init__(stack, state, worker)
        self._paused: SampleFight | None = None  # The one that is shown.
        self._next: SampleFight | None = None  # It takes over when it has caught up.
        self._asked: object = None

    def resume(self) -> None:
        state = self._state
        if self._asked is None and not state.turn:  # On the first turn it knows nothing yet.
            state.turn = USUAL_TURN - 1
        if self._asked != (state.a, state.turn):
            self._asked = state.a, state.turn
            self._next = SampleFight(state.models, state.a, self._stack.settings, state.turn)
        super().resume()

    def update(self, seconds: float) -> None:
        if not (fight := self._next):
            return
        fight.catch_up()
        if fight.session.record.over:  # Then nothing is left to choose, so take the last turn.
            self._state.turn = len(fight.session.record.turns) - 1
        elif fight.is_behind:
            return
        else:
            self._paused, self._next = fight, None
            self._probe(fight)
        self.resume()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self._paused:
            self._draw_mind(canvas)
        else:
            canvas.text("Playing up to that turn…", MIDDLE, 14, palette.MUTED, CENTRE)

    def _turn_row(self) -> Row:
        state = self._state
        turns = range(max(state.turn + 1, min(state.a.written.turn_limit, 60)))
        return slider(
            "Turn",
            turns,
            state.turn,
            str(state.turn + 1),
            lambda turn: setattr(state, "turn", turn),
            "The turn at which the first page's fight is paused. Changing it undoes all that you "
            "have dragged here.",
            palette.GOLD,
        )

    @abstractmethod
    def _probe(self, fight: SampleFight) -> None:
        """Start asking about this fight."""

    @abstractmethod
    def _draw_mind(self, canvas: Canvas) -> None: ...
