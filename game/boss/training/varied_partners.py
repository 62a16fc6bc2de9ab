"""The value network's training partners: those of `partners`, and many who keep to no style."""

import numpy as np

from ai.records import Table
from game.boss.rules.bots import Bot
from game.boss.scenario import BossScenario
from game.boss.training.partners import FIRST_SET_UP_RULE, class_weights, generate_partners
from game.core.players.bot_file import LONGEST_SEQUENCE

_REDRAWN = 0.5  # The share of partners who get any mix of classes.
_DODGING = (0.65, 1.0)
_WHIMSICAL = 0.4  # The share of those who also use abilities with no regard to what they do.
_WHIMS = 0.6  # The most weight that goes to such abilities.
_STREAKY = 0.2  # The share who keep to one class for a few turns, and then to another.
_STREAKS = (2, 8)
# How a partner meets each set-up: it may finish it, take no notice of it, or turn to another class.
_FINISHES, _REFUSES = 0.45, 0.15


def varied_partners(scenario: BossScenario, count: int, seed: int) -> Table[Bot]:
    styles = np.arange(count) % len(scenario.styles)
    partners = generate_partners(scenario, styles.tolist(), seed)
    random = np.random.default_rng(seed + 1)
    for number in np.flatnonzero(random.random(count) < _REDRAWN):
        _redraw(scenario, partners[number], random)
    return partners


def _redraw(scenario: BossScenario, partner: Bot, random: np.random.Generator) -> None:
    styles, abilities = scenario.styles, len(scenario.abilities)
    by_class = np.array([class_weights(scenario, style, random) for style in styles])
    weights = random.dirichlet(np.full(len(styles), 0.8)) @ by_class
    if random.random() < _WHIMSICAL:
        whims = random.uniform(0, _WHIMS)
        weights *= 1 - whims
        weights[:abilities] += whims * random.dirichlet(np.full(abilities, 0.4))
    partner.weights[0], partner.rules[0].chance = weights, random.uniform(*_DODGING)
    if random.random() < _STREAKY:
        classes = np.resize(random.permutation(len(styles))[: random.integers(2, 4)], 6)
        cycle = classes.repeat(random.integers(*_STREAKS, size=len(classes)))[:LONGEST_SEQUENCE]
        partner.steps, partner.weights[: len(cycle)] = len(cycle), by_class[cycle]
    finishers = [status.finisher for status in scenario.statuses.values() if status.finisher]
    for rule, finisher in zip(partner.rules[FIRST_SET_UP_RULE:], finishers, strict=False):
        luck, readiness = random.random(), min(1.0, random.uniform(0, 1.25))
        rule.chance = readiness if luck < _FINISHES + _REFUSES else 0.0
        if luck < _REFUSES:
            others = np.array(styles) != finisher.style
            rule.weights[:] = (random.random(len(styles)) * others) @ by_class
