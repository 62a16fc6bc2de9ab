"""The workshop's tabs, and what can be done on any of them."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from game.core.game import AnyGame
from game.core.host import Host
from game.core.jobs.worker import Worker
from game.core.setup import Setup
from game.storage.errors import InputError
from game.storage.folders import yaml_files
from game.ui.controls import widgets
from game.ui.drawing import palette
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import Box, Column
from game.ui.input import keys
from game.ui.input.intents import Cell, Command, Intent, MoveSlider, Seek, Slot
from game.ui.scenes.loading import NO_MODEL, LoadingScene
from game.ui.scenes.scene import Scene, Stack
from game.ui.workshop.ally import AllyPage
from game.ui.workshop.build import BuildPage
from game.ui.workshop.compare import ComparePage
from game.ui.workshop.page import Page
from game.ui.workshop.rival import RivalPage
from game.ui.workshop.sweeping import SweepingPage
from game.ui.workshop.tinker import TinkerPage
from game.workshop.modes import PARTS
from game.workshop.modes.parts import AllyParts
from game.workshop.saving import save
from game.workshop.state import FIGHTS, WorkshopState, workshop_game

_TABS, _BUTTONS = Box(8, 4, 560, 24), Box(588, 4, 364, 24)
_COMMANDS = {
    Command.CHANGE_BOT: (
        "New seeds",
        "Other luck: a new fight, and a tally that shares no fight with this one.",
    ),
    Command.UNDO: ("Reset", "Put everything back as it was when the workshop opened."),
    Command.EXPORT: (
        "Save",
        "Write this set-up as scenario and bot files, with the command that runs it.",
    ),
    Command.BACK: ("Leave", ""),
}
_BOX = Box(110, 100, 740, 340)
_WHERE = (
    "Each is a scenario file, with its bots in a folder of the same name. The command is also at "
    "the top of the file, and the menu now offers the scenario."
)


def open_workshop(stack: Stack, given: Setup | AnyGame, raise_errors: bool = False) -> None:
    def prepare(host: Host) -> Callable[[], Scene]:
        state = WorkshopState(workshop_game(given) if isinstance(given, Setup) else given)
        for game in state.pair:
            state.models.loaded(game, host)
        return partial(WorkshopScene, stack, state)

    stack.push(LoadingScene(stack, prepare, NO_MODEL, raise_errors))


class WorkshopScene(Scene):
    def __init__(self, stack: Stack, state: WorkshopState) -> None:
        self._stack, self.state, self._worker = stack, state, Worker()
        self._tab = 0
        self._open_pages()

    @property
    def page(self) -> Page:
        return self.pages[self._tab]

    def handle(self, intent: Intent) -> None:
        state = self.state
        match intent:
            case Command.BACK:
                self._stack.pop()
                return
            case Slot(index) if index < len(self.pages):
                self._tab = index
            case Command.CHANGE_BOT:
                state.pair, state.turn = state.with_both(seed=state.a.setup.seed + FIGHTS), 0
            case Command.UNDO:
                self._close_pages()
                state.pair, state.turn = state.first, 0
                self._open_pages()
            case Command.EXPORT:
                self._save()
            case _:
                self.page.handle(intent)
        self.page.resume()

    def repeats(self, intent: Intent) -> bool:
        return self.page.repeats(intent)

    def hover(self, intent: Intent | None) -> None:
        self.page.hover(intent)

    def is_draggable(self, intent: Intent) -> bool:
        return isinstance(intent, MoveSlider | Cell | Seek)

    def drag(self, intent: Intent) -> None:
        self.page.drag(intent)
        self.page.resume()

    def resume(self) -> None:
        self.page.resume()

    def update(self, seconds: float) -> None:
        self.page.update(seconds)

    def close(self) -> None:
        self._close_pages()
        self._worker.close()

    def draw(self, canvas: Canvas) -> None:
        tabs = _TABS.grid(len(self.pages), gap=4)
        for number, (page, box) in enumerate(zip(self.pages, tabs, strict=True)):
            widgets.button(canvas, box, page.title, Slot(number))
        canvas.outline(tabs[self._tab], palette.AGENT, 2, radius=4)
        for (command, (name, about)), box in zip(
            _COMMANDS.items(), _BUTTONS.grid(4, gap=4), strict=True
        ):
            widgets.button(canvas, box, name, command)
            canvas.explain(box, about)
        self.page.draw(canvas)
        moving = [("Up Down", "pick a row"), ("Left Right", "change it"), ("Tab", "next group")]
        explain = keys.label(Command.EXPLAIN), "explanations"
        widgets.key_hints(canvas, [*moving, *self.page.hints, explain])

    def _open_pages(self) -> None:
        inside = AllyPage if isinstance(PARTS[self.state.a.mode.name], AllyParts) else RivalPage
        kinds = TinkerPage, ComparePage, inside, BuildPage, SweepingPage
        self.pages: list[Page] = [kind(self._stack, self.state, self._worker) for kind in kinds]
        self.page.resume()

    def _close_pages(self) -> None:
        for page in self.pages:
            page.close()

    def _save(self) -> None:
        a, b = self.state.pair
        sides = {"A: ": a, "B: ": b} if isinstance(self.page, ComparePage) else {"": a}
        try:
            saved = {name: save(game) for name, game in sides.items()}
        except InputError as error:
            self._stack.notify(str(error))
        else:
            self._stack.push(SavedScene(self._stack, saved))


class SavedScene(Scene):
    translucent = still = True

    def __init__(self, stack: Stack, saved: Mapping[str, tuple[Path, str]]) -> None:
        """`saved` has each side's file and command."""
        self._stack, self.saved = stack, saved
        self._where = {
            name: stack.platform.hand_over(path, *yaml_files(path.with_suffix("")))
            for name, (path, _) in saved.items()
        }

    def handle(self, intent: Intent) -> None:
        if intent in (Command.BACK, Command.CONFIRM):
            self._stack.pop()

    def draw(self, canvas: Canvas) -> None:
        widgets.panel(canvas, _BOX, palette.GOLD)
        column = Column(_BOX.inset(20, 12))
        widgets.title(canvas, "Saved", column.take(34))
        canvas.paragraph(_WHERE, column.take(44), 14)
        for name, (_, command) in self.saved.items():
            canvas.text(f"{name}{self._where[name]}", column.take(24), 14, palette.GOLD)
            canvas.paragraph(command, column.take(76), 13, palette.BRIGHT)
        close = Box(_BOX.centre[0] - 60, _BOX.bottom - 40, 120, 28)
        widgets.button(canvas, close, "Close", Command.CONFIRM)
