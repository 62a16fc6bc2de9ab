"""The page from which a run is started, continued or watched."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, cast
from weakref import WeakKeyDictionary

from game.core.host import Host
from game.core.setup import Setup
from game.expedition.run import Run
from game.expedition.saving import RunFile, UnfitRunError
from game.expedition.session import RunSession
from game.expedition.state import RunState
from game.storage.errors import InputError
from game.storage.settings import Difficulty
from game.ui.board.look import LOOK
from game.ui.controls.menu_list import Button, Choice, Row
from game.ui.expedition import words
from game.ui.expedition.road import RoadScene
from game.ui.scenes.confirm import ConfirmScene
from game.ui.scenes.loading import LoadingScene
from game.ui.scenes.naming import NumberScene
from game.ui.scenes.page import PageScene
from game.ui.scenes.scenarios import expeditions
from game.ui.scenes.scene import Scene, Stack

_NO_MODEL = (
    "No saved model fits one of the encounters, so the ally is learning it by playing simulated "
    "fights. This is done once, and the result is kept."
)


# The seed of each window's latest run, and how it was asked for. So going to the menu and back
# does not end its recording.
_latest: WeakKeyDictionary[Stack, tuple[int, Setup]] = WeakKeyDictionary()


def _open(stack: Stack, run: Run, file: RunFile | None, raise_errors: bool = False) -> None:
    def again(state: RunState) -> None:
        start_run(stack, Run(replace(run.setup, record=None), state))

    def prepare(host: Host) -> Callable[[], Scene]:
        return partial(RoadScene, stack, RunSession.loaded(run, host, file), again)

    if run.setup.player:
        _latest[stack] = run.state.seed, run.setup
    stack.to_menu()
    stack.push(LoadingScene(stack, prepare, _NO_MODEL, raise_errors))


def start_run(stack: Stack, run: Run, raise_errors: bool = False) -> None:
    """Every new run starts here, and none replaces a run that is under way without asking."""
    file = RunFile(run.setup.player, stack.notify) if run.setup.player else None
    is_under_way = False
    try:
        is_under_way = bool(file and (state := file.load()) and not state.is_over)
    except UnfitRunError:
        is_under_way = True
    except InputError as error:
        file = None
        stack.notify(f"The run is not saved. {error}")
    go = partial(_open, stack, run, file, raise_errors)
    if is_under_way:
        question, warning = "Start a new run?", "Your saved run will be lost."
        deed = Button("New run", go)
        stack.push(ConfirmScene(stack, question, run.setup.player or "", warning, deed))
    else:
        go()


def saved_run(stack: Stack, player: str | None) -> RunState | None:
    """The player's, if it is not over."""
    try:
        state = RunFile(player, stack.notify).load() if player else None
    except InputError as error:
        stack.notify(str(error))
        return None
    return None if state is None or state.is_over else state


def continue_button(stack: Stack, shown: RunState, setup: Setup) -> Button:
    player = setup.player or ""

    def resuming(state: RunState) -> Run:
        seed, last = _latest.get(stack, (None, None))
        if last and (last.player, seed) == (player, state.seed):
            return Run(replace(last, record=setup.record or last.record), state)
        return Run(setup, state)

    def go_on() -> None:
        """The file is read afresh, since another window may have played on."""
        try:
            if (state := (file := RunFile(player, stack.notify)).load()) and not state.is_over:
                _open(stack, resuming(state), file)
                return
            stack.notify("That run has ended in another window.")
        except InputError as error:
            stack.notify(str(error))
        stack.top.resume()

    course = shown.course()
    where = f": {course.title_of(shown.encounter)}" if shown.encounter else ""
    about = (
        f"Your run of {course.file.name} on {shown.difficulty}, with seed {shown.seed}, is at "
        f"encounter {len(shown.rounds) + 1} of {len(course.file.stages)}{where}."
    )
    if shown.agents and (chosen := [n for n in (shown.agents.ally, shown.agents.rival) if n]):
        about += f" It goes on with {' and '.join(chosen)}."
    elif shown.agents and (setup.agent or setup.rival):
        about += " It goes on with the usual agents, with which it began."
    return Button("Continue", go_on, about)


def open_from_command(stack: Stack, run: Run, is_new: bool = True) -> None:
    """`is_new` is whether a new run was asked for, though the player may have one to continue."""
    if (saved := saved_run(stack, run.setup.player)) is None:
        start_run(stack, run, raise_errors=True)
        return
    _latest[stack] = saved.seed, run.setup
    stack.push(page := StartScene(stack, run.setup))
    page.list.focus = int(is_new)


class StartScene(PageScene):
    title = "Expedition"

    def __init__(self, stack: Stack, setup: Setup) -> None:
        """`setup` is that of the new run that it offers."""
        self._setup, self._player = setup, setup.player
        self._courses = expeditions(setup.scenario)
        self._path = (setup.scenario or next(iter(self._courses))).absolute()
        self._seed, self._difficulty = setup.seed, setup.difficulty or "normal"
        self._saved, self._bot = saved_run(stack, self._player), next(iter(LOOK.bots))
        guest = "Playing as a guest: nothing is saved"
        self.motto = f"Playing as {self._player}: saved after every turn" if self._player else guest
        super().__init__(stack, replace(LOOK, pitch=words.PITCH))

    def resume(self) -> None:
        self._saved = saved_run(self._stack, self._player)
        super().resume()

    def _rows(self) -> list[Row]:
        stack, levels, bots = self._stack, list(LOOK.difficulties), list(LOOK.bots)
        go_on, paths = [], list(self._courses)
        if self._saved and self._player:
            go_on = [continue_button(stack, self._saved, self._setup)]
        return [
            *go_on,
            Button("New run", self._start, self._courses[self._path].about),
            Choice(
                "Expedition",
                [blurb.label for blurb in self._courses.values()],
                paths.index(self._path),
                lambda index: setattr(self, "_path", paths[index]),
                self._courses[self._path].about,
            ),
            Choice(
                "Difficulty",
                levels,
                levels.index(self._difficulty),
                lambda index: self._choose_difficulty(cast(Difficulty, levels[index])),
                LOOK.difficulties[self._difficulty].about,
            ),
            Button(
                "Seed",
                lambda: stack.push(NumberScene(stack, self._choose_seed)),
                "Type a friend's seed, to get the same road, drafts and foes.",
                value=str(self._seed),
            ),
            Button("Watch a bot's run", self._watch, "Nothing is saved, and your own run is kept."),
            Choice(
                "Bot",
                bots,
                bots.index(self._bot),
                lambda index: setattr(self, "_bot", bots[index]),
                LOOK.bots[self._bot].about,
            ),
        ]

    def _choose_difficulty(self, difficulty: Difficulty) -> None:
        self._difficulty = self._stack.settings.difficulty = difficulty
        self._stack.save_settings()

    def _choose_seed(self, digits: str) -> None:
        self._seed = int(digits)
        self._stack.pop()

    def _start(self, **changes: Any) -> None:
        setup = replace(self._setup, seed=self._seed, difficulty=self._difficulty, **changes)
        try:
            start_run(self._stack, Run(replace(setup, scenario=self._path)))
        except InputError as error:
            self._stack.notify(str(error))

    def _watch(self) -> None:
        self._start(bot=self._bot, player=None, record=None)
