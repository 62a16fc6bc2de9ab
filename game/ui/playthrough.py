"""Drives a live match of any mode, and keeps its turn records.

Importing this imports numba, so the scenes leave that to the loading thread.
"""

from collections.abc import Callable
from typing import Any

from game.match.building import Progress
from game.match.engine import Engine
from game.match.lineup import parse_lineup
from game.match.models import build_model, find_model
from game.match.runner import fight_seeds
from game.match.setup import Setup
from game.modes import MODES


class Playthrough:
    """One agent, through as many rounds as are asked of it."""

    def __init__(self, setup: Setup, start_build: Callable[[], Progress] = Progress) -> None:
        """`start_build` is called if the model has to be built first."""
        mode = MODES[setup.mode]
        scenario = mode.scenario(setup.scenario)
        self.setup = setup
        self.agent = mode.agent_name(setup.agent)
        self.watched = setup.bot is not None
        self._lineup = (
            []
            if setup.bot is None
            else parse_lineup(setup.bot, lambda name: mode.bot(name, scenario))
        )
        model = find_model(mode, scenario, setup.models)
        if model is None:
            build_model(mode, scenario, start_build())
            model = find_model(mode, scenario)
        self._match = mode.match(
            scenario, model, mode.agents[self.agent], 1, Engine(compiled=False)
        )
        self.stage = self._match.stage
        self.round = 0
        self.next_round()

    @property
    def frame(self) -> Any:
        return self.frames[-1]

    @property
    def over(self) -> bool:
        return bool(self._match.over[0])

    @property
    def result(self) -> tuple[bool, float]:
        """Whether the agent's side won, and its score."""
        won, scores, _ = self._match.results()
        return bool(won[0]), float(scores[0])

    def next_round(self) -> None:
        """Start a new fight. The agent keeps what it has learned."""
        entry = self._lineup[self.round % len(self._lineup)] if self._lineup else None
        self.bot = entry.name if entry else None
        self._bots = entry.bots if entry else {}
        self._match.seat(self._bots.get(1))
        self._match.begin(fight_seeds([self.setup.seed], self.round))
        self.round += 1
        self.turns: list[Any] = []
        self.frames: list[Any] = [self._match.frame()]  # Before each turn, and after the last.

    def step(self, action: str | None = None) -> None:
        """Play a turn, with a person's action or else the bot's."""
        self._match.step(action)
        following = len(self.frames) + 1
        if following in self._bots:
            self._match.seat(self._bots[following])
        self.turns.append(self._match.turn())
        self.frames.append(self.turns[-1].after)
