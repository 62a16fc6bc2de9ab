"""Training partners, generated from the scenario's abilities alone.

A partner of one style has a TAP that favours that class. How strongly varies, as do its care in
dodging and its readiness to finish the ally's set-ups. Within a class it leans to the abilities
that do the most, since an ally trained beside players who waste turns learns the wrong fight.
The scripted bots are for evaluation, and never train the ally.
"""

from collections.abc import Sequence

import numpy as np

from ai.arrays import Floats
from ai.implant.belief import NO_STYLE
from ai.records import Table
from game.boss.bot_file import BossBotFile, BossRule, vocabulary
from game.boss.rules.bots import OPTIONS, Bot
from game.boss.scenario import BossScenario
from game.core.players.bots import compile_bot

_FAVOUR = (0.6, 0.95)  # The favourite class's share of the weight.
_DODGING = (0.75, 1.0)
_HUNTING = (0.0, 0.3)  # The chance on each turn of going after a helper.
_SETTING_UP = (0.0, 0.2)  # How much of a finisher's damage a partner credits to its set-up.
_FOLLOWERS = 0.3  # The share of partners who finish set-ups outside their own class.

DODGE_RULE, HUNT_RULE, FIRST_SET_UP_RULE = range(3)  # The order of a partner's rules.


def generate_partners(scenario: BossScenario, styles: Sequence[int], seed: int) -> Table[Bot]:
    """A bot for each style listed. NO_STYLE gives one with no favourite class."""
    random, template = np.random.default_rng(seed), _template(scenario)
    partners = template[np.zeros(len(styles), dtype=np.int64)]
    chances, rule_weights = partners["rules"]["chance"], partners["rules"]["weights"]
    finishers = [s.finisher.style for s in scenario.statuses.values() if s.finisher]
    for number, style in enumerate(styles):
        shares, following = _preferences(len(scenario.styles), style, random)
        by_class = {name: class_weights(scenario, name, random) for name in scenario.styles}
        partners["weights"][number, 0] = shares @ list(by_class.values())
        chances[number, DODGE_RULE] = random.uniform(*_DODGING)
        chances[number, HUNT_RULE] = random.uniform(*_HUNTING)
        for rule, finisher in enumerate(finishers, start=FIRST_SET_UP_RULE):
            is_own = scenario.styles.index(finisher) == style
            chances[number, rule] = random.uniform(0.3, 1) if is_own else following
            rule_weights[number, rule] = by_class[finisher]
    return partners


def dash_weights(scenario: BossScenario) -> dict[str, float]:
    """The weights of a bot's rule that dodges by any ability with a dash."""
    return {name: 1.0 for name, ability in scenario.abilities.items() if ability.dash}


def retarget_weights(scenario: BossScenario) -> dict[str, float]:
    """The weights of a bot's rule that turns to another foe."""
    return {name: 1.0 for name, ability in scenario.abilities.items() if ability.retarget}


def _template(scenario: BossScenario) -> Table[Bot]:
    """The rules that every partner has: to dodge, to hunt, and to finish each set-up."""
    rule = BossRule.model_construct
    rules = [
        rule(weights=dash_weights(scenario) | {"walk": 0.01}, warning=True),
        rule(weights=retarget_weights(scenario), target="boss"),
        *(rule(mark=name) for name, status in scenario.statuses.items() if status.finisher),
    ]
    file = BossBotFile.model_construct(name="partner", mode="boss", when=rules)
    return compile_bot(file, vocabulary(scenario), Bot)


def _preferences(classes: int, style: int, random: np.random.Generator) -> tuple[Floats, float]:
    """Each class's share of the weight, and the chance of finishing another class's set-up."""
    if style == NO_STYLE:
        return random.dirichlet(np.full(classes, 4.0)), random.choice([0.3, 1, 1])
    favour = random.uniform(*_FAVOUR)
    shares = ((1 - favour) * random.dirichlet(np.ones(classes - 1))).tolist()
    shares.insert(style, favour)
    return np.array(shares), random.uniform(0, 0.8) if random.random() < _FOLLOWERS else 0.0


def class_weights(scenario: BossScenario, style: str, random: np.random.Generator) -> Floats:
    """A weight for each of a bot's options. Those outside the class have none."""
    weights = [0.0] * OPTIONS
    for number, ability in enumerate(scenario.abilities.values()):
        if ability.style == style:
            finisher = scenario.statuses[ability.status].finisher if ability.status else None
            credit = random.uniform(*_SETTING_UP) * finisher.damage if finisher else 0
            weights[number] = (1 + ability.damage + ability.heal + credit) ** 3
    return np.array(weights) / sum(weights)
