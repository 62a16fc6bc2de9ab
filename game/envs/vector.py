"""Many fights as one Gymnasium vector environment, on the compiled rules."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from ai.arrays import Flags, Floats
from game.core.engine import COMPILED
from game.core.env import Seat, Vectors
from game.envs.batch import RENDERING, Batch


class NativeVectorEnv(VectorEnv[Vectors, Any, Any]):
    """A fight that has ended starts again on the next step, whose action is ignored."""

    metadata = RENDERING | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self, mode: str, seat: str, num_envs: int, render_mode: str | None = None, **keywords: Any
    ) -> None:
        self._seat, self.num_envs, self.render_mode = Seat[seat.upper()], num_envs, render_mode
        self._batch = Batch(
            mode, [self._seat], num_envs, COMPILED, render_mode=render_mode, **keywords
        )
        self.single_observation_space = self._batch.observation_space()
        self.single_action_space = self._batch.action_space(self._seat)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.feature_names = self._batch.env.feature_names
        self.action_names = self._batch.env.actions(self._seat)

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Vectors, dict[str, Any]]:
        """One generator serves all the fights, so a list of seeds seeds it together."""
        if isinstance(seed, Sequence):
            self.np_random = np.random.default_rng(seed)
        else:
            super().reset(seed=seed)
        self._batch.reset(self.np_random, np.arange(self.num_envs))
        return self._observe()

    def step(self, actions: Any) -> tuple[Vectors, Floats, Flags, Flags, dict[str, Any]]:
        step = self._batch.step({self._seat: actions})
        if not step.played.all():
            self._batch.reset(self.np_random, np.flatnonzero(~step.played))
        observations, info = self._observe()
        if (ended := step.ended).any():
            info |= {"won": step.won[self._seat], "_won": ended}
        return observations, step.rewards[self._seat], step.terminated, step.truncated, info

    def render(self) -> Any:
        return tuple(map(self._batch.picture, range(self.num_envs))) if self.render_mode else None

    def _observe(self) -> tuple[Vectors, dict[str, Any]]:
        vectors, masks = self._batch.observe(self._seat)
        return vectors, {"action_mask": masks, "_action_mask": np.ones(self.num_envs, dtype=bool)}
