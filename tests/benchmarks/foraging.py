"""Level-Based Foraging (Albrecht and Ramamoorthy), from the package `lbforaging`, for `library`.

The player is one of the package's four scripted agents. The reward is the share of the food that
the two have collected together. The observation is the package's own.
"""

import random
import sys
from functools import partial

import gymnasium
import lbforaging.foraging.environment

# Its agents import their own package under an older name.
sys.modules["foraging"] = lbforaging.foraging
sys.modules["foraging.environment"] = lbforaging.foraging.environment
from lbforaging.agents import H1, H2, H3, H4, RandomAgent  # noqa: E402

PLAYER_ACTIONS, DISCOUNT, STEPS = 6, 0.95, (300_000,)
PPO_RUNS = (("tuned", 300_000),)


class Foraging(gymnasium.Env):
    latest = None  # The game that was last reset, for a scripted ally to look at.

    def __init__(self, script):
        self.game, self.script = gymnasium.make("Foraging-8x8-2p-3f-v3").unwrapped, script
        self.observation_space = self.game.observation_space[0]
        self.action_space = self.game.action_space[0]

    def reset(self, seed=None, options=None):
        if seed is not None:
            random.seed(seed)
        Foraging.latest = self
        return self.game.reset(seed=seed)[0][0], {}

    def choice(self, script, seat):
        player = self.game.players[seat]
        return script(player)._step(self.game._make_obs(player)).value

    def step(self, action):
        theirs = self.choice(self.script, 1)
        states, rewards, is_over, _, _ = self.game.step([action, theirs])
        is_eaten = not self.game.field.any()
        return states[0], sum(rewards), is_eaten, is_over, {"player_action": theirs}


class ScriptedAlly:
    def __init__(self, script):
        self.script = script

    def begin(self):
        pass

    def observe(self, player_action, reward):
        pass

    def act(self, state, legal=None):
        return Foraging.latest.choice(self.script, 0)


SCRIPTS = {each.__name__: partial(ScriptedAlly, each) for each in (RandomAgent, H1, H2, H3, H4)}


def styles():
    return {script.__name__: Foraging(script) for script in (H1, H2, H3, H4)}


def other_players():
    return {}
