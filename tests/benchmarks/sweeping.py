"""Prioritized sweeping: its speed on the paper's workload, and what its order earns."""

import numba
import numpy as np

from ai.mdp.builder import ModelBuilder, Outcome, TrainingPhase
from ai.mdp.experience import Experience
from ai.mdp.solver import solve_mdp
from ai.mdp.sweeping import SweepSettings, learn, recompute
from game.boss.env import BossEnv
from game.boss.training.partners import generate_partners
from game.core.models.training import Episodes
from game.core.players.bots import BotAgent
from game.core.rules.engine import COMPILED
from game.modes import BOSS
from tests.benchmarks.measuring import Row, best_seconds
from tests.benchmarks.textbook import END, TextbookSweeper

EPOCHS, BACKUPS = 5000, 200
AGREEMENT = 0.99


def rows():
    scenario = BOSS.scenario()
    discount = scenario.learning.discount
    yield papers_workload(fights(scenario, 1), discount)
    yield order("the boss fight", fights(scenario, 600), 500_000, discount)
    yield order("a maze with one goal", Maze(), 500_000, 0.99)


def fights(scenario, count):
    styles = [number % len(scenario.styles) for number in range(count)]
    partners = BotAgent(generate_partners(scenario, styles, seed=1), COMPILED)
    return Episodes(BossEnv(scenario, count, COMPILED), partners, seed=2, ends=True)


def papers_workload(simulator, discount):
    """Both learn from one recording. With no threshold, the queue is seldom empty."""
    random, steps = np.random.default_rng(3), []
    for _ in range(EPOCHS):
        states, legal = simulator.observe()
        actions = (random.random(legal.shape) * legal).argmax(axis=1)
        arrivals, rewards, ended = simulator.step(actions)
        steps.append((states, actions, rewards, arrivals, ended))
    plain = [(s.item(), a.item(), r.item(), END if e else to.item()) for s, a, r, to, e in steps]
    done = {}

    def ours():
        experience, settings = Experience(simulator.actions), SweepSettings(discount, 0.0, 0.0, 0.0)
        for step in steps:
            experience.reserve(1)
            learn(experience.tables, *step, settings, BACKUPS)
        done["ours"] = experience.backups

    def theirs():
        sweeper = TextbookSweeper(discount)
        for step in plain:
            sweeper.learn(*step, BACKUPS)
        done["theirs"] = sweeper.backups

    our_time, their_time = best_seconds(ours, theirs)
    lead = (their_time / done["theirs"]) / (our_time / done["ours"])
    return Row(
        f"{EPOCHS:,} epochs of {BACKUPS} backups",
        f"{our_time:.2f} s for {done['ours']:,} backups; {lead:.0f}× for each "
        f"(theirs {their_time:.1f} s for {done['theirs']:,})",
    )


class Maze:
    """A grid with scattered walls, a reward at its centre, and a new random start on every step."""

    actions, side, count = 4, 100, 1000

    def __init__(self):
        self._random = np.random.default_rng(4)
        self._is_wall = self._random.random(self.side**2) < 0.2
        self._goal = (self.side + 1) * (self.side // 2)
        self._is_wall[self._goal] = False

    def observe(self):
        self._cells = self._random.choice(np.flatnonzero(~self._is_wall), self.count)
        return self._cells, np.ones((self.count, self.actions), dtype=bool)

    def step(self, actions):
        wanted = (self._cells + np.array([1, -1, self.side, -self.side])[actions]) % self.side**2
        cells = np.where(self._is_wall[wanted], self._cells, wanted)
        return Outcome(cells, (cells == self._goal).astype(float), cells == self._goal)


def order(name, simulator, steps, discount):
    """From values of 0 on a learned model, until the greedy action is optimal on most visits."""
    builder = ModelBuilder(simulator, discount, seed=5)
    builder.run(TrainingPhase(steps, explore=1.0, backups_per_step=0))
    experience = builder.experience
    model, rewards = experience.model()
    arrays = (model.indptr, model.indices, model.data, rewards, discount)
    best = action_values(*arrays, solve_mdp(model, rewards, discount, 1e-10).values)
    is_optimal = best >= best.max(axis=1, keepdims=True) - 1e-8
    visits = experience.pairs["tries"].sum(axis=1)

    def is_settled(values):
        greedy = action_values(*arrays, values).argmax(axis=1)
        return visits[is_optimal[np.arange(len(greedy)), greedy]].sum() >= AGREEMENT * visits.sum()

    stride, values, plain = len(rewards) // 20, np.zeros(len(rewards)), 0
    while not is_settled(values):
        sweep_in_order(*arrays, values, plain, stride)
        plain += stride

    settings = SweepSettings(discount, 0.0, 0.0, 0.0)
    experience.states["priority"], experience.states["queue_place"] = 0, -1
    experience.tables.size["queued"] = 0
    experience.set_values(np.zeros(len(rewards)))
    recompute(experience.tables, settings, stride)
    no_steps = [np.zeros(0, kind) for kind in (np.int64, np.int64, float, np.int64, bool)]
    while not is_settled(experience.states["value"].copy()):
        learn(experience.tables, *no_steps, settings, stride)
    return Row(
        f"Backups to the same policy, in {name} ({len(rewards):,} states)",
        f"{experience.backups:,} by priority, {plain:,} in plain order: "
        f"{plain / experience.backups:.1f}×",
    )


@numba.njit
def action_value(starts, columns, chances, rewards, discount, values, state, action):
    row, future = state * rewards.shape[1] + action, 0.0
    for entry in range(starts[row], starts[row + 1]):
        future += chances[entry] * values[columns[entry]]
    return rewards[state, action] + discount * future


@numba.njit
def action_values(starts, columns, chances, rewards, discount, values):
    q_values = np.empty(rewards.shape)
    for state, action in np.ndindex(rewards.shape):
        q_values[state, action] = action_value(
            starts, columns, chances, rewards, discount, values, state, action
        )
    return q_values


@numba.njit
def sweep_in_order(starts, columns, chances, rewards, discount, values, done, backups):
    """Gauss-Seidel sweeps, in the order in which the states were met."""
    for backup in range(done, done + backups):
        state, best = backup % len(values), -np.inf
        for action in range(rewards.shape[1]):
            value = action_value(starts, columns, chances, rewards, discount, values, state, action)
            best = max(best, value)
        values[state] = best
