"""How every tabular policy of any mode is learned."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.mdp.action_values import ActionValues, Smoothing
from ai.mdp.builder import ModelBuilder, Outcome, Simulator, TrainingPhase
from game.core.agent import Agent
from game.core.env import Env, Obs, Seat, Step
from game.core.jobs.progress import Checkpoint, Progress
from game.core.match import Match, Vacant
from game.storage.errors import InputError

MOST_STATES_MET = 1_000_000  # By one MDP. Each costs up to a few kilobytes.

# For each phase: the share of the steps at which it ends, its exploration, and how much of the
# older counts it keeps.
# The first is the paper's: always the least tried action. Such play never reaches the end of a
# fight, and distorts a coarse state, so its counts all but vanish once they have given a policy.
_PLAN = ((0.05, 1.0, 1.0), (0.15, 0.4, 0.01), (0.30, 0.25, 0.2), (0.60, 0.2, 0.5), (1.00, 0.2, 1.0))
_BACKUPS_PER_STEP = 0.01
_FIRST_CANDIDATE = 0.30  # Earlier policies are too rough to be worth a trial.


@dataclass(frozen=True)
class Trained:
    values: ActionValues
    steps: int
    states: int
    backups: int


class Episodes(Generic[Obs]):
    """An environment as the builder's `Simulator`: the agent's seat, in fights that never stop."""

    def __init__(self, env: Env[Obs], player: Agent[Any, Any], seed: int, ends: bool) -> None:
        """Without `ends`, the end of a fight only cuts it off, and the state after it has value."""
        self.actions = len(env.actions(Seat.AGENT))
        self._env, self._ends = env, ends
        self._match = Match(env, player, Vacant())
        self._random = np.random.default_rng(seed)
        self._seen = self._restart()

    def observe(self) -> tuple[Ints, Flags]:
        return self._seen

    def step(self, actions: Ints) -> Outcome:
        step, rewards = self._play(actions)
        cut_off = None if self._ends else self._states(self._env.observe(Seat.AGENT))
        self._seen = states, _ = self._restart()
        return Outcome(states if cut_off is None else cut_off, rewards, step.ended & self._ends)

    def _states(self, observation: Obs) -> Ints:
        return observation.states

    def _play(self, actions: Ints) -> tuple[Step, Floats]:
        step = self._match.step(agent_actions=actions)
        return step, step.rewards[Seat.AGENT]

    def _restart(self) -> tuple[Ints, Flags]:
        """Start each fight that is over again. Returns what the agent then sees."""
        fights = np.flatnonzero(self._env.over)
        self._match.begin(self._random.integers(1 << 62, size=len(fights)), fights)
        observation = self._env.observe(Seat.AGENT)
        return self._states(observation), observation.legal


def train(
    simulator: Simulator,
    steps: int,
    discount: float,
    smoothing: Smoothing,
    score: Callable[[ActionValues], float],
    seed: int,
    progress: Progress,
    shown_as: tuple[str, Callable[[ActionValues, Any], Agent[Any, Any]]] | None = None,
) -> Trained:
    """Learn in phases, and keep the policy that does best in real fights.

    For whoever watches the build, `shown_as` names the learner and makes an agent of its values.
    """
    builder = ModelBuilder(simulator, discount, seed)
    policies = []

    def on_steps(count: int) -> None:
        progress.advance(count)
        if builder.experience.state_count > MOST_STATES_MET:
            raise InputError(
                f"the build has met more than the limit of {MOST_STATES_MET:,} states. Lower "
                "`learning.steps_per_style`, or give the scenario fewer cooldowns and statuses"
            )

    for until, explore, decay in _PLAN:
        builder.experience.fade(decay)
        length = max(1, round(until * steps) - builder.steps)
        builder.run(TrainingPhase(length, explore, _BACKUPS_PER_STEP), on_steps)
        builder.solve(accuracy=2e-3)
        if until >= _FIRST_CANDIDATE:
            policies.append(builder.action_values(smoothing))
        if shown_as and progress.on_checkpoint:
            learner, agent = shown_as[0], partial(shown_as[1], builder.action_values(smoothing))
            progress.show(Checkpoint(learner, round(until * steps), steps, agent))
    best = max(policies, key=score)
    return Trained(best, builder.steps, builder.experience.state_count, builder.experience.backups)
