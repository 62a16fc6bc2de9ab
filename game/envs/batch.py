"""What the standard environments share: a batch of fights, with seats left for a learner."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from os import PathLike, fspath
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from ai.arrays import Flags, Ints
from game.core.agent import Memory
from game.core.env import Seat, Step, Vectors
from game.core.game import Game
from game.core.host import Host
from game.core.models.finding import model_for
from game.core.records.fight import FightRecord, Recorder
from game.core.rules.engine import NONE, Engine
from game.core.setup import DEFAULT_BOT, DIFFICULTIES, Setup
from game.modes import MODES
from game.storage.errors import InputError, unknown
from game.storage.folders import typed_path
from game.storage.settings import Difficulty

Masks: TypeAlias = NDArray[np.int8]
Picture: TypeAlias = NDArray[np.uint8]
File: TypeAlias = str | PathLike[str] | None

RENDERING: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 2}


class Batch:
    """A batch of fights for learners. An agent in the other seat forgets between episodes."""

    def __init__(
        self,
        mode: str,
        learners: Sequence[Seat],
        count: int,
        engine: Engine,
        *,
        bot: File = None,
        agent: str | None = None,
        scenario: File = None,
        relics: str | Sequence[str] = (),
        difficulty: Difficulty | None = None,
        render_mode: str | None = None,
    ) -> None:
        require("difficulty", difficulty, DIFFICULTIES)
        require("render_mode", render_mode, RENDERING["render_modes"])
        has_agent, has_bot = Seat.AGENT not in learners, Seat.PLAYER not in learners
        if (agent and not has_agent) or (bot and not has_bot):
            taken = "agent" if has_bot else "bot"
            raise TypeError(f"`{taken}` would fill the learner's own seat")
        spec = fspath(bot or DEFAULT_BOT) if has_bot else None
        path = typed_path(fspath(scenario)) if scenario else None
        carried = list(filter(None, relics.split(","))) if isinstance(relics, str) else relics or ()
        typed = MODES[mode].typed_as
        setup = Setup(typed, agent, spec, scenario=path, difficulty=difficulty, relics=carried)
        game = Game.of(MODES[mode], setup.with_own_agents())
        players = [player for entry in game.lineup for player in entry.players.values()]
        # Bots need no model, so a new scenario can be learned with no build.
        if has_agent or any(player.style_mix is None for player in players):
            needs = game.needs if has_agent else [n for each in players for n in each.needs]
            game = replace(game, model=model_for(game.mode, game.written, Host(), None, needs))
        self._match = game.match(count, engine, has_agent)
        self._match.player.seat(game.lineup)
        self._mode, self._has_agent = mode, has_agent
        self._entries = len(game.lineup)
        self.env = self._match.env
        self.feature_names = self.env.feature_names
        self._action_counts = {seat: len(self.env.actions(seat)) for seat in learners}

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(0.0, 1.0, (len(self.feature_names),), np.float32)

    def action_space(self, seat: Seat) -> spaces.Space[Any]:
        return spaces.Discrete(self._action_counts[seat])

    def reset(self, randoms: Sequence[np.random.Generator], fights: Ints) -> None:
        """Start these fights, each with a generator that draws its seed and its bot."""
        match = self._match
        if self._entries > 1:
            match.player.assign(np.array([r.integers(self._entries) for r in randoms]), fights)
        match.agent.recall(Memory(), fights)
        match.player.recall(Memory(), fights)
        match.begin(np.array([random.integers(1 << 62) for random in randoms]), fights)

    def step(self, actions: dict[Seat, ArrayLike]) -> Step:
        checked = self._checked(actions)
        return self._match.step(checked.get(Seat.PLAYER), checked.get(Seat.AGENT))

    def observe(self, seat: Seat) -> tuple[Vectors, Masks]:
        seen = self._seen(seat)
        return self._vectors(seen), self._legal(seen).view(np.int8)

    def action_masks(self, seat: Seat) -> Flags:
        return self._legal(self._seen(seat))

    def picture(self, fight: int) -> Picture:
        from game.ui.export.pictures import arena_picture

        record: Any = FightRecord(self._mode, "", self._recorder.stage, [self._frame(fight)])
        record.watched, record.over = True, bool(self.env.over[fight])
        return arena_picture(record)

    def __getstate__(self) -> dict[str, Any]:
        """A copy of the recorder would be cut off from the copy's fights."""
        return {key: value for key, value in vars(self).items() if key != "_recorder"}

    @cached_property
    def _recorder(self) -> Recorder[Any]:
        return MODES[self._mode].recorder(self.env, "")

    def _seen(self, seat: Seat) -> Any:
        return self.env.observe(seat, self._announced())

    def _vectors(self, seen: Any) -> Vectors:
        return seen.vectors

    def _legal(self, seen: Any) -> Flags:
        """Where a seat can only pass, every action does the same, so all count as legal."""
        return seen.legal | ~seen.legal.any(axis=1, keepdims=True)

    def _frame(self, fight: int) -> Any:
        announced = self._announced()
        return self._recorder.frame(fight, None if announced is None else announced[fight], None)

    def _checked(self, actions: dict[Seat, ArrayLike]) -> dict[Seat, Ints]:
        """An action outside the space is as harmless as an illegal one."""
        checked = {}
        for seat, given in actions.items():
            numbers = np.asarray(given, dtype=np.int64).reshape(self.env.count)
            is_inside = (numbers >= 0) & (numbers < self._action_counts[seat])
            checked[seat] = np.where(is_inside, numbers, NONE)
        return checked

    def _announced(self) -> Ints | None:
        return self._match.announced() if self._has_agent else None


def require(kind: str, name: str | None, known: Sequence[str]) -> None:
    if name is not None and name not in known:
        raise InputError(unknown(kind, str(name), known))
