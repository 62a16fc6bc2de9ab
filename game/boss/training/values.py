"""Learns the value network: one function of the fight and the TAP, or of the fight alone."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ai.arrays import Flags, Floats, Ints
from ai.chance import derive_seed
from ai.implant.network import lasting_decay
from ai.records import Table
from ai.values.network import Options, ValueNetwork
from ai.values.q_lambda import Settings, learn_values
from game.boss.agents.potential import Potential
from game.boss.agents.tap_inputs import TapInputs
from game.boss.env import BossEnv
from game.boss.rules.bots import Bot
from game.boss.scenario import BossScenario
from game.boss.training.partners import (
    DODGE_RULE,
    FIRST_SET_UP_RULE,
    class_weights,
    generate_partners,
)
from game.core.env import Seat, Vectors
from game.core.players.bot_file import LONGEST_SEQUENCE
from game.core.rules.engine import COMPILED

_STEPS_PER_STYLE_STEP = 2
_FIGHTS = 512
_PARTNERS = 3000
_BLANK = 0.25  # The share of fights in which the TAP stays blank. They teach the MDP's set.
_CARRIED = 0.3  # The share that start with the TAP of the fight before,
_SAME_PARTNER = 0.7  # and the share of those in which it is of the same partner.
_CHANGES_PER_FIGHT = 0.25  # Of partner, in a fight that lasts to the turn limit.
_WINDOWS = (2.0, 30.0)  # The range of 1 / (1 − decay), for decays from 0.5 to 0.97.
_SETTLING_TURNS = 30
# With fewer steps than this, the usual batches would leave too few updates to learn anything.
_FEW_STEPS, _SMALL_BATCHES = 1_000_000, Settings(turns_at_once=4, batch=256)
_REDRAWN = 0.5  # The share of partners who get any mix of classes.
_DODGING = (0.65, 1.0)
_ERRATIC = 0.4  # The share of those who also use abilities with no regard to what they do.
_MOST_NOISE = 0.6  # The most weight that goes to such abilities.
_STREAKY = 0.2  # The share who keep to one class for a few turns, and then to another.
_STREAKS = (2, 8)
# How a partner meets each set-up: it may finish it, take no notice of it, or turn to another class.
_FINISHES, _REFUSES = 0.45, 0.15


def network_steps(scenario: BossScenario) -> int:
    return _STEPS_PER_STYLE_STEP * scenario.learning.steps_per_style


def learn_network(
    scenario: BossScenario,
    seed: int,
    on_steps: Callable[[int], object],
    on_network: Callable[[ValueNetwork, int, int], object] = lambda *_: None,
    *,
    reads_tap: bool,
) -> ValueNetwork:
    seed = derive_seed("build", seed, "network")
    task = (FightsWithTaps if reads_tap else Fights)(scenario, seed)
    steps = network_steps(scenario)
    settings = _SMALL_BATCHES if steps < _FEW_STEPS else None
    return learn_values(task, steps, settings, seed + 3, on_steps, on_network)


def typical_taps(scenario: BossScenario, network: ValueNetwork, seed: int) -> Floats:
    """[style, input]: the mean of the TAP's inputs beside generated partners of each style."""
    task = _SteadyPartners(scenario, derive_seed("build", seed, "typical"))
    for _ in range(_SETTLING_TURNS):
        task.step(network.quick_values(task.options()).argmax(axis=1))
    inputs = task.tap_inputs()
    return np.array([inputs[task.styles == s].mean(axis=0) for s in range(len(scenario.styles))])


def or_wait(legal: Flags) -> Flags:
    """A fallen ally waits whatever it chooses, so its first ability stands for that wait."""
    options = legal.copy()
    options[:, 0] |= ~legal.any(axis=1)
    return options


class Fights:
    """The ally's seat as a `Task`, beside a partner who is drawn anew for each fight."""

    def __init__(self, scenario: BossScenario, seed: int) -> None:
        self._env, self._potential = BossEnv(scenario, _FIGHTS, COMPILED), Potential(scenario)
        self._random = np.random.default_rng(seed + 2)
        count = min(_PARTNERS, max(_FIGHTS, network_steps(scenario) // 1000))
        self._pool = varied_partners(scenario, count, seed)
        self._partners: Any = self._pool[np.arange(_FIGHTS)]
        self._change_rate = _CHANGES_PER_FIGHT / scenario.turn_limit
        self._restart(np.arange(_FIGHTS))

    def options(self) -> Options:
        return Options(self._features()[:, None], or_wait(self._seen.legal))

    def step(self, chosen: Ints) -> tuple[Floats, Flags]:
        env, before = self._env, self._seen.healths
        step = env.step(env.observe(Seat.PLAYER).bot_actions(self._partners), chosen)
        rewards = self._potential.rewards(before, env.observe(Seat.AGENT).healths, step)
        self._note(step.actions[Seat.PLAYER])
        self._replace_partners(np.flatnonzero(self._random.random(_FIGHTS) < self._change_rate))
        self._restart(np.flatnonzero(step.ended))
        return rewards, step.ended

    def _features(self) -> Vectors:
        return self._seen.inputs

    def _note(self, partner_actions: Ints) -> None:
        pass

    def _meet(self, fights: Ints) -> None:
        self._replace_partners(fights)

    def _replace_partners(self, fights: Ints) -> None:
        for fight in fights.tolist():
            self._partners[fight] = self._pool[self._random.integers(len(self._pool))]

    def _restart(self, fights: Ints) -> None:
        self._meet(fights)
        self._env.reset(self._random.integers(1 << 62, size=len(fights)), fights)
        self._seen = self._env.observe(Seat.AGENT)


class FightsWithTaps(Fights):
    """Each fight has a TAP with a decay of its own, so that the network suits any."""

    def __init__(self, scenario: BossScenario, seed: int) -> None:
        self._abilities, self._inputs = len(scenario.abilities), TapInputs(scenario)
        decays = (1 - 1 / np.geomspace(*_WINDOWS, _FIGHTS)).tolist()
        self._decays = np.array([[decay, lasting_decay(decay)] for decay in decays])[..., None]
        self._sums = np.zeros((_FIGHTS, 2, self._inputs.increments.shape[-1]))
        self._is_blank = np.zeros(_FIGHTS, dtype=bool)
        super().__init__(scenario, seed)

    def tap_inputs(self) -> Floats:
        return self._inputs.from_sums(self._sums)

    def _features(self) -> Vectors:
        self._contexts = self._seen.contexts
        return np.hstack([self._seen.inputs, self.tap_inputs()], dtype=np.float32)

    def _note(self, partner_actions: Ints) -> None:
        noted = np.flatnonzero((partner_actions < self._abilities) & ~self._is_blank)
        added = self._inputs.increments[self._contexts[noted], partner_actions[noted]]
        self._sums[noted] = self._sums[noted] * self._decays[noted] + added[:, None]

    def _meet(self, fights: Ints) -> None:
        draws = self._random.random(len(fights))
        self._is_blank[fights] = draws > 1 - _BLANK
        self._replace_partners(fights[draws >= _CARRIED * _SAME_PARTNER])
        self._sums[fights[draws >= _CARRIED]] = 0


class _SteadyPartners(FightsWithTaps):
    """Each partner has a style, and keeps their place and their TAP from fight to fight."""

    def __init__(self, scenario: BossScenario, seed: int) -> None:
        super().__init__(scenario, seed)
        self.styles = np.arange(_FIGHTS) % len(scenario.styles)
        self._partners = generate_partners(scenario, self.styles.tolist(), seed)
        self._change_rate = 0.0

    def _meet(self, fights: Ints) -> None:
        pass


def varied_partners(scenario: BossScenario, count: int, seed: int) -> Table[Bot]:
    styles = np.arange(count) % len(scenario.styles)
    partners = generate_partners(scenario, styles.tolist(), seed)
    random = np.random.default_rng(seed + 1)
    for number in np.flatnonzero(random.random(count) < _REDRAWN):
        _redraw(scenario, partners[number], random)
    return partners


def _redraw(scenario: BossScenario, partner: Bot, random: np.random.Generator) -> None:
    """Give a partner any mix of classes, and other habits than those of a pure style."""
    styles, abilities = scenario.styles, len(scenario.abilities)
    by_class = np.array([class_weights(scenario, style, random) for style in styles])
    weights = random.dirichlet(np.full(len(styles), 0.8)) @ by_class
    if random.random() < _ERRATIC:
        noise = random.uniform(0, _MOST_NOISE)
        weights *= 1 - noise
        weights[:abilities] += noise * random.dirichlet(np.full(abilities, 0.4))
    partner.weights[0], partner.rules[DODGE_RULE].chance = weights, random.uniform(*_DODGING)
    if random.random() < _STREAKY:
        classes = np.resize(random.permutation(len(styles))[: random.integers(2, 4)], 6)
        cycle = classes.repeat(random.integers(*_STREAKS, size=len(classes)))[:LONGEST_SEQUENCE]
        partner.steps, partner.weights[: len(cycle)] = len(cycle), by_class[cycle]
    finishers = [status.finisher for status in scenario.statuses.values() if status.finisher]
    for rule, finisher in zip(partner.rules[FIRST_SET_UP_RULE:], finishers, strict=False):
        draw, readiness = random.random(), min(1.0, random.uniform(0, 1.25))
        rule.chance = readiness if draw < _FINISHES + _REFUSES else 0.0
        if draw < _REFUSES:
            others = np.array(styles) != finisher.style
            rule.weights[:] = (random.random(len(styles)) * others) @ by_class
