"""The pages that choose who takes part in a fight, and start it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from game.match.setup import Setup
from game.ui import launch
from game.ui.look import Blurb
from game.ui.looks import LOOKS
from game.ui.menu_list import Button, Choice, Row
from game.ui.scenes.page import PageScene
from game.ui.scenes.scene import Stack

Options = Mapping[Any, Blurb]  # By the value that each gives to a field of the setup.


class _LineupScene(PageScene):
    def __init__(self, stack: Stack, setup: Setup) -> None:
        self._setup = setup
        super().__init__(stack, LOOKS[setup.mode])
        self.title = self._look.title

    def _start(self) -> Button:
        return Button("Start", lambda: launch.fight(self._stack, self._setup))

    def _agents(self) -> Options:
        agents = self._look.agents.items()
        return {name: Blurb(f"{name} ({each.label})", each.about) for name, each in agents}

    def _choice(self, name: str, field: str, options: Options) -> Choice:
        values, chosen = list(options), getattr(self._setup, field)
        index = values.index(chosen) if chosen in values else 0

        def choose(index: int) -> None:
            self._setup = replace(self._setup, **{field: values[index]})

        labels = [blurb.label for blurb in options.values()]
        return Choice(name, labels, index, choose, options[values[index]].about)


class PlayScene(_LineupScene):
    def __init__(self, stack: Stack, setup: Setup, player: str | None) -> None:
        super().__init__(stack, replace(setup, player=player, difficulty="normal"))
        self.motto = f"Playing as {player}" if player else "Playing as a guest: nothing is saved"

    def _rows(self) -> list[Row]:
        look, agents = self._look, self._agents()
        if look.difficulty_picks_agent:
            usual = Blurb("set by the difficulty", "Choosing one here overrides the difficulty.")
            agents = {None: usual, **agents}
        return [
            self._start(),
            self._choice("Difficulty", "difficulty", look.difficulties),
            self._choice(look.agent_role, "agent", agents),
        ]


class WatchScene(_LineupScene):
    motto = "A bot plays in your place"

    def __init__(self, stack: Stack, setup: Setup) -> None:
        super().__init__(stack, replace(setup, bot=next(iter(LOOKS[setup.mode].bots))))

    def _rows(self) -> list[Row]:
        alone = Blurb("nobody", "Add a second agent, to see both with the same bot and seed.")
        return [
            self._start(),
            self._choice("Bot", "bot", self._look.bots),
            self._choice(self._look.agent_role, "agent", self._agents()),
            self._choice("Beside", "versus", {None: alone, **self._agents()}),
        ]
