"""Scripted players. A bot draws among its usable actions by weight, unless a rule applies."""

from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from ai.arrays import Floats, Record, Records, struct
from ai.compiling import jitable
from game.boss.abstraction import awaits
from game.boss.heroes import usable_abilities
from game.boss.movement import distance, is_threatened, move_action, refuge
from game.boss.scenario import MOST_ABILITIES, BossScenario
from game.boss.structs import ALLY, BOSS, PLAYER, WAIT
from game.match.bot_file import LONGEST_SEQUENCE, MOST_RULES, BotFile, Rule, Vocabulary
from game.match.engine import NONE, copy_numbers, draw, roll
from game.storage.schema import AnyCase, Chance

# A bot's options are the abilities, and these.
WALK, STAND = MOST_ABILITIES, MOST_ABILITIES + 1
OPTIONS = MOST_ABILITIES + 2
_NO_LIMIT = 2.0

_RULE = struct(
    chance=float,
    health_below=float,
    ally_health_below=float,
    distance_at_least=int,
    distance_at_most=int,
    mark=int,  # This and the next two are NONE where the rule does not care.
    warning=int,
    targets_boss=int,
    weights=(float, OPTIONS),
)
BOT = struct(
    rule_count=int,
    steps=int,
    rules=(_RULE, MOST_RULES),
    weights=(float, (LONGEST_SEQUENCE, OPTIONS)),  # A row for each step of its sequence.
)


class BossRule(Rule):
    ally_health_below: Chance | None = None
    warning: bool | None = None
    target: Annotated[Literal["boss", "helper"], AnyCase] | None = None


class BossBotFile(BotFile):
    when: list[BossRule] = Field(default_factory=list, max_length=MOST_RULES)


@dataclass(frozen=True)
class BossBot:
    name: str
    record: Records  # One BOT.
    style_mix: Floats  # What the oracle is told.


def vocabulary(scenario: BossScenario) -> Vocabulary:
    abilities = list(scenario.abilities.values())
    keys = {
        style: [index for index, ability in enumerate(abilities) if ability.style == style]
        for style in scenario.styles
    }
    keys |= {name: [index] for index, name in enumerate(scenario.abilities)}
    keys |= {"walk": [WALK], "wait": [STAND]}
    return Vocabulary("boss", keys, list(scenario.statuses), scenario.styles)


def compile_bot(file: BossBotFile, words: Vocabulary) -> BossBot:
    table = np.zeros(1, BOT)
    bot = table[0]
    steps = [{key: 1.0} for key in file.sequence] or [file.weights]
    bot.steps, bot.rule_count = len(steps), len(file.when)
    bot.weights[: len(steps)] = [words.spread(weights, OPTIONS) for weights in steps]
    for record, rule in zip(bot.rules, file.when, strict=False):
        record.health_below = record.ally_health_below = _NO_LIMIT
        record.warning = NONE
        copy_numbers(rule, record)
        record.mark = words.statuses.index(rule.mark) if rule.mark else NONE
        record.targets_boss = rule.target == "boss" if rule.target else NONE
        record.weights = words.spread(rule.weights, OPTIONS)
    habits = words.spread({file.style: 1} if file.style else file.habits, OPTIONS)
    mix = np.array([habits[list(words.keys[style])].sum() for style in words.styles]) + 1e-9
    return BossBot(file.name, table, mix / mix.sum())


@jitable
def _applies(rules: Record, fight: Record, rule: Record) -> bool:
    player = fight.units[PLAYER]
    reach = min(distance(rules, fight, PLAYER, player.target), rules.tile_count)
    return (
        (rule.mark == NONE or awaits(rules, fight, PLAYER, rule.mark))
        and (rule.warning == NONE or rule.warning == is_threatened(rules, fight, player.tile))
        and (rule.targets_boss == NONE or rule.targets_boss == (player.target == BOSS))
        and rule.distance_at_least <= reach <= rule.distance_at_most
        and player.health < rule.health_below * rules.bodies[PLAYER].health
        and fight.units[ALLY].health < rule.ally_health_below * rules.bodies[ALLY].health
    )


@jitable
def _choose_option(rules: Record, fight: Record, bot: Record, allowed: int) -> int:
    for index in range(bot.rule_count):
        rule = bot.rules[index]
        if _applies(rules, fight, rule) and roll(fight.bot_dice) < rule.chance:
            option = draw(fight.bot_dice, rule.weights, allowed)
            if option != NONE:
                return option
    return draw(fight.bot_dice, bot.weights[(fight.turn - 1) % bot.steps], allowed)


@jitable
def bot_action(rules: Record, fight: Record, bot: Record) -> int:
    allowed = usable_abilities(rules, fight, PLAYER) | 1 << WALK | 1 << STAND
    option = _choose_option(rules, fight, bot, allowed)
    if option == WALK:
        return move_action(rules, fight, PLAYER, refuge(rules, fight, PLAYER, 1))
    return WAIT if option in (NONE, STAND) else option
