"""The model builder: runs Algorithm 1 against a batch of simulated episodes.

Only arrays cross between the simulator and the kernels, and control returns to Python after
every batch, so a build can report progress and be interrupted.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from ai.arrays import Flags, Floats, Ints, check_discount
from ai.mdp.action_values import ActionValues, Smoothing
from ai.mdp.experience import Experience
from ai.mdp.solver import solve_mdp
from ai.mdp.sweeping import Outlook, choose_actions, learn, reconsider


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
    curiosity: int = 0  # Seek out actions tried fewer times than this, however far away.


class ModelBuilder:
    def __init__(self, simulator: Simulator, discount: float, seed: int) -> None:
        check_discount(discount)
        self.experience = Experience(simulator.actions)
        self.steps = 0
        self._simulator = simulator
        self._discount = float(discount)
        self._seed = seed

    def run(self, phase: TrainingPhase, on_steps: Callable[[int], None] = lambda _: None) -> None:
        scale = self._reward_scale()
        hope = 2 * scale / (1 - self._discount)
        outlook = Outlook(self._discount, scale * 1e-4, float(phase.curiosity), hope)
        backups = 100 * self.experience.state_count if phase.curiosity else 0
        reconsider(self.experience.tables, outlook, backups)
        goal = self.steps + phase.steps
        while self.steps < goal:
            states, legal = self._simulator.observe()
            self.experience.reserve(len(states))
            tables = self.experience.tables
            actions = choose_actions(
                tables, states, legal, outlook, float(phase.explore), self._seed, self.steps
            )
            arrivals, rewards, ended = self._simulator.step(actions)
            backups = round(phase.backups_per_step * len(states))
            learn(tables, states, actions, rewards, arrivals, ended, outlook, backups)
            self.steps += len(states)
            on_steps(len(states))

    def solve(self, accuracy: float) -> None:
        """Solve the model learned so far, to within `accuracy` times the largest reward."""
        transitions, rewards = self.experience.model()
        tolerance = accuracy * self._reward_scale()
        guess = self.experience.states["value"]
        solution = solve_mdp(transitions, rewards, self._discount, tolerance, guess=guess)
        self.experience.set_values(solution.values)

    def action_values(self, smoothing: Smoothing) -> ActionValues:
        return ActionValues.estimate(self.experience, self._discount, smoothing)

    def _reward_scale(self) -> float:
        return self.experience.largest_reward() or 1.0
