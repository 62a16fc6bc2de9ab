"""A bot's fight that plays on by itself, for the workshop and the tour."""

from game.core.compare.model_cache import ModelCache
from game.core.game import AnyGame
from game.core.jobs.job import Slices
from game.storage.settings import Settings
from game.ui.controls.playback import Playback
from game.ui.drawing import palette
from game.ui.drawing.canvas import RIGHT, Canvas
from game.ui.drawing.geometry import Box, Column
from game.ui.fight.thinking import Thinking
from game.ui.looks import LOOKS


class SampleFight:
    def __init__(
        self, models: ModelCache, game: AnyGame, settings: Settings, turn: int = 0
    ) -> None:
        """It plays its first `turn` turns unseen, a few in each frame."""
        self.game, self._turn = game, turn
        self._thinking = Thinking()
        self.session = models.fight(game)
        self.view = LOOKS[game.mode.name].view(self.session.record, settings)

    @property
    def is_behind(self) -> bool:
        record = self.session.record
        return len(record.turns) < self._turn and not record.over

    def catch_up(self) -> None:
        if self.is_behind:
            self._thinking.start_or_continue(self._catching_up)

    def step(self) -> None:
        self._thinking.start(self._stepping())

    def update(self, seconds: float, playback: Playback) -> None:
        self.view.update(seconds * playback.speed)
        self._thinking.advance()
        if not (self.view.busy or self._thinking.is_busy) and playback.is_due(seconds):
            self.step()

    def draw(self, canvas: Canvas, box: Box, title: str, size: int = 13) -> None:
        record, column = self.session.record, Column(box)
        outcome = f"{'won' if record.won else 'did not win'} in {len(record.turns)} turns"
        state = outcome if record.over else f"turn {len(record.turns) + 1}"
        head = column.take(size + 7)
        rest = canvas.text(title, head._replace(width=head.width * 0.65), size, palette.BRIGHT)
        tone = palette.GOLD if record.over else palette.TEXT
        canvas.text(state, rest._replace(width=head.right - rest.x), size, tone, RIGHT)
        self.view.draw_pane(canvas, column.rest)

    def _stepping(self) -> Slices[None]:
        if not self.session.over:
            yield from self.session.stepping()
            self.view.show_turn()

    def _catching_up(self) -> Slices[None]:
        while self.is_behind:
            yield
            yield from self.session.stepping()
        self.view.show_turn()
        self.view.settle()
