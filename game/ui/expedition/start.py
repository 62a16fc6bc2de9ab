"""The page from which a run is started, continued or watched."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast
from weakref import WeakKeyDictionary

from game.expedition.course import course
from game.expedition.run import Cast, Run
from game.expedition.saving import RunFile, UnfitRunError
from game.expedition.state import RunState
from game.storage.errors import InputError
from game.storage.settings import Difficulty
from game.ui.board.look import LOOK
from game.ui.controls.menu_list import Button, Choice, Row
from game.ui.expedition import words
from game.ui.expedition.journey import Departure, Journey
from game.ui.expedition.road import RoadScene
from game.ui.expedition.story import fresh_seed
from game.ui.scenes.confirm import ConfirmScene
from game.ui.scenes.loading import LoadingScene, StartBuild
from game.ui.scenes.naming import NumberScene
from game.ui.scenes.page import PageScene
from game.ui.scenes.scene import Scene, Stack

_NO_MODEL = (
    "No saved model fits one of the encounters, so the ally is learning it by playing simulated "
    "fights. This is done once, and the result is kept."
)


# The seed of each window's latest run, and how it was asked for. So going to the menu and back
# does not end its recording.
_latest: WeakKeyDictionary[Stack, tuple[int, Departure]] = WeakKeyDictionary()


def _depart(
    stack: Stack, departure: Departure, file: RunFile | None, raise_errors: bool = False
) -> None:
    def again(state: RunState) -> None:
        start_run(stack, Departure(Run(state, departure.run.cast), departure.player))

    def prepare(start_build: StartBuild) -> Callable[[], Scene]:
        return partial(RoadScene, stack, Journey(departure, file, stack.notify, start_build), again)

    if departure.player:
        _latest[stack] = departure.run.state.seed, departure
    stack.to_menu()
    stack.push(LoadingScene(stack, prepare, _NO_MODEL, raise_errors))


def start_run(stack: Stack, departure: Departure, raise_errors: bool = False) -> None:
    """Every new run starts here, and none replaces a run that is under way without asking."""
    file = RunFile(departure.player, stack.notify) if departure.player else None
    is_under_way = False
    try:
        is_under_way = bool(file and (state := file.load()) and not state.is_over)
    except UnfitRunError:
        is_under_way = True
    except InputError as error:
        file = None
        stack.notify(f"The run is not saved. {error}")
    go = partial(_depart, stack, departure, file, raise_errors)
    if is_under_way:
        question, warning = "Start a new run?", "Your saved run will be lost."
        deed = Button("New run", go)
        stack.push(ConfirmScene(stack, question, departure.player or "", warning, deed))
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


def continue_button(
    stack: Stack, shown: RunState, player: str, cast_: Cast, record: Path | None = None
) -> Button:
    def resuming(state: RunState) -> Departure:
        seed, last = _latest.get(stack, (None, None))
        if last and (last.player, seed) == (player, state.seed):
            return Departure(Run(state, last.run.cast), player, record or last.record)
        return Departure(Run(state, cast_), player, record)

    def go_on() -> None:
        """The file is read afresh, since another window may have played on."""
        try:
            if (state := (file := RunFile(player, stack.notify)).load()) and not state.is_over:
                _depart(stack, resuming(state), file)
                return
            stack.notify("That run has ended in another window.")
        except InputError as error:
            stack.notify(str(error))
        stack.top.resume()

    where = f": {words.title_of(shown.encounter)}" if shown.encounter else ""
    about = (
        f"Your run on {shown.difficulty}, with seed {shown.seed}, is at encounter "
        f"{len(shown.rounds) + 1} of {len(course().stages)}{where}."
    )
    if shown.agents and (chosen := [n for n in (shown.agents.ally, shown.agents.rival) if n]):
        about += f" It goes on with {' and '.join(chosen)}."
    elif shown.agents and (cast_.ally or cast_.rival):
        about += " It goes on with the usual agents, with which it began."
    return Button("Continue", go_on, about)


def open_from_command(stack: Stack, departure: Departure) -> None:
    if (saved := saved_run(stack, departure.player)) is None:
        start_run(stack, departure, raise_errors=True)
        return
    _latest[stack] = saved.seed, departure
    stack.push(page := StartScene(stack, departure))
    page.list.focus = int(departure.is_new)


class StartScene(PageScene):
    title = "Expedition"

    def __init__(self, stack: Stack, departure: Departure) -> None:
        """`departure` is the new run that it offers."""
        self._player, self._record, self._cast = (
            departure.player,
            departure.record,
            departure.run.cast,
        )
        self._seed, self._difficulty = departure.run.state.seed, departure.run.state.difficulty
        self._saved, self._bot = saved_run(stack, self._player), next(iter(LOOK.bots))
        guest = "Playing as a guest: nothing is saved"
        self.motto = f"Playing as {self._player}: saved after every turn" if self._player else guest
        super().__init__(stack, replace(LOOK, pitch=words.PITCH))

    @classmethod
    def for_player(cls, stack: Stack, player: str | None, models: Path | None) -> "StartScene":
        state = RunState(seed=fresh_seed(), difficulty=stack.settings.difficulty)
        return cls(stack, Departure(Run(state, Cast(models=models, guest=not player)), player))

    def resume(self) -> None:
        self._saved = saved_run(self._stack, self._player)
        super().resume()

    def _rows(self) -> list[Row]:
        stack, levels, bots = self._stack, list(LOOK.difficulties), list(LOOK.bots)
        go_on = []
        if self._saved and self._player:
            go_on = [continue_button(stack, self._saved, self._player, self._cast, self._record)]
        return [
            *go_on,
            Button("New run", self._start),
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

    def _new_run(self, cast_: Cast) -> Run:
        return Run(RunState(seed=self._seed, difficulty=self._difficulty), cast_)

    def _start(self) -> None:
        start_run(self._stack, Departure(self._new_run(self._cast), self._player, self._record))

    def _watch(self) -> None:
        start_run(self._stack, Departure(self._new_run(replace(self._cast, bot=self._bot)), None))
