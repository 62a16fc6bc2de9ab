"""Training partners, generated from the scenario's abilities alone.

A partner of one style has a TAP that favours that class. How strongly varies, as do its care in
dodging and its readiness to finish the ally's set-ups. Within a class it leans to the abilities
that do the most, since an ally trained beside players who waste turns learns the wrong fight.
The scripted bots are for evaluation, and never train the ally.
"""

from collections.abc import Sequence

import numpy as np

from ai.arrays import Records
from ai.implant.belief import NO_STYLE
from game.boss.bots import BOT, BossBotFile, BossRule, vocabulary
from game.boss.scenario import BossScenario
from game.match.bot_file import MOST_RULES, compile_bot
from game.match.engine import stacked

_FAVOUR = (0.6, 0.95)  # The favourite class's share of the weight.
_DODGING = (0.75, 1.0)
_HUNTING = (0.0, 0.3)  # The chance on each turn of going after a helper.
_SETTING_UP = (0.0, 0.2)  # How much of a finisher's damage a partner credits to its set-up.
_FOLLOWERS = 0.3  # The share of partners who finish set-ups outside their own class.


def generate_partners(scenario: BossScenario, styles: Sequence[int], seed: int) -> Records:
    """A BOT for each style listed. NO_STYLE gives one with no favourite class."""
    random, words = np.random.default_rng(seed), vocabulary(scenario)
    files = [_partner(scenario, style, random) for style in styles]
    return stacked([compile_bot(file, words, BOT).record for file in files])


def _partner(scenario: BossScenario, style: int, random: np.random.Generator) -> BossBotFile:
    classes = len(scenario.styles)
    if style == NO_STYLE:
        shares, following = random.dirichlet(np.full(classes, 4.0)), random.choice([0.3, 1, 1])
    else:
        favour = random.uniform(*_FAVOUR)
        shares = np.insert((1 - favour) * random.dirichlet(np.ones(classes - 1)), style, favour)
        following = random.uniform(0, 0.8) if random.random() < _FOLLOWERS else 0.0
    by_class = [_class_weights(scenario, name, random) for name in scenario.styles]

    dodges = {name: 1.0 for name, ability in scenario.abilities.items() if ability.dash}
    switches = {name: 1.0 for name, ability in scenario.abilities.items() if ability.retarget}
    rules = [
        _rule(random.uniform(*_DODGING), dodges | {"walk": 0.01}, warning=True),
        _rule(random.uniform(*_HUNTING), switches, target="boss"),
    ]
    for name, status in scenario.statuses.items():
        if status.finisher:
            finisher = scenario.styles.index(status.finisher.style)
            chance = random.uniform(0.3, 1) if finisher == style else following
            rules.append(_rule(chance, by_class[finisher], mark=name))
    weights = {
        name: share * weight
        for share, members in zip(shares, by_class, strict=True)
        for name, weight in members.items()
    }
    return BossBotFile.model_construct(
        name="partner", mode="boss", weights=weights, sequence=[], when=rules[:MOST_RULES]
    )


def _class_weights(
    scenario: BossScenario, style: str, random: np.random.Generator
) -> dict[str, float]:
    weights = {}
    for name, ability in scenario.abilities.items():
        if ability.style == style:
            finisher = scenario.statuses[ability.status].finisher if ability.status else None
            promise = random.uniform(*_SETTING_UP) * finisher.damage if finisher else 0
            weights[name] = (1 + ability.damage + ability.heal + promise) ** 3
    return {name: weight / sum(weights.values()) for name, weight in weights.items()}


def _rule(chance: float, weights: dict[str, float], **conditions: object) -> BossRule:
    return BossRule.model_construct(None, chance=chance, weights=weights, **conditions)
