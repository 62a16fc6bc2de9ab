"""`ai.learn_implant` on continuous games, beside hand-written scripts and Stable-Baselines3's PPO.

    pip install stable-baselines3 lbforaging pandas plotly networkx
    python -m tests.benchmarks.library [hunt] [smithy] [foraging]

None of those is a dependency of the project. Everything runs on one thread.
"""

import os

os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")

import argparse
import time
import warnings
from copy import deepcopy
from functools import partial
from importlib import import_module

import gymnasium
import numpy as np

import ai
from ai.implant.network import TapHistory
from ai.implant.tap import NO_ACTION
from tests.ai.games import total_reward

GAMES = {
    "hunt": "tests.ai.hunt",
    "smithy": "tests.ai.smithy",
    "foraging": "tests.benchmarks.foraging",
}
TRAINING_SEEDS, GAME_SEEDS = (11, 12, 13), range(10**6, 10**6 + 100)
# The number of games at once, and the rest. The second was the best of five tried on the hunt.
PPO_SETTINGS = {
    "defaults": (1, {}),
    "tuned": (48, dict(n_steps=32, batch_size=512, n_epochs=8, learning_rate=3e-3, gae_lambda=0.8)),  # noqa: C408
}


class WithTap(gymnasium.Wrapper):
    """It gives PPO the inputs that the library's network has, beside each style in turn."""

    def __init__(self, envs, player_actions, first):
        self.envs, self.player_actions, self.games = deepcopy(envs), player_actions, first
        super().__init__(self.envs[0])
        size = self.env.observation_space.shape[0] + TapHistory.RATES * player_actions
        self.observation_space = gymnasium.spaces.Box(-np.inf, np.inf, (size,), np.float32)

    def reset(self, seed=None, options=None):
        for number, env in enumerate(self.envs if seed is not None else ()):
            env.reset(seed=1000 * seed + number)
        self.games, self.history = self.games + 1, TapHistory(self.player_actions)
        self.env = self.envs[self.games % len(self.envs)]
        state, info = self.env.reset()
        return with_tap(state, self.history), info

    def step(self, action):
        state, *rest, info = self.env.step(int(action))
        note(self.history, info["player_action"])
        return with_tap(state, self.history), *rest, info


def with_tap(state, history):
    return np.concatenate([state, history.inputs[0]], dtype=np.float32)


def note(history, player_action):
    history.record(np.array([NO_ACTION if player_action is None else player_action]))


class PPOAlly:
    def __init__(self, model, player_actions):
        self.model, self.history = model, TapHistory(player_actions)

    def begin(self):
        pass

    def observe(self, player_action, reward):
        note(self.history, player_action)

    def act(self, state, legal=None):
        inputs = self.model.get_vec_normalize_env().normalize_obs(with_tap(state, self.history))
        return int(self.model.predict(inputs, deterministic=True)[0])


def by_ppo(game, settings, steps, seed):
    from stable_baselines3 import PPO
    from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize

    (count, keywords), styles = PPO_SETTINGS[settings], list(game.styles().values())
    envs = DummyVecEnv([partial(WithTap, styles, game.PLAYER_ACTIONS, n) for n in range(count)])
    scaled = VecNormalize(envs, gamma=game.DISCOUNT)
    model = PPO("MlpPolicy", scaled, gamma=game.DISCOUNT, seed=seed, **keywords)
    started = time.process_time()  # Importing PyTorch and making the model are not counted.
    model.learn(steps)
    return time.process_time() - started, {"": partial(PPOAlly, model, game.PLAYER_ACTIONS)}


def by_library(game, steps, seed):
    """The time is of the whole call: both networks, and its report."""
    started = time.process_time()
    model = ai.learn_implant(game.styles(), game.PLAYER_ACTIONS, steps, game.DISCOUNT, seed)
    ally = partial(ai.LiveImplant, model)
    return time.process_time() - started, {"": ally, ", no TAP": partial(ally, adapts=False)}


def mean_return(new_ally, envs):
    """Each game has a new ally, which knows nothing of the player."""
    return np.mean([total_reward(new_ally(), env, s) for env in envs.values() for s in GAME_SEEDS])


def show(game, name, allies, seconds=""):
    usual = [mean_return(each, game.styles()) for each in allies]
    others = game.other_players()
    unmet = f"{np.mean([mean_return(each, others) for each in allies]):.3g}" if others else ""
    spread = f" ({min(usual):.3g} to {max(usual):.3g})" * (len(usual) > 1)
    print(f"| {name} | {np.mean(usual):.3g}{spread} | {unmet} | {seconds} |", flush=True)


def measure(game):
    print("| Ally | Return | Beside other players | CPU seconds |\n|---|---|---|---|")
    for name, script in game.SCRIPTS.items():
        show(game, name, [script])
    learners = {f"`learn_implant`, {n:,}": partial(by_library, game, n) for n in game.STEPS}
    for settings, steps in game.PPO_RUNS:
        learners[f"PPO, {settings}, {steps:,}"] = partial(by_ppo, game, settings, steps)
    for name, learn in learners.items():
        times, allies = zip(*map(learn, TRAINING_SEEDS), strict=True)
        for kind in allies[0]:
            show(game, name + kind, [each[kind] for each in allies], f"{np.mean(times):.1f}")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.library")
    parser.add_argument("games", nargs="*", default=list(GAMES), help=", ".join(GAMES))
    warnings.filterwarnings("ignore", "In .* fresh games")
    for name in parser.parse_args().games:
        print(f"\n{name}\n")
        measure(import_module(GAMES[name]))


if __name__ == "__main__":
    main()
