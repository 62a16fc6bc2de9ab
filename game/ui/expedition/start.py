"""The page from which a run is started, continued or watched."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from game.board.mode import BOARD
from game.core.agent import required
from game.core.setup import Setup, today
from game.expedition.course import Course, course_name, read_course
from game.expedition.levels import Level
from game.expedition.run import Run
from game.expedition.scoring import Records
from game.storage.errors import InputError
from game.storage.players import load_player
from game.ui import launch
from game.ui.board.look import LOOK
from game.ui.controls.menu_list import Button, Choice, Row, choice_among
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import Box
from game.ui.expedition import words
from game.ui.expedition.opening import (
    continue_button,
    lesson_setup,
    note_request,
    saved_run,
    start_new_run,
    start_run,
)
from game.ui.expedition.records import draw_records
from game.ui.fight.look import Blurb
from game.ui.host import WindowHost
from game.ui.scenes.naming import NumberScene
from game.ui.scenes.page import PageScene
from game.ui.scenes.scenarios import expeditions
from game.ui.scenes.scene import Stack

_YOURSELF = Blurb("you", "Choose a bot, to watch its run.")


def open_from_command(stack: Stack, run: Run, is_new: bool = True) -> None:
    """`is_new` is whether a new run was asked for, though the player may have one to continue."""
    if (saved := saved_run(stack, run.setup.player)) is None:
        start_run(stack, run, raise_errors=True)
        return
    note_request(stack, saved, run.setup)
    stack.push(page := StartScene(stack, run.setup))
    is_new &= saved.seed != run.setup.seed  # Or its link has been opened again.
    if run.setup.daily not in (None, saved.daily):
        page.list.focus_on("Daily run")
    elif is_new and not run.setup.daily:
        page.list.focus_on("New run")


class StartScene(PageScene):
    title = "Expedition"

    def __init__(self, stack: Stack, setup: Setup, at_highest: bool = False) -> None:
        """`setup` is that of the new run that it offers, perhaps at the highest open level."""
        self._stack, self._player = stack, setup.player
        self._courses = expeditions(setup.scenario)
        path = (setup.scenario or next(iter(self._courses))).absolute()
        self._setup = replace(setup, scenario=path, difficulty=setup.difficulty or "normal")
        self._setup, self._given_level = replace(self._setup, daily=None), setup.level
        guest = "Playing as a guest: nothing is saved"
        self.motto = f"Playing as {self._player}: saved after every turn" if self._player else guest
        self._read_files()
        if at_highest:
            self._change(level=self._records().opened)
        super().__init__(stack, replace(LOOK, pitch=words.PITCH))

    def resume(self) -> None:
        self._read_files()
        super().resume()

    def _read_files(self) -> None:
        self._saved, self._save = saved_run(self._stack, self._player), None
        self._course_at = cache(_readable_course)  # Or it would be read for every frame.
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
            lesson = partial(launch.lesson, stack, lesson_setup(setup), stack.pop)
            rows.append(Button("The lesson", lesson, "Four guided turns beside Cog."))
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
        def choose(value: Any) -> None:
            self._change(**{field: value})
            if field == "difficulty":
                self._stack.settings.difficulty = value
                self._stack.save_settings()

        chosen = getattr(self._setup, field)
        labels = {value: blurb.label for value, blurb in options.items()}
        return choice_among(name, labels, chosen, choose, options[chosen].about)

    def _draw_picture(self, canvas: Canvas, box: Box) -> None:
        if (records := self._records()).runs:
            if course := self._course_at(self._setup.scenario):
                draw_records(canvas, box, course, records)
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


def _readable_course(path: Path | None) -> Course | None:
    with suppress(InputError):  # A fault in the file is shown when its run is started.
        return read_course(path)
    return None


def _bots() -> dict[str, Blurb]:
    """As the choice of who plays words them."""
    after = "Nothing is saved, and your own run is kept."
    return {
        n: Blurb(f"a bot: {each.label}", f"{each.about} {after}") for n, each in LOOK.bots.items()
    }
