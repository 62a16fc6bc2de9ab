"""The model builder, for any environment with Gymnasium's `reset` and `step`."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ai.arrays import Flags, Ints
from ai.chance import derive_seed
from ai.mdp.action_values import ActionValues, Smoothing
from ai.mdp.builder import ModelBuilder, Outcome, TrainingPhase

# Twelve equal phases. The first seek out ever more samples of every action, so that nothing is
# missed; the last stay near the best route, where exact estimates matter most.
_CURIOSITY = (1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0)
_EXPLORE = 0.1
_BACKUPS_PER_STEP = 20


class _Numbering:
    """Numbers the elements of a Discrete or MultiDiscrete space, or of a Tuple of Discrete."""

    def __init__(self, space: Any, role: str) -> None:
        parts = getattr(space, "spaces", [space])
        if hasattr(space, "nvec"):
            self._sizes = np.ravel(space.nvec).tolist()
            self.starts = np.ravel(getattr(space, "start", [0] * len(self._sizes))).tolist()
        elif all(hasattr(part, "n") and not getattr(part, "shape", ()) for part in parts):
            self._sizes = [int(part.n) for part in parts]
            self.starts = [int(getattr(part, "start", 0)) for part in parts]
        else:
            raise ValueError(f"the {role} space must be discrete, not {space}")
        self.count = math.prod(self._sizes)
        if not 0 < self.count < 2**63:
            raise ValueError(f"the {role} space must have between 1 and 2**63 elements")

    def number(self, element: Any) -> int:
        digits = [element] if isinstance(element, int) else np.ravel(element).tolist()
        number = 0
        for digit, start, size in zip(digits, self.starts, self._sizes, strict=True):
            if not start <= digit < start + size:
                raise ValueError(f"{element} is outside the environment's space")
            number = number * size + int(digit) - start
        return number


class _OneEnvironment:
    """A `Simulator` with a batch of one."""

    def __init__(self, env: Any, seed: int) -> None:
        if not hasattr(env.action_space, "n"):
            raise ValueError(f"the action space must be Discrete, not {env.action_space}")
        choices = _Numbering(env.action_space, "action")
        self.actions, self.first_action = choices.count, choices.starts[0]
        self.numbering = _Numbering(env.observation_space, "observation")
        self._env = env
        self._legal = np.ones((1, self.actions), dtype=bool)
        self._state = self._numbered(env.reset(seed=seed)[0])

    def observe(self) -> tuple[Ints, Flags]:
        return self._state, self._legal

    def step(self, actions: Ints) -> Outcome:
        seen, reward, ended, cut_off, _ = self._env.step(int(actions[0]) + self.first_action)
        if not math.isfinite(reward):
            raise ValueError(f"the environment gave a reward of {reward}")
        arrival = self._state if ended else self._numbered(seen)
        self._state = self._numbered(self._env.reset()[0]) if ended or cut_off else arrival
        return Outcome(arrival, np.array([float(reward)]), np.array([bool(ended)]))

    def _numbered(self, observation: Any) -> Ints:
        return np.array([self.numbering.number(observation)], dtype=np.int64)


@dataclass(frozen=True)
class LearnedModel:
    steps: int
    states: int
    backups: int
    values: ActionValues
    _numbering: _Numbering
    _first_action: int

    def action(self, state: Any) -> int:
        """The best action. In a state never seen, the one that was best on average."""
        return self.values.action(self._numbering.number(state)) + self._first_action


def learn_model(
    env: Any, steps: int = 100_000, discount: float = 0.99, seed: int = 0
) -> LearnedModel:
    """Learn an environment's transitions and rewards in exactly `steps` steps, and solve them."""
    if steps < 1:
        raise ValueError(f"steps must be at least 1, not {steps}")
    simulator = _OneEnvironment(env, seed)
    builder = ModelBuilder(simulator, discount, derive_seed("explore", seed))
    for done, curiosity in enumerate(_CURIOSITY, start=1):
        length = math.ceil(steps * done / len(_CURIOSITY)) - builder.steps
        builder.run(
            TrainingPhase(length, 0.0 if curiosity else _EXPLORE, _BACKUPS_PER_STEP, curiosity)
        )
        builder.solve(accuracy=1e-9)
    experience = builder.experience
    return LearnedModel(
        builder.steps,
        experience.state_count - 1,
        experience.backups,
        builder.action_values(Smoothing()),
        simulator.numbering,
        simulator.first_action,
    )
