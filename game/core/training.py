"""The lesson plan by which every policy of either mode is learned."""

from collections.abc import Callable
from dataclasses import dataclass

from ai.mdp.action_values import ActionValues, Smoothing
from ai.mdp.builder import Lesson, ModelBuilder, Simulator
from game.core.progress import Progress
from game.storage.errors import InputError

MOST_STATES_MET = 1_000_000  # By one MDP. Each costs up to a few kilobytes.

# For each lesson: the share of the steps at which it ends, its exploration, and how much of the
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


def train(
    simulator: Simulator,
    steps: int,
    discount: float,
    smoothing: Smoothing,
    merit: Callable[[ActionValues], float],
    seed: int,
    progress: Progress,
) -> Trained:
    """Learn in lessons, and keep the policy that does best in real fights."""
    builder = ModelBuilder(simulator, discount, seed)
    policies = []

    def on_steps(count: int) -> None:
        progress.advance(count)
        if builder.experience.state_count > MOST_STATES_MET:
            raise InputError(
                f"the build has met more than the limit of {MOST_STATES_MET:,} states. Lower "
                "`learning.steps_per_style`, or give the scenario fewer cooldowns and statuses"
            )

    for until, explore, keep in _PLAN:
        builder.experience.fade(keep)
        length = max(1, round(until * steps) - builder.steps)
        builder.study(Lesson(length, explore, _BACKUPS_PER_STEP), on_steps)
        builder.solve(accuracy=2e-3)
        if until >= _FIRST_CANDIDATE:
            policies.append(builder.action_values(smoothing))
    best = max(policies, key=merit)
    return Trained(best, builder.steps, builder.experience.state_count, builder.experience.backups)
