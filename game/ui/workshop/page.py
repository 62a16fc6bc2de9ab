"""What the workshop's pages have in common."""

from abc import abstractmethod
from collections.abc import Sequence

from game.core.host import Host
from game.core.jobs.worker import Worker
from game.ui.controls import widgets
from game.ui.drawing import palette
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import OVERLAY, Box
from game.ui.input.intents import Intent
from game.ui.scenes.loading import NO_MODEL, LoadingScene
from game.ui.scenes.scene import Scene, Stack
from game.ui.workshop.controls import Controls, Group
from game.workshop.state import Pair, WorkshopState

SIDEBAR = Box(8, OVERLAY.y, 226, OVERLAY.height)
MIDDLE = Box(240, OVERLAY.y, 452, 430)
ABOUT = Box(240, 466, 452, 52)


class Page(Scene):
    """Its controls are made afresh after each input, so they always show the present state."""

    title = ""
    hints: Sequence[widgets.KeyHint] = ()

    def __init__(self, stack: Stack, state: WorkshopState, worker: Worker) -> None:
        self._stack, self._state, self._worker = stack, state, worker
        self.controls = Controls()

    def resume(self) -> None:
        """The page has been turned to, or something may have changed."""
        self.controls.show(self._groups())

    def handle(self, intent: Intent) -> None:
        self.controls.handle(intent)

    def repeats(self, intent: Intent) -> bool:
        return self.controls.repeats(intent)

    def hover(self, intent: Intent | None) -> None:
        self.controls.hover(intent)

    def drag(self, intent: Intent) -> None:
        self.controls.drag(intent)

    def draw(self, canvas: Canvas) -> None:
        self.controls.draw_groups(canvas)
        widgets.panel(canvas, ABOUT)
        canvas.paragraph(self.controls.about, ABOUT.inset(8, 3), 12, palette.TEXT)

    def change(self, pair: Pair) -> None:
        """If an agent needs a part of the model that is not at hand, that is fetched first."""
        state = self._state

        def fetch(host: Host) -> None:
            for game in pair:
                state.models.loaded(game, host)
            state.pair = pair

        if all(map(state.models.has, pair)):
            state.pair = pair
        else:
            self._stack.push(LoadingScene(self._stack, fetch, NO_MODEL))

    @abstractmethod
    def _groups(self) -> list[Group]: ...
