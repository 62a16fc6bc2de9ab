"""The page from which a run is started, continued or watched."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

from game.expedition.run import Cast, Phase, Run
from game.expedition.saving import load_run
from game.expedition.state import RunState
from game.storage.errors import InputError
from game.storage.settings import Difficulty
from game.ui.board.look import LOOK
from game.ui.expedition import words
from game.ui.expedition.journey import Departure, Journey
from game.ui.expedition.road import RoadScene
from game.ui.expedition.story import fresh_seed
from game.ui.menu_list import Button, Choice, Row
from game.ui.scenes.confirm import ConfirmScene
from game.ui.scenes.loading import LoadingScene, StartBuild
from game.ui.scenes.naming import NumberScene
from game.ui.scenes.page import PageScene
from game.ui.scenes.scene import Scene, Stack

_NO_MODEL = (
    "No saved model fits one of the encounters, so the ally is learning it by playing simulated "
    "fights. This is done once, and the result is kept."
)


def depart(stack: Stack, departure: Departure, raise_errors: bool = False) -> None:
    def again(state: RunState) -> None:
        depart(stack, Departure(Run(state, departure.run.cast), departure.player))

    def prepare(start_build: StartBuild) -> Callable[[], Scene]:
        return partial(RoadScene, stack, Journey(departure, stack.notify, start_build), again)

    stack.push(LoadingScene(stack, prepare, _NO_MODEL, raise_errors))


def saved_run(stack: Stack, player: str | None, cast_: Cast) -> Run | None:
    """The player's, if it is not over."""
    try:
        state = load_run(player, stack.notify) if player else None
    except InputError as error:
        stack.notify(str(error))
        return None
    run = Run(state, cast_) if state else None
    return run if run and run.phase is not Phase.OVER else None


def continue_button(
    stack: Stack, run: Run, player: str | None, record: Path | None = None
) -> Button:
    state = run.state
    where = f": {words.title_of(state.encounter)}" if state.encounter else ""
    about = (
        f"Your run on {state.difficulty}, with seed {state.seed}, is at encounter {run.stage + 1} "
        f"of {len(run.route)}{where}."
    )
    return Button("Continue", partial(depart, stack, Departure(run, player, record)), about)


def open_from_command(stack: Stack, departure: Departure) -> None:
    """A run that is under way is never replaced without asking."""
    if saved_run(stack, departure.player, departure.run.cast) is None:
        depart(stack, departure, raise_errors=True)
        return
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
        self._saved, self._bot = saved_run(stack, self._player, self._cast), next(iter(LOOK.bots))
        guest = "Playing as a guest: nothing is saved"
        self.motto = f"Playing as {self._player}: saved after every turn" if self._player else guest
        super().__init__(stack, replace(LOOK, pitch=words.PITCH))

    @classmethod
    def for_player(cls, stack: Stack, player: str | None, models: Path | None) -> "StartScene":
        state = RunState(seed=fresh_seed(), difficulty=stack.settings.difficulty)
        return cls(stack, Departure(Run(state, Cast(models=models, guest=not player)), player))

    def resume(self) -> None:
        self._saved = saved_run(self._stack, self._player, self._cast)
        super().resume()

    def _rows(self) -> list[Row]:
        stack, levels, bots = self._stack, list(LOOK.difficulties), list(LOOK.bots)
        saved = self._saved
        return [
            *([continue_button(stack, saved, self._player, self._record)] if saved else []),
            Button("New run", self._ask if saved else self._start),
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

    def _ask(self) -> None:
        question, warning = "Start a new run?", "The run that you have under way will be lost."
        deed = Button("New run", self._start)
        self._stack.push(ConfirmScene(self._stack, question, self._player or "", warning, deed))

    def _start(self) -> None:
        depart(self._stack, Departure(self._new_run(self._cast), self._player, self._record))

    def _watch(self) -> None:
        depart(self._stack, Departure(self._new_run(replace(self._cast, bot=self._bot)), None))
