"""Small cooperative games, for the tests of `learn_implant` and `LiveImplant`."""

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete, MultiDiscrete


class Rowing(gymnasium.Env):
    """The player mostly pulls on one side, and the ally earns `unit` for pulling on the other.

    The state is a stretch of river and a gust, neither of which matters. It never ends.
    """

    observation_space = MultiDiscrete([3, 2], start=[1, 0])
    action_space = Discrete(2, start=5)

    def __init__(self, side, unit=1.0):
        self.side, self.unit = side, unit
        self.steps = 0

    def reset(self, seed=None, options=None):
        super().reset(seed=seed)
        self.age = 0
        return np.array([1, 0]), {}

    def step(self, action):
        assert action in self.action_space
        self.steps, self.age = self.steps + 1, self.age + 1
        pulled = self.side if self.np_random.random() < 0.9 else 1 - self.side
        state = np.array([1 + self.age % 3, self.np_random.integers(2)])
        return state, self.unit * (action - 5 != pulled), False, False, {"player_action": pulled}


class Market(gymnasium.Env):
    """The player wanders among stalls, mostly in their own third of the market.

    Each stall has one good that pays, whoever the player is. With `masked`, the next good would
    pay more but is forbidden.
    """

    observation_space, action_space = Discrete(90), Discrete(4)

    def __init__(self, third, unit=1.0, fee=0.0, masked=False):
        self.third, self.unit, self.fee, self.masked = third, unit, fee, masked

    def reset(self, seed=None, options=None):
        super().reset(seed=seed)
        self.turn = 0
        return self.wander()

    def wander(self):
        third = self.third if self.np_random.random() < 0.93 else int(self.np_random.integers(3))
        self.stall = 30 * third + int(self.np_random.integers(30))
        info = {"player_action": third}
        if self.masked:
            info["action_mask"] = (np.arange(4) != (self.stall + 1) % 4).astype(np.int8)
        return self.stall, info

    def step(self, action):
        assert not (self.masked and action == (self.stall + 1) % 4), "a masked action was played"
        reward = self.unit * (action == self.stall % 4) - self.fee
        self.turn += 1
        state, info = self.wander()
        return state, reward, False, self.turn == 30, info


class Tug(gymnasium.Env):
    """Pulling to the side that the player pulls earns `unit`, and bracing earns the wind.

    The state is the wind and a number that means nothing, both measured in `metre` from `origin`.
    """

    observation_space, action_space = Box(-np.inf, np.inf, (1, 2), np.float64), Discrete(3)
    BRACE, TURNS = 2, 40

    def __init__(self, left_share, unit=1.0, fee=0.0, metre=1.0, origin=0.0):
        self.left_share, self.unit, self.fee = left_share, unit, fee
        self.metre, self.origin = metre, origin

    def reset(self, seed=None, options=None):
        super().reset(seed=seed)
        self.turn = 0
        return self.blow(), {}

    def blow(self):
        self.weather = self.np_random.random((1, 2))
        return self.origin + self.metre * self.weather

    def step(self, action):
        pull, self.turn = int(self.np_random.random() > self.left_share), self.turn + 1
        reward = self.unit * (self.weather[0, 0] if action == self.BRACE else action == pull)
        return (
            self.blow(),
            reward - self.fee,
            False,
            self.turn == self.TURNS,
            {"player_action": pull},
        )


def play(ally, game, seed, turns=30):
    """The actions taken, and the total reward."""
    (state, _), actions, total = game.reset(seed=seed), [], 0.0
    ally.begin()
    for _ in range(turns):
        actions.append(ally.act(state))
        state, reward, _, _, info = game.step(actions[-1])
        ally.observe(info["player_action"], reward)
        total += reward
    return actions, total


def total_reward(ally, game, seed):
    """Of one whole game."""
    (state, info), total, is_over = game.reset(seed=seed), 0.0, False
    ally.begin()
    while not is_over:
        state, reward, ended, cut_off, info = game.step(ally.act(state, info.get("action_mask")))
        ally.observe(info["player_action"], reward)
        total, is_over = total + reward, ended or cut_off
    return total
