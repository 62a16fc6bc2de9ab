"""Many fights as one Gymnasium vector environment, on the compiled rules."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from ai.arrays import Flags, Floats, Ints
from game.core.env import Seat, Vectors
from game.core.rules.engine import COMPILED
from game.envs.batch import RENDERING
from game.envs.board import batch_of


class NativeVectorEnv(VectorEnv[Vectors, Any, Any]):
    """It plays the same fights as a `SyncVectorEnv` of single environments.

    A fight that has ended starts again on the next step, whose action is ignored.
    """

    metadata = RENDERING | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        mode: str,
        seat: str,
        num_envs: int,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        **keywords: Any,
    ) -> None:
        self._seat, self.num_envs, self.render_mode = Seat[seat.upper()], num_envs, render_mode
        self._batch = batch_of(
            mode, [self._seat], num_envs, COMPILED, render_mode=render_mode, **keywords
        )
        self._most_steps = max_episode_steps if (max_episode_steps or 0) > 0 else None
        self._randoms: dict[int, np.random.Generator] = {}  # For each fight that has been reset.
        self._steps = np.zeros(num_envs, dtype=np.int64)  # Each fight's steps so far.
        self.single_observation_space = self._batch.observation_space()
        self.single_action_space = self._batch.action_space(self._seat)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.feature_names = self._batch.feature_names
        self.action_names = self._batch.env.actions(self._seat)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Vectors, dict[str, Any]]:
        """With one seed, fight k gets that seed plus k.

        If `options["reset_mask"]` is given, only the fights that it marks are reset.
        """
        count, mask = self.num_envs, (options or {}).get("reset_mask")
        seeds: Any = [None] * count if seed is None else seed
        if isinstance(seed, int | np.integer):
            seeds = range(seed, seed + count)
        if len(seeds) != count:
            raise ValueError(f"give one seed, or one for each of the {count} fights")
        mask = np.ones(count, dtype=bool) if mask is None else np.asarray(mask)
        if mask.shape != (count,) or mask.dtype != bool or not mask.any():
            raise ValueError(f"reset_mask needs {count} booleans, of which at least one is True")
        for fight in (fights := np.flatnonzero(mask)).tolist():
            if seeds[fight] is not None or fight not in self._randoms:
                self._randoms[fight] = np.random.default_rng(seeds[fight])
        self._require_reset()
        self._restart(fights)
        return self._observe()

    def step(self, actions: Any) -> tuple[Vectors, Floats, Flags, Flags, dict[str, Any]]:
        self._require_reset()
        step, env = self._batch.step({self._seat: actions}), self._batch.env
        truncated, self._steps = step.truncated, self._steps + 1
        if self._most_steps:
            truncated = truncated | step.played & (self._steps >= self._most_steps)
        if not step.played.all():
            self._restart(np.flatnonzero(~step.played))
        observations, info = self._observe()
        env.over |= truncated
        if (ended := step.ended).any():
            info |= {"won": step.won[self._seat], "_won": ended}
        return observations, step.rewards[self._seat], step.terminated, truncated, info

    def action_masks(self) -> Flags:
        """[fight, action]"""
        return self._batch.action_masks(self._seat)

    @property
    def np_random_seed(self) -> Any:
        """Each fight's seed."""
        sequences: Any = (self._randoms[n].bit_generator.seed_seq for n in sorted(self._randoms))
        return tuple(each.entropy for each in sequences)

    def render(self) -> Any:
        return tuple(map(self._batch.picture, range(self.num_envs))) if self.render_mode else None

    def _require_reset(self) -> None:
        if len(self._randoms) < self.num_envs:
            raise ResetNeeded("call reset() first, for every fight")

    def _restart(self, fights: Ints) -> None:
        self._batch.reset([self._randoms[fight] for fight in fights.tolist()], fights)
        self._steps[fights] = 0

    def _observe(self) -> tuple[Vectors, dict[str, Any]]:
        vectors, masks = self._batch.observe(self._seat)
        return vectors, {"action_mask": masks, "_action_mask": np.ones(self.num_envs, dtype=bool)}
