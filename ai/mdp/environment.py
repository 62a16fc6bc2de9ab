"""The model builder, for any environment with Gymnasium's `reset` and `step`."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Flags, Floats, Ints
from ..chance import derive_seed
from ..checks import checked_mask, checked_real, checked_whole, mask_in
from .action_values import ActionValues, Level
from .builder import ModelBuilder, Outcome, TrainingPhase
from .experience import END
from .spaces import Numbering

# Twelve equal phases. The first seek out ever more samples of every action, so that nothing is
# missed; the last stay near the best route, where exact estimates matter most.
_OPTIMISTIC_TRIES = (1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0)
_EXPLORE = 0.1
_BACKUPS_PER_STEP = 20
_ACCURACY = 1e-9  # Of the values, as a share of the largest reward.
_WIDEST_RANGE = 1e3  # A reward this many times the small ones does not loosen that accuracy.


@dataclass(frozen=True)
class LearnedModel:
    steps: int
    states: int
    backups: int
    values: ActionValues
    tries: Floats  # [state, action], in the order of the keys of `values`.
    numbering: Numbering
    first_action: int

    def action(self, state: Any, legal: ArrayLike | None = None) -> int:
        """The best action among those flagged in `legal`; by default, those legal in training.

        In a state never seen, it is the one that was best on average.
        """
        allowed = checked_mask("legal", legal, len(self.values.overall))
        states = np.array([self.numbering.number(state)])
        return int(self.values.best(states, allowed[None])[0]) + self.first_action


def learn_model(
    env: Any, steps: int = 100_000, discount: float = 0.99, seed: int = 0
) -> LearnedModel:
    """Learn an environment's transitions and rewards in exactly `steps` steps, and solve them.

    Where `reset` or `step` gives `info["action_mask"]`, only the actions that it flags are played.
    """
    checked_real("steps", steps, least=1)
    simulator = _OneEnvironment(env, None if seed is None else checked_whole("seed", seed))
    builder = ModelBuilder(simulator, discount, derive_seed("explore", seed))
    experience = builder.experience
    for done, tries in enumerate(_OPTIMISTIC_TRIES, start=1):
        length = math.ceil(steps * done / len(_OPTIMISTIC_TRIES)) - builder.steps
        builder.run(TrainingPhase(length, 0.0 if tries else _EXPLORE, _BACKUPS_PER_STEP, tries))
        builder.solve(_accuracy(experience.mean_rewards()))
    _value_dead_ends(builder, float(discount))
    return LearnedModel(
        builder.steps,
        experience.state_count - 1,
        experience.backups,
        *_advantages(builder, float(discount), simulator.final_masks),
        simulator.numbering,
        simulator.first_action,
    )


def _value_dead_ends(builder: ModelBuilder, discount: float) -> None:
    """Where rewards are costs, a state that was reached but never left must not look free.

    A first solution supposes that such a state costs the usual amount for ever. It then gets the
    median value that this gives the other states.
    """
    rewards = builder.experience.mean_rewards()
    was_left = rewards.max(axis=1) > -np.inf
    usual_reward = float(np.median(rewards[was_left].max(axis=1)))
    if usual_reward < 0 and not was_left[END + 1 :].all():
        builder.solve(_accuracy(rewards), dead_end_value=usual_reward / (1 - discount))
        usual_value = float(np.median(builder.experience.states["value"][was_left]))
        builder.solve(_accuracy(rewards), dead_end_value=min(0.0, usual_value))


def _accuracy(rewards: Floats) -> float:
    """The solver's accuracy, tightened where one huge reward would hide the small ones."""
    sizes = abs(rewards[np.isfinite(rewards) & (rewards != 0)])
    if not len(sizes):
        return _ACCURACY
    return _ACCURACY * min(1.0, max(_WIDEST_RANGE * sizes.min() / sizes.max(), 1e-100))


def _advantages(
    builder: ModelBuilder, discount: float, final_masks: dict[int, Flags]
) -> tuple[ActionValues, Floats]:
    """Each action's value less that of its state's best, or −inf if untried; and the tries."""
    keys, tries, returns = builder.experience.totals_by_key(discount)
    tried, was_left = tries > 0, tries.any(axis=1)
    values = np.divide(returns, tries, out=np.full(tries.shape, -np.inf), where=tried)
    values[was_left] -= values[was_left].max(axis=1, keepdims=True)
    totals, counts = (tries * np.where(tried, values, 0)).sum(axis=0), tries.sum(axis=0)
    overall = np.divide(totals, counts, out=np.full(len(totals), -np.inf), where=counts > 0)
    guesses = np.maximum(overall, overall[counts > 0].min())
    for row in np.flatnonzero(~was_left):
        values[row] = np.where(final_masks[int(keys[row])], guesses, -np.inf)
    return ActionValues(overall, (Level(1, keys, values),)), tries


class _OneEnvironment:
    """A `Simulator` with a batch of one."""

    def __init__(self, env: Any, seed: int | None) -> None:
        choices = Numbering.of_actions(env.action_space)
        self.actions, self.first_action = choices.count, choices.starts[0]
        self.numbering = Numbering.of_states(env.observation_space)
        self._env = env
        self._cut_off_masks: dict[int, Flags] = {}
        self._arrive(*env.reset(seed=seed))

    @property
    def final_masks(self) -> dict[int, Flags]:
        """The legal actions of the states in which play stopped, by state."""
        return self._cut_off_masks | {int(self._state[0]): self._legal}

    def observe(self) -> tuple[Ints, Flags]:
        return self._state, self._legal[None]

    def step(self, actions: Ints) -> Outcome:
        seen, reward, ended, cut_off, info = self._env.step(int(actions[0]) + self.first_action)
        rewards = np.array([checked_real("the environment's reward", reward)])
        if not ended:
            self._arrive(seen, info, is_final=cut_off)
        arrival = self._state
        if ended or cut_off:
            self._arrive(*self._env.reset())
        return Outcome(arrival, rewards, np.array([bool(ended)]))

    def _arrive(self, observation: Any, info: Any, is_final: bool = False) -> None:
        number = self.numbering.number(observation)
        self._legal = mask_in(info, self.actions, is_final)
        self._state = np.array([number], dtype=np.int64)
        if is_final:
            self._cut_off_masks[number] = self._legal
