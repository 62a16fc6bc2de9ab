"""Drives a live match of any mode, and keeps its turn records.

Importing this imports numba, so the scenes leave that to the loading thread.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from game.match.building import Progress
from game.match.engine import Engine
from game.match.keeper import Keeper
from game.match.lineup import parse_lineup
from game.match.models import build_model, find_model
from game.match.runner import fight_seeds
from game.match.setup import Setup
from game.modes import MODES
from game.storage.errors import InputError
from game.storage.players import Notify
from game.ui.record import Record


class Playthrough:
    """One agent, through as many rounds as are asked of it."""

    def __init__(
        self, setup: Setup, notify: Notify, start_build: Callable[[], Progress] = Progress
    ) -> None:
        """`start_build` is called if the model has to be built first."""
        mode = MODES[setup.mode]
        written = mode.scenario(setup.scenario)
        difficulty = setup.difficulty if setup.bot is None else None
        scenario = mode.at_difficulty(written, difficulty)
        self.setup, self._notify = setup, notify
        self.agent = mode.agent_name(setup.agent, difficulty)
        self._load_bot = partial(mode.bot, scenario=scenario)
        self.lineup = [] if setup.bot is None else parse_lineup(setup.bot, self._load_bot)
        model = find_model(mode, written, setup.models)
        if model is None:
            build_model(mode, written, start_build())
            model = find_model(mode, written)
        self.new_match = partial(mode.match, scenario, model, mode.agents[self.agent])
        self._match = self.new_match(1, Engine(compiled=False))
        self._keeper: Keeper | None = None
        self._played = self._rounds = 0
        if setup.player:
            self._recall(Keeper(setup.player, mode.name, self.agent, self._match, notify))
        self.next_round()

    def next_round(self) -> None:
        """Start a new fight. The agent keeps what it has learned."""
        entry = self.lineup[self._rounds % len(self.lineup)] if self.lineup else None
        self.bot = entry.name if entry else None
        self._bots = entry.bots if entry else {}
        self._match.seat(self._bots.get(1))
        self._match.begin(fight_seeds([self.setup.seed], self._rounds))
        self._rounds += 1
        self._trace: list[dict[str, Any]] = []
        self.record = Record(
            self.setup.mode,
            self.agent,
            self._match.stage,
            [self._match.frame()],
            round=self._rounds,
            watched=entry is not None,
            greeting=self._greeting(),
        )

    def step(self, action: str | None = None) -> None:
        """Play a turn, with a person's action or else the bot's."""
        match, record = self._match, self.record
        match.step(action)
        following = len(record.frames) + 1
        if following in self._bots:
            match.seat(self._bots[following])
        self._trace += match.traces(np.array([0]))
        record.turns.append(match.turn())
        record.frames.append(record.turns[-1].after)
        if match.over[0]:
            won, scores, _ = match.results()
            record.over, record.won, record.score = True, bool(won[0]), float(scores[0])
            self._played += 1

    def keep(self) -> None:
        """Save what the agent knows of its player, if the fight is over."""
        try:
            if self._keeper and self.record.over:
                self._keeper.save(self._trace)
        except InputError as error:
            self._notify(f"This fight was not saved. {error}")

    def _recall(self, keeper: Keeper) -> None:
        try:
            self._played = keeper.load().played
        except InputError as error:
            self._notify(f"{error}. Nothing is loaded or saved for this player.")
        else:
            self._keeper = keeper

    def _greeting(self) -> str:
        name = f", {self.setup.player}" if self.setup.player else ""
        return f"Fight {self._played + 1}{name}." if self._played else ""
