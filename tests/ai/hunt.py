"""The first continuous game, on which the learner was tuned: a hound helps a hunter with a boar.

A spear wants the boar near the hunter, a bow wants it far off, and a net wants it pinned. The
state is 13 numbers in pixels and points, none of which tells the hunter's weapon.
"""

import random

import gymnasium
import numpy as np

CHASE, BITE, DRIVE, LURE, PIN, REST = range(6)
SPEAR, BOW, NET = range(3)
WIDTH, HEIGHT, TURNS = 800, 600, 60
JAWS, BARK, TUSKS = 80, 170, 100  # Ranges.


def inside(point):
    return complex(min(max(point.real, 0), WIDTH), min(max(point.imag, 0), HEIGHT))


def toward(start, end, most):
    gap = end - start
    return gap * min(1, most / (abs(gap) or 1))


class Hunt(gymnasium.Env):
    observation_space = gymnasium.spaces.Box(-np.inf, np.inf, (13,), np.float32)
    action_space = gymnasium.spaces.Discrete(6)

    def __init__(self, habits, later=None):
        """`habits` are the hunter's shares of each weapon, and `later` those of the second half."""
        self.habits = habits, later or habits

    def reset(self, seed=None, options=None):
        if seed is not None or not hasattr(self, "dice"):
            self.dice = random.Random(seed)
        draw = self.dice.uniform
        self.hound, self.boar, self.hunter = (
            complex(draw(150, WIDTH - 150), draw(100, HEIGHT - 100)) for _ in range(3)
        )
        self.speed, self.rage, self.stamina, self.pinned, self.turn = 0j, 0.0, 1.0, 0, 0
        return self.seen(), {}

    def seen(self):
        points = self.hound, self.boar, self.hunter, self.speed
        numbers = [part for point in points for part in (point.real, point.imag)]
        apart = abs(self.hound - self.boar), abs(self.hunter - self.boar)
        return np.array([*numbers, *apart, self.rage, self.stamina, self.pinned], np.float32)

    def step(self, action):
        reward = self.hounds_turn(action)
        habits, far = self.habits[self.turn >= TURNS // 2], abs(self.hunter - self.boar)
        weapon, is_reloading = self.dice.choices(range(3), habits)[0], self.dice.random() < 0.15
        if not is_reloading:
            by_weapon = max(0, 1 - far / 200), min(1, max(0, far - 200) / 200), self.pinned > 0
            reward += 8 * by_weapon[weapon]
        reward -= self.boars_turn()
        self.turn += 1
        info = {"player_action": None if is_reloading else weapon}
        return self.seen(), reward, False, self.turn == TURNS, info

    def hounds_turn(self, action):
        near = abs(self.hound - self.boar)
        self.stamina = min(1.0, self.stamina + (0.3 if action == REST else 0.04))
        if action == CHASE:
            self.hound += toward(self.hound, self.boar, 110)
        elif action == REST:
            self.hound = inside(self.hound - toward(self.hound, self.boar, 1) * 60)
        elif action in (DRIVE, LURE) and near < BARK:
            push = toward(self.boar, self.hunter, 60) * (1 if action == DRIVE else -1)
            self.boar, self.speed, self.rage = inside(self.boar + push), push / 4, self.rage + 3
            self.hound += toward(self.hound, self.boar, 40)
        elif action == PIN and near < JAWS and self.stamina >= 0.35:
            self.stamina, self.pinned, self.rage = self.stamina - 0.35, 3, self.rage + 10
        elif action == BITE and near < JAWS and self.stamina >= 0.1:
            self.stamina, self.rage = self.stamina - 0.1, self.rage + 12
            return 3.0
        return 0.0

    def boars_turn(self):
        """Returns the damage to the hound."""
        jolt, stroll = (complex(self.dice.gauss(0, 14), self.dice.gauss(0, 14)) for _ in range(2))
        self.hunter = inside(self.hunter + stroll + toward(self.hunter, self.boar, 6))
        self.speed = 0j if self.pinned else 0.7 * self.speed + jolt
        self.boar, self.pinned = inside(self.boar + self.speed), max(0, self.pinned - 1)
        self.rage = max(0.0, self.rage - 2)
        if self.rage < 70:
            return 0.0
        self.rage = 0.0
        return 12.0 * (abs(self.hound - self.boar) < TUSKS)


def styles():
    shares = {"spear": (8, 1, 1), "bow": (1, 8, 1), "net": (1, 1, 8)}
    return {name: Hunt(habits) for name, habits in shares.items()}


def other_players():
    """Not met in training: one who changes weapon halfway, and one who mixes two."""
    return {"changes": Hunt((8, 1, 1), (1, 8, 1)), "mixes": Hunt((1, 0, 1))}


class Script:
    """The hand-written adaptive hound. Its numbers are the best that a random search found."""

    NUMBERS = (0.86, 33, 379, 89, 0.14, 1)

    def __init__(self, numbers=NUMBERS):
        self.decay, self.near, self.far, self.rage, self.spare, self.repin = numbers
        self.counts = [0.0] * 3

    def begin(self):
        pass

    def observe(self, weapon, reward):
        if weapon is not None:
            self.counts = [self.decay * n + (w == weapon) for w, n in enumerate(self.counts)]

    def act(self, state, legal=None):
        *_, gap, far, rage, stamina, pinned = state.tolist()
        weapon = self.counts.index(max(self.counts)) if any(self.counts) else None
        if (weapon == SPEAR and far > self.near) or (weapon == BOW and far < self.far):
            return CHASE if gap >= BARK else DRIVE if weapon == SPEAR else LURE
        if weapon == NET and pinned < self.repin:
            return REST if stamina < 0.31 and gap < 20 else CHASE if gap >= JAWS else PIN
        if gap >= JAWS:
            return CHASE
        is_fit = rage < self.rage and stamina >= (0.35 * (weapon == NET) + self.spare)
        if is_fit:
            return BITE
        return DRIVE if weapon == SPEAR else LURE if weapon == BOW else REST if gap < 20 else CHASE


# For `tests.benchmarks.library`.
PLAYER_ACTIONS, DISCOUNT, STEPS, SCRIPTS = 3, 0.9, (30_000, 100_000, 300_000), {"Script": Script}
PPO_RUNS = (("defaults", 100_000), ("tuned", 100_000), ("tuned", 300_000))
