"""The IMPLANT study: its model builder on problems that are not ours."""

from typing import Any

import gymnasium
import numpy as np

import ai
from ai.arrays import Floats
from game.lab.boss.bench import BossBench
from game.lab.text import WithCode

_DISCOUNT, _STEPS = 0.99, 500_000
_PROBLEMS: dict[str, tuple[str, dict[str, Any]]] = {
    "FrozenLake 4×4, slippery": ("FrozenLake", {"map_name": "4x4"}),
    "FrozenLake 8×8, slippery": ("FrozenLake", {"map_name": "8x8"}),
    "CliffWalking": ("CliffWalking", {}),
    "Taxi": ("Taxi", {}),
}


def make_problem(name: str) -> Any:
    family, settings = _PROBLEMS[name]
    versions = [key for key in gymnasium.registry if key.startswith(f"{family}-v")]
    return gymnasium.make(max(versions), **settings)


def start_values(env: Any, model: Any) -> tuple[float, float]:
    """The optimal value and that of the learned policy, from the environment's own tables."""
    world = env.unwrapped
    states, actions = world.observation_space.n, world.action_space.n
    moves, rewards = np.zeros((states, actions, states)), np.zeros((states, actions))
    for state, action in np.ndindex(states, actions):
        for chance, to, reward, ended in world.P[state][action]:
            moves[state, action, to] += chance * (not ended)
            rewards[state, action] += chance * reward

    def evaluate(policy: Any) -> Floats:
        rows = np.arange(states), policy
        return np.linalg.solve(np.eye(states) - _DISCOUNT * moves[rows], rewards[rows])

    learned = best = evaluate([model.action(state) for state in range(states)])
    while (greedy := rewards + _DISCOUNT * moves @ best).max(axis=1).sum() > best.sum() + 1e-8:
        best = evaluate(greedy.argmax(axis=1))
    return world.initial_state_distrib @ best, world.initial_state_distrib @ learned


def outside_problems(bench: BossBench) -> None:
    steps, rows, gaps = round(_STEPS * bench.effort), [], []
    for name in _PROBLEMS:
        bench.progress.check()
        env = make_problem(name)
        best, learned = start_values(env, ai.learn_model(env, steps, _DISCOUNT, bench.seed))
        gaps.append((best - learned) / abs(best))
        rows.append([name, f"{best:.4f}", f"{learned:.4f}", f"{gaps[-1]:.2%}"])
    bench.study.table(
        "Outside problems",
        WithCode(
            f"`ai.learn_model` on Gymnasium, with {steps:,} steps at discount {_DISCOUNT} and the "
            "same settings for all. The start values are exact."
        ),
        ["problem", "optimal", "learned", "short by"],
        rows,
    )
    goal = f"within 2% of the optimal start value in {_STEPS:,} steps"
    bench.study.target("Outside problems", goal, f"at worst {max(gaps):.2%}", max(gaps) <= 0.02)
