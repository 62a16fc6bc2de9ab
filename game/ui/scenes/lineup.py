"""The pages that choose who takes part in a fight, and start it."""

import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from game.core.setup import Setup
from game.modes import MODES, mode_for
from game.storage.errors import InputError
from game.storage.settings import Difficulty
from game.ui import launch
from game.ui.controls.menu_list import Button, Choice, Row
from game.ui.fight.look import Blurb
from game.ui.looks import LOOKS
from game.ui.scenes.page import PageScene
from game.ui.scenes.scenarios import make_copy, offers
from game.ui.scenes.scene import Stack
from game.ui.workshop.scene import open_workshop

Options = Mapping[Any, Blurb]  # By the value that each gives to a field of the setup.
Remember = Callable[[Path | None], None]  # Told of each scenario that is chosen.


class _LineupScene(PageScene):
    def __init__(self, stack: Stack, setup: Setup, remember: Remember) -> None:
        self._setup, self._remember = setup, remember
        self._mode, self._offers = MODES[setup.mode], offers(setup.mode, setup.scenario)
        self._agents = self._scenario_agents()
        super().__init__(stack, self._offers[setup.scenario].look)
        self.title = self._look.title

    def _refresh(self) -> None:
        self._remember(self._setup.scenario)
        if self._look is not (look := self._offers[self._setup.scenario].look):
            self._look, self._agents = look, self._scenario_agents()
        for field in ("agent", "versus"):
            if getattr(self._setup, field) not in self._agents:
                self._setup = replace(self._setup, **{field: None})  # type: ignore[arg-type]
        if self._setup.bot and self._setup.bot not in self._look.bots:
            self._setup = replace(self._setup, bot=next(iter(self._look.bots)))
        super()._refresh()

    def _scenario(self) -> Choice:
        blurbs = {path: offer.blurb for path, offer in self._offers.items()}
        return self._choice("Scenario", "scenario", blurbs)

    def _start(self) -> Button:
        return Button("Start", lambda: launch.fight(self._stack, self._setup))

    def _scenario_agents(self) -> Options:
        """The chosen scenario's, its default first. A fault is shown when its fight starts."""
        agents = list(self._mode.agents)
        with suppress(InputError), warnings.catch_warnings(action="ignore"):
            mode = mode_for(self._setup.mode, self._setup.scenario)
            scenario = mode.scenario(self._setup.scenario)
            agents = [mode.agent(None, scenario), *mode.agents_in(scenario).values()]
        return {each.name: Blurb(f"{each.name} ({each.label})", each.about) for each in agents}

    def _choice(self, name: str, field: str, options: Options) -> Choice:
        values, chosen = list(options), getattr(self._setup, field)
        index = values.index(chosen) if chosen in values else 0

        def choose(index: int) -> None:
            self._setup = replace(self._setup, **{field: values[index]})

        labels = [blurb.label for blurb in options.values()]
        return Choice(name, labels, index, choose, options[values[index]].about)


class PlayScene(_LineupScene):
    def __init__(self, stack: Stack, setup: Setup, remember: Remember, player: str | None) -> None:
        setup = replace(setup, player=player, difficulty=stack.settings.difficulty)
        super().__init__(stack, setup, remember)
        self.motto = f"Playing as {player}" if player else "Playing as a guest: nothing is saved"

    def _refresh(self) -> None:
        if self._setup.difficulty != self._stack.settings.difficulty:
            self._stack.settings.difficulty = cast(Difficulty, self._setup.difficulty)
            self._stack.save_settings()
        super()._refresh()

    def _rows(self) -> list[Row]:
        look, agents = self._look, self._agents
        if self._mode.agent_by_difficulty:
            usual = Blurb("set by the difficulty", "Choosing one here overrides the difficulty.")
            if (first := next(iter(agents))) != self._mode.agents[0].name:
                usual = Blurb("the scenario's own", agents[first].about)
            agents = {None: usual, **agents}
        return [
            self._start(),
            self._scenario(),
            self._choice("Difficulty", "difficulty", look.difficulties),
            self._choice(self._mode.agent_role.capitalize(), "agent", agents),
            Button(
                "Make my own copy",
                self._copy,
                "Copy this scenario into your folder, to change its map, foes and abilities in a "
                "text editor. The AI learns whatever you make of it.",
            ),
        ]

    def _copy(self) -> None:
        try:
            copy = make_copy(self._setup.mode, self._setup.scenario)
        except InputError as error:
            self._stack.notify(str(error))
            return
        self._setup = replace(self._setup, scenario=copy)
        self._offers = offers(self._setup.mode, copy)
        self.list.focus = 1  # The scenario's row, which tells where the file is.


class WatchScene(_LineupScene):
    motto = "A bot plays in your place"

    def __init__(self, stack: Stack, setup: Setup, remember: Remember) -> None:
        super().__init__(stack, replace(setup, bot=next(iter(LOOKS[setup.mode].bots))), remember)

    def _rows(self) -> list[Row]:
        alone = Blurb("nobody", "Add a second agent, to see both with the same bot and seed.")
        return [
            self._start(),
            self._scenario(),
            self._choice("Bot", "bot", self._look.bots),
            self._choice(self._mode.agent_role.capitalize(), "agent", self._agents),
            self._choice("Beside", "versus", {None: alone, **self._agents}),
        ]


class WorkshopLineupScene(_LineupScene):
    motto = "The workshop: nothing in it touches a player's save"

    def _rows(self) -> list[Row]:
        setup = replace(self._setup, seed=1)
        return [Button("Open", lambda: open_workshop(self._stack, setup)), self._scenario()]
