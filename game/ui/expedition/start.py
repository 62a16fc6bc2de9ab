"""The page from which a run is started, continued or watched."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from game.board.mode import BOARD
from game.core.agent import required
from game.core.host import Host
from game.core.setup import Setup, today
from game.expedition.course import course_name, read_course
from game.expedition.levels import Level
from game.expedition.run import Run
from game.expedition.saving import RunFile, UnfitRunError
from game.expedition.scoring import Records
from game.expedition.session import RunSession
from game.expedition.state import RunState
from game.storage.errors import InputError
from game.storage.folders import shipped
from game.storage.players import load_player
from game.ui import launch
from game.ui.board.look import LOOK
from game.ui.controls.menu_list import Button, Choice, Row
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import Box
from game.ui.expedition import words
from game.ui.expedition.records import draw_records
from game.ui.expedition.road import RoadScene
from game.ui.fight.look import Blurb
from game.ui.host import WindowHost
from game.ui.scenes.confirm import ConfirmScene
from game.ui.scenes.lesson import LessonScene
from game.ui.scenes.loading import LoadingScene
from game.ui.scenes.naming import NumberScene
from game.ui.scenes.page import PageScene
from game.ui.scenes.scenarios import expeditions
from game.ui.scenes.scene import Scene, Stack

_NO_MODEL = (
    "No saved model fits one of the encounters, so the ally is learning it by playing simulated "
    "fights. This is done once, and the result is kept."
)


_LESSON_SEED = 14  # With it, the ally opens with a snare that one move and one shove will spring.

_YOURSELF = Blurb("you", "Choose a bot, to watch its run.")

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

        return launch.prepare(stack, _lesson(run.setup), host, partial(LessonScene, then=set_out))

    if run.setup.player:
        _latest[stack] = run.state.seed, run.setup
    stack.to_menu()
    stack.push(LoadingScene(stack, prepare, _NO_MODEL, raise_errors))


def _lesson(setup: Setup) -> Setup:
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


def open_from_command(stack: Stack, run: Run, is_new: bool = True) -> None:
    """`is_new` is whether a new run was asked for, though the player may have one to continue."""
    if (saved := saved_run(stack, run.setup.player)) is None:
        start_run(stack, run, raise_errors=True)
        return
    _latest[stack] = saved.seed, run.setup
    stack.push(page := StartScene(stack, run.setup))
    is_other_day = run.setup.daily not in (None, saved.daily)
    page.list.focus = 2 if is_other_day else int(is_new and not run.setup.daily)


class StartScene(PageScene):
    title = "Expedition"

    def __init__(self, stack: Stack, setup: Setup) -> None:
        """`setup` is that of the new run that it offers."""
        self._stack, self._player = stack, setup.player
        self._courses = expeditions(setup.scenario)
        path = (setup.scenario or next(iter(self._courses))).absolute()
        self._setup = replace(setup, scenario=path, difficulty=setup.difficulty or "normal")
        self._setup, self._given_level = replace(self._setup, daily=None), setup.level
        guest = "Playing as a guest: nothing is saved"
        self.motto = f"Playing as {self._player}: saved after every turn" if self._player else guest
        self._read_files()
        if setup.level == 1 and not (setup.daily or setup.bot):
            self._change(level=self._records().opened)
        super().__init__(stack, replace(LOOK, pitch=words.PITCH))

    def resume(self) -> None:
        self._read_files()
        super().resume()

    def _read_files(self) -> None:
        self._saved, self._save = saved_run(self._stack, self._player), None
        with WindowHost(self._stack.notify).storing("The records are not shown."):
            self._save = load_player(self._player, self._stack.notify) if self._player else None

    def _records(self, path: Path | None = None) -> Records:
        name = course_name(path or required(self._setup.scenario))
        return Records.of(self._save.runs if self._save else [], name)

    def _rows(self) -> list[Row]:
        stack, setup, paths = self._stack, self._setup, list(self._courses)
        course = self._courses[required(setup.scenario)]
        rows: list[Row] = [
            Button("New run", self._start, course.about),
            self._daily_row(),
            self._choice("Difficulty", "difficulty", LOOK.difficulties),
            *self._level_row(),
            Choice(
                "Expedition",
                [blurb.label for blurb in self._courses.values()],
                paths.index(required(setup.scenario)),
                lambda index: self._choose_course(paths[index]),
                course.about,
            ),
            Button(
                "Seed",
                lambda: stack.push(NumberScene(stack, self._choose_seed)),
                "Type a friend's seed, to get the same road, drafts and foes.",
                value=str(setup.seed),
            ),
            self._choice("Played by", "bot", {None: _YOURSELF, **_bots()}),
        ]
        if not self._save or BOARD.name in self._save.lessons:
            lesson = partial(launch.lesson, stack, _lesson(setup), stack.pop)
            rows.append(Button("The lesson", lesson, "Three guided turns beside Cog."))
        return (
            [continue_button(stack, self._saved, replace(setup, bot=None)), *rows]
            if self._saved
            else rows
        )

    def _daily_row(self) -> Button:
        daily = self._setup.of_today()
        about = (
            "Everyone gets this same run until midnight UTC: normal, level 1, and a Cog and a "
            "Vesper who know nothing of you."
        )
        best = self._records(next(iter(self._courses))).best_on(today())
        value = f"{today():%d %b}" if best is None else f"best today: {best:,}"
        return Button("Daily run", partial(self._start, daily), about, value)

    def _level_row(self) -> list[Row]:
        """Only the levels that are open, and so no row before the first win."""
        highest = max(self._records().opened, self._given_level)
        levels = {
            each: Blurb(f"{each}: {each.title}", words.level_rules(each))
            for each in Level
            if each <= highest
        }
        return [self._choice("Level", "level", levels)] * (highest > 1)

    def _choice(self, name: str, field: str, options: Mapping[Any, Blurb]) -> Choice:
        values, chosen = list(options), getattr(self._setup, field)

        def choose(index: int) -> None:
            self._change(**{field: values[index]})
            if field == "difficulty":
                self._stack.settings.difficulty = values[index]
                self._stack.save_settings()

        labels = [blurb.label for blurb in options.values()]
        return Choice(name, labels, values.index(chosen), choose, options[chosen].about)

    def _draw_picture(self, canvas: Canvas, box: Box) -> None:
        if (records := self._records()).runs:
            with suppress(InputError):  # A fault in the file is shown when its run is started.
                draw_records(canvas, box, read_course(self._setup.scenario), records)
        else:
            super()._draw_picture(canvas, box)

    def _change(self, **changes: Any) -> None:
        self._setup = replace(self._setup, **changes)

    def _choose_course(self, path: Path) -> None:
        self._change(scenario=path, level=max(self._records(path).opened, self._given_level))

    def _choose_seed(self, digits: str) -> None:
        self._change(seed=int(digits))
        self._stack.pop()

    def _start(self, setup: Setup | None = None) -> None:
        setup = setup or self._setup
        start_new_run(self._stack, replace(setup, player=None, record=None) if setup.bot else setup)


def _bots() -> dict[str, Blurb]:
    """As the choice of who plays words them."""
    after = "Nothing is saved, and your own run is kept."
    return {
        n: Blurb(f"a bot: {each.label}", f"{each.about} {after}") for n, each in LOOK.bots.items()
    }
