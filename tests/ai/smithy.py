"""The second continuous game, on which the learner was never tuned: an apprentice tends a forge.

The smith draws iron when it is very hot, bends it when it is cooler, and tempers it cooler still.
The fire answers slowly, coal must be fetched, and the game ends if the fire dies or the iron burns.
"""

import math

import gymnasium
import numpy as np

WAIT, PUMP, STOKE, DAMP, FETCH, RAKE = range(6)
BEST_HEATS = (1150, 800, 450)  # In degrees, for each of the smith's three actions.
COLD, BURNT, TURNS = 180, 1400, 120


class Smithy(gymnasium.Env):
    observation_space = gymnasium.spaces.Box(0, 2000, (7,), np.float64)
    action_space = gymnasium.spaces.Discrete(6)

    def __init__(self, habits, later=None):
        self.habits = np.cumsum([habits, later or habits], axis=1) / sum(habits)

    def reset(self, seed=None, options=None):
        super().reset(seed=seed)
        self.fire = self.iron = self.np_random.uniform(500, 1000)
        self.coal, self.air, self.ash, self.bucket, self.wind, self.turn = 2.0, 0.3, 0.0, 3, 0.5, 0
        return self.seen()

    def seen(self):
        state = self.fire, self.iron, self.coal, self.air, self.ash, self.bucket, self.wind
        mask = [True, True, self.bucket > 0, True, self.bucket < 3, True]
        return np.array(state), {"action_mask": np.array(mask, np.int8)}

    def step(self, action):
        gust, choice, pause = self.np_random.random(3).tolist()
        stokes = action == STOKE and self.bucket > 0
        self.bucket = 3 if action == FETCH else self.bucket - stokes
        self.wind += 0.3 * (gust - self.wind)
        self.air = min(1.0, 0.8 * self.air + 0.3 * (action == PUMP) + 0.05 * self.wind)
        burned = self.coal * (0.03 + 0.15 * self.air) * (1 - self.ash)
        self.coal = min(5.0, self.coal - burned + 1.2 * stokes)
        self.ash = 0.0 if action == RAKE else min(0.9, self.ash + 0.05 * burned)
        self.fire += 600 * burned - (0.25 if action == DAMP else 0.1) * self.fire
        self.iron += 0.4 * (self.fire - self.iron)
        work = int(np.searchsorted(self.habits[int(self.turn >= TURNS // 2)], choice))
        is_working, self.turn = pause > 0.3, self.turn + 1
        coins = 0.05 * is_working * math.exp(-(((self.iron - BEST_HEATS[work]) / 130) ** 2))
        is_ruined = self.fire < COLD or self.iron > BURNT
        state, info = self.seen()
        info["player_action"] = work if is_working else None
        return state, coins - 0.004 * stokes - 0.3 * is_ruined, is_ruined, self.turn == TURNS, info


def styles():
    shares = {"draws": (14, 3, 3), "bends": (3, 14, 3), "tempers": (3, 3, 14)}
    return {name: Smithy(habits) for name, habits in shares.items()}


def other_players():
    return {"changes": Smithy((14, 3, 3), (3, 3, 14)), "mixes": Smithy((10, 10, 0))}


class Script:
    """The hand-written adaptive apprentice. Its numbers are the best that a random search found."""

    NUMBERS = (0.97, 0.95, 8, 62, 1.16, 0.58, 0.41)

    def __init__(self, numbers=NUMBERS):
        self.decay, self.ahead, self.under, self.over, self.fuel, self.ash, self.lag = numbers
        self.counts = [0.0, 0.1, 0.0]

    def begin(self):
        pass

    def observe(self, work, reward):
        if work is not None:
            self.counts = [self.decay * n + (w == work) for w, n in enumerate(self.counts)]

    def act(self, state, legal=None):
        fire, iron, coal, air, ash, bucket, _ = state.tolist()
        wanted = BEST_HEATS[self.counts.index(max(self.counts))]
        rise = 600 * coal * (0.03 + 0.15 * air) * (1 - ash) - 0.1 * fire
        error = self.lag * fire + (1 - self.lag) * iron + self.ahead * rise - wanted
        if error > self.over:
            return DAMP
        if error < -self.under:
            if coal < self.fuel * wanted / 800:
                return STOKE if bucket else FETCH
            return RAKE if ash > self.ash else PUMP
        return FETCH if not bucket else RAKE if ash > self.ash / 2 else WAIT


# For `tests.benchmarks.library`.
PLAYER_ACTIONS, DISCOUNT, STEPS, SCRIPTS = 3, 0.9, (30_000, 100_000, 300_000), {"Script": Script}
PPO_RUNS = (("defaults", 100_000), ("tuned", 100_000), ("tuned", 300_000))
