"""One fight as a Gymnasium environment. Unless it is a board, it is interpreted."""

from typing import Any

import gymnasium
import numpy as np

from game.core.env import Seat, Vectors
from game.core.rules.engine import INTERPRETED
from game.envs.batch import RENDERING
from game.envs.board import batch_of


class SingleEnv(gymnasium.Env[Vectors, Any]):
    metadata = RENDERING

    def __init__(
        self, mode: str, seat: str, render_mode: str | None = None, **keywords: Any
    ) -> None:
        self._seat, self.render_mode = Seat[seat.upper()], render_mode
        self._batch = batch_of(
            mode, [self._seat], 1, INTERPRETED, render_mode=render_mode, **keywords
        )
        self.observation_space = self._batch.observation_space()
        self.action_space = self._batch.action_space(self._seat)
        self.feature_names = self._batch.feature_names
        self.action_names = self._batch.env.actions(self._seat)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Vectors, dict[str, Any]]:
        super().reset(seed=seed)
        self._batch.reset([self.np_random], np.array([0]))
        return self._observe()

    def step(self, action: Any) -> tuple[Vectors, float, bool, bool, dict[str, Any]]:
        step = self._batch.step({self._seat: action})
        if not step.played[0]:
            raise gymnasium.error.ResetNeeded("no fight is going on; call reset()")
        observation, info = self._observe()
        if step.ended[0]:
            info["won"] = bool(step.won[self._seat, 0])
        reward = float(step.rewards[self._seat, 0])
        return observation, reward, bool(step.terminated[0]), bool(step.truncated[0]), info

    def render(self) -> Any:
        return self._batch.picture(0) if self.render_mode else None

    def action_masks(self) -> Any:
        """The name under which sb3-contrib's MaskablePPO looks for the mask."""
        return self._batch.action_masks(self._seat)[0]

    def _observe(self) -> tuple[Vectors, dict[str, Any]]:
        vectors, masks = self._batch.observe(self._seat)
        return vectors[0], {"action_mask": masks[0]}
