"""One fight with a learner in each seat, as a PettingZoo parallel environment."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from pettingzoo import ParallelEnv

from ai.arrays import Flags
from game.core.env import Seat, Vectors
from game.core.rules.engine import INTERPRETED
from game.envs.batch import RENDERING, File, Picture
from game.envs.board import batch_of
from game.modes import MODES

Infos = dict[str, dict[str, Any]]


class BothSeats(ParallelEnv[str, Vectors, Any]):
    """Both choose at once, so nothing is announced. On a board they take turns to wait."""

    def __init__(
        self,
        mode: str,
        scenario: File = None,
        difficulty: str | None = None,
        render_mode: str | None = None,
        relics: str | Sequence[str] = (),
    ) -> None:
        keywords: Any = {"scenario": scenario, "difficulty": difficulty, "render_mode": render_mode}
        self._batch = batch = batch_of(mode, list(Seat), 1, INTERPRETED, relics=relics, **keywords)
        self._seats = {"player": Seat.PLAYER, MODES[mode].agent_role: Seat.AGENT}
        # Until it is given a seed it holds no generator, so that copies do not share their dice.
        self._random: np.random.Generator | None = None
        self.metadata = RENDERING | {"name": f"adaptive_arena_{mode}_v0"}
        self.render_mode = render_mode
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        self.observation_spaces = {name: batch.observation_space() for name in self._seats}
        self.action_spaces = {name: batch.action_space(s) for name, s in self._seats.items()}
        self.feature_names = batch.feature_names
        self.action_names = {name: batch.env.actions(s) for name, s in self._seats.items()}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Vectors], Infos]:
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self._batch.reset([self._random or np.random.default_rng()], np.array([0]))
        self.agents = list(self._seats)
        return self._observe()

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[dict[str, Vectors], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        if not self.agents:
            raise ResetNeeded("no fight is going on; call reset()")
        step = self._batch.step({seat: actions[name] for name, seat in self._seats.items()})
        observations, infos = self._observe()
        if step.ended[0]:
            self.agents = []
            for name, seat in self._seats.items():
                infos[name]["won"] = bool(step.won[seat, 0])
        return (
            observations,
            {name: float(step.rewards[seat, 0]) for name, seat in self._seats.items()},
            dict.fromkeys(self._seats, bool(step.terminated[0])),
            dict.fromkeys(self._seats, bool(step.truncated[0])),
            infos,
        )

    def render(self) -> Picture | None:
        return self._batch.picture(0) if self.render_mode else None

    def action_masks(self) -> dict[str, Flags]:
        return {name: self._batch.action_masks(seat)[0] for name, seat in self._seats.items()}

    def _observe(self) -> tuple[dict[str, Vectors], Infos]:
        seen = {name: self._batch.observe(seat) for name, seat in self._seats.items()}
        observations = {name: vectors[0] for name, (vectors, _) in seen.items()}
        return observations, {name: {"action_mask": masks[0]} for name, (_, masks) in seen.items()}
