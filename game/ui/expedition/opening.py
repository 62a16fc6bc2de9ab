"""Starting a run, with its lesson if one is due, and continuing one that is saved."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from game.board.mode import BOARD
from game.core.host import Host
from game.core.setup import Setup
from game.expedition.run import Run
from game.expedition.saving import RunFile, UnfitRunError
from game.expedition.session import RunSession
from game.expedition.state import RunState
from game.storage.errors import InputError
from game.storage.folders import shipped
from game.ui import launch
from game.ui.controls.menu_list import Button
from game.ui.expedition import words
from game.ui.expedition.road import RoadScene
from game.ui.scenes.confirm import ConfirmScene
from game.ui.scenes.lesson import LessonScene
from game.ui.scenes.loading import LoadingScene
from game.ui.scenes.scene import Scene, Stack

_NO_MODEL = (
    "No saved model fits one of the encounters, so the ally is learning it by playing simulated "
    "fights. This is done once, and the result is kept."
)


_LESSON_SEED = 192  # With it the ally snares, goads and exposes, each for a simple finish.


# The seed of each window's latest run, and how it was asked for. So going to the menu and back
# does not end its recording.
_latest: WeakKeyDictionary[Stack, tuple[int, Setup]] = WeakKeyDictionary()


def _open(stack: Stack, run: Run, file: RunFile | None, raise_errors: bool = False) -> None:
    def again(**changes: Any) -> None:
        start_new_run(stack, replace(run.setup, record=None, **changes))

    def prepare(host: Host) -> Callable[[], Scene]:
        session = RunSession.loaded(run, host, file)
        road = partial(RoadScene, stack, session, again)
        if run.has_begun:
            return road
        session.remember()
        if not (run.course.common.sets_up_moves and session.takes_lesson(BOARD.name)):
            return road

        def set_out() -> None:
            stack.pop()
            stack.push(road())

        return launch.prepare(
            stack, lesson_setup(run.setup), host, partial(LessonScene, then=set_out)
        )

    if run.setup.player:
        _latest[stack] = run.state.seed, run.setup
    stack.to_menu()
    stack.push(LoadingScene(stack, prepare, _NO_MODEL, raise_errors))


def lesson_setup(setup: Setup) -> Setup:
    scenario = shipped("data", "lessons", "board.yaml")
    return Setup(
        BOARD.typed_as, seed=_LESSON_SEED, scenario=scenario, models=setup.models, guest=True
    )


def start_new_run(stack: Stack, setup: Setup) -> None:
    try:
        start_run(stack, Run(setup))
    except InputError as error:
        stack.notify(str(error))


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
        f"Your run of {course.file.name} ({words.terms(shown)}) is at "
        f"encounter {len(shown.rounds) + 1} of {len(course.file.stages)}{where}."
    )
    if shown.agents and (chosen := [n for n in (shown.agents.ally, shown.agents.rival) if n]):
        about += f" It goes on with {' and '.join(chosen)}."
    elif shown.agents and (setup.agent or setup.rival):
        about += " It goes on with the usual agents, with which it began."
    return Button("Continue", go_on, about)


def note_request(stack: Stack, saved: RunState, setup: Setup) -> None:
    """If the saved run is continued, it is with this setup's recording and classes."""
    _latest[stack] = saved.seed, setup
