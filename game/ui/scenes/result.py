"""How a fight ended, and the turns on which the agent's reading of the player mattered most."""

from collections.abc import Callable, Sequence
from functools import partial

from game.core.session import AnySession
from game.ui.controls import widgets
from game.ui.controls.menu_list import Button, MenuList
from game.ui.drawing import palette
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.drawing.geometry import Box, Column
from game.ui.fight.moments import MOST_MOMENTS, spaced
from game.ui.fight.view import Verdict
from game.ui.input import keys
from game.ui.input.intents import Command, Intent, Pick, Slot
from game.ui.looks import LOOKS
from game.ui.scenes.dossier import DossierScene
from game.ui.scenes.exporting import ExportScene
from game.ui.scenes.replay import ReplayScene
from game.ui.scenes.scene import ListScene, Stack

_NO_READING = "The record shows no reading of you, so there is nothing to chart."
_NO_MOMENTS = "The record shows no turn on which knowing you changed anything."


class ResultScene(ListScene):
    """Its list holds the buttons, and after them the moments."""

    translucent = True
    still = True

    def __init__(
        self,
        stack: Stack,
        session: AnySession,
        verdict: Verdict,
        rematch: Callable[[], None],
        offers: Sequence[Button],
    ) -> None:
        self._stack, self._session, self._rematch = stack, session, rematch
        self.verdict, self.moments = verdict, LOOKS[session.record.mode].moments(session.record)
        self._buttons = [
            Button("Rematch", self._again, "What has been learned of you carries over."),
            Button("Replay", self._review, "Step through the fight, with every thought as it was."),
            *offers,
            *self._dossier_button(),
            Button("Save a GIF", self._export, "Write the fight as an animation, to share."),
            Button("Menu", stack.to_menu),
        ]
        jumps = [
            Button(
                f"Turn {each.turn}", partial(self._review, index), "See this turn in the replay."
            )
            for index, each in enumerate(self.moments)
        ]
        self.list = MenuList([*self._buttons, *jumps])

    def handle(self, intent: Intent) -> None:
        match intent:
            case Command.BACK:
                self._stack.to_menu()
            case Command.EXPORT:
                self._export()
            case Slot(index) if index < len(self.moments):
                self._review(index)
            case Command.UP if self.moments and self.list.focus < len(self._buttons):
                self.list.handle(Command.LAST)
            case _:
                self.list.handle(intent)

    def draw(self, canvas: Canvas) -> None:
        verdict = self.verdict
        colour = palette.GOLD if verdict.happy else palette.DANGER
        widgets.panel(canvas, panel := Box(40, 16, 880, 508), colour)
        column = Column(panel.inset(20, 6))
        widgets.title(canvas, verdict.headline, column.take(50), colour)
        canvas.text(verdict.reason, column.take(22), 14, align=CENTRE)
        widgets.facts(canvas, column.take(64).inset(0, 5), verdict.facts)
        x, y, width, height = column.take(236)
        self._draw_chart(canvas, Column(Box(x, y, 372, height)))
        self._draw_moments(canvas, Column(Box(x + 384, y, width - 384, height)))
        canvas.paragraph(verdict.earned, column.take(52).inset(0, 8), 13, align=CENTRE)
        self.list.draw(canvas, column.take(42).grid(len(self._buttons), gap=8))
        canvas.text(self.list.rows[self.list.focus].about, column.rest, 12, palette.MUTED, CENTRE)

    def _draw_chart(self, canvas: Canvas, column: Column) -> None:
        beliefs = self.verdict.beliefs
        if not beliefs:
            canvas.text("No reading of you", column.take(26), 13, palette.AGENT)
            canvas.paragraph(_NO_READING, column.rest, 13, palette.MUTED)
            return
        canvas.text(self.verdict.chart_title, column.take(26), 13, palette.AGENT)
        widgets.belief_chart(canvas, chart := column.take(194), beliefs)
        axis = column.rest._replace(width=column.rest.width - widgets.CHART_LEGEND)
        canvas.text("start", axis, 10, palette.MUTED)
        canvas.text(f"turn {len(beliefs) - 1}", axis, 10, palette.MUTED, RIGHT)
        step = (axis.width - 4) / (len(beliefs) - 1)
        places = (axis.x + 2 + step * each.shown_after for each in self.moments)
        for index, x in enumerate(spaced(places, 13)):
            _draw_pin(canvas, Box(x - 6, chart.bottom - 14, 12, 14), index)

    def _draw_moments(self, canvas: Canvas, column: Column) -> None:
        canvas.text("Where reading you mattered most", column.take(26), 13, palette.AGENT)
        if not self.moments:
            canvas.paragraph(_NO_MOMENTS, column.rest, 13, palette.MUTED)
        cards = column.rest.grid(1, MOST_MOMENTS, gap=6)
        for index, (moment, card) in enumerate(zip(self.moments, cards, strict=False)):
            row = len(self._buttons) + index
            widgets.plate(canvas, card, lit=row == self.list.focus)
            canvas.offer(card, Pick(row))
            _draw_pin(canvas, Box(card.x + 8, card.y + 7, 16, 18), index)
            lines = Column(Box(card.x + 32, card.y + 6, card.width - 40, card.height - 8))
            canvas.text(
                f"Turn {moment.turn}: {moment.headline}", lines.take(21), 14, palette.BRIGHT
            )
            canvas.paragraph(moment.words, lines.rest, 12)

    def _dossier_button(self) -> list[Button]:
        """Nothing is kept of a guest or a bot."""
        if not (player := self._session.record.player):
            return []
        scene = partial(DossierScene, self._stack, player, self._note_forgetting)
        about = "What your ally and your rival now believe of you."
        return [Button("Dossier", lambda: self._stack.push(scene()), about)]

    def _note_forgetting(self, mode: str) -> None:
        """That mode's memories have been deleted from the save, so the agent must drop its own."""
        self._session.is_outdated |= mode == self._session.game.mode.typed_as

    def _again(self) -> None:
        self._stack.pop()
        self._rematch()

    def _review(self, moment: int | None = None) -> None:
        self._stack.push(replay := ReplayScene(self._stack, self._session.replay()))
        if moment is not None:
            replay.handle(Slot(moment))

    def _export(self) -> None:
        self._stack.push(ExportScene(self._stack, self._session.record))


def _draw_pin(canvas: Canvas, box: Box, index: int) -> None:
    """The key that jumps to a moment."""
    canvas.fill(box, palette.GOLD, radius=3)
    canvas.text(keys.label(Slot(index)), box, box.height * 0.75, palette.INK, CENTRE)
