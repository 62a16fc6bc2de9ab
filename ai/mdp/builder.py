"""The model builder: runs Algorithm 1 against a batch of simulated episodes.

Only arrays cross between the simulator and the kernels, and control returns to Python after
every batch, so a build can report progress and be interrupted.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from ..arrays import Flags, Floats, Ints
from ..checks import checked_discount
from .action_values import ActionValues, Smoothing
from .experience import Experience
from .solver import iterate_policies
from .sweeping import SweepSettings, choose_actions, learn, recompute


class Outcome(NamedTuple):
    states: Ints  # Where each action led, before any restart. Unused where `ended`.
    rewards: Floats
    ended: Flags  # Nothing follows. False for an episode that was only cut off.


class Simulator(Protocol):
    """Episodes side by side. One that ends, or is cut off, starts again by itself."""

    @property
    def actions(self) -> int: ...

    def observe(self) -> tuple[Ints, Flags]:
        """Each episode's state and legal actions. With none legal, it is given action 0."""

    def step(self, actions: Ints) -> Outcome: ...


@dataclass(frozen=True)
class TrainingPhase:
    """A stretch of simulation."""

    steps: int
    explore: float  # The chance of the least tried action. The paper always takes it.
    backups_per_step: float
    optimistic_tries: int = 0  # Seek out actions with fewer tries than this, however far away.


class ModelBuilder:
    def __init__(self, simulator: Simulator, discount: float, seed: int) -> None:
        self.experience = Experience(simulator.actions)
        self.steps = 0
        self._simulator = simulator
        self._discount = checked_discount(discount)
        self._seed = seed

    def run(self, phase: TrainingPhase, on_steps: Callable[[int], None] = lambda _: None) -> None:
        scale = self._reward_scale()
        optimistic_value = 2 * scale / (1 - self._discount)
        settings = SweepSettings(
            self._discount, scale * 1e-4, float(phase.optimistic_tries), optimistic_value
        )
        backups = 100 * self.experience.state_count if phase.optimistic_tries else 0
        recompute(self.experience.tables, settings, backups)
        goal = self.steps + phase.steps
        while self.steps < goal:
            states, legal = self._simulator.observe()
            self.experience.reserve(len(states))
            tables = self.experience.tables
            actions = choose_actions(
                tables, states, legal, settings, float(phase.explore), self._seed, self.steps
            )
            arrivals, rewards, ended = self._simulator.step(actions)
            backups = round(phase.backups_per_step * len(states))
            learn(tables, states, actions, rewards, arrivals, ended, settings, backups)
            self.steps += len(states)
            on_steps(len(states))

    def solve(self, accuracy: float, dead_end_value: float = 0.0) -> None:
        """Solve the model learned so far, to within `accuracy` times the largest reward.

        `dead_end_value` is the value of a state in which no action has been tried.
        """
        transitions, rewards = self.experience.model(dead_end_value)
        tolerance = accuracy * self._reward_scale()
        guess = self.experience.states["value"]
        solution = iterate_policies(transitions, rewards, self._discount, tolerance, guess)
        self.experience.set_values(solution.values)

    def action_values(self, smoothing: Smoothing) -> ActionValues:
        return ActionValues.estimate(self.experience, self._discount, smoothing)

    def _reward_scale(self) -> float:
        return self.experience.largest_reward() or 1.0
