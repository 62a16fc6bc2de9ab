"""Scripted players. A bot draws among its usable actions by weight, unless a rule applies."""

from typing import Annotated

from ai.arrays import Floats
from ai.compiling import inlined, jitable
from ai.records import Table
from game.boss.rules.features import awaits
from game.boss.rules.heroes import usable_abilities
from game.boss.rules.movement import danger, distance, move_action, refuge
from game.boss.rules.structs import ALLY, BOSS, PLAYER, Fight, Rules, wait_action
from game.boss.scenario import MOST_ABILITIES
from game.core.players.bot_file import LONGEST_SEQUENCE, MOST_RULES
from game.core.players.bots import Conditions
from game.core.rules.dice import draw, roll
from game.core.rules.engine import NONE

OPTIONS = MOST_ABILITIES + 2  # The abilities, then walking away, then waiting.


class BotRule(Conditions):
    ally_health_below: float
    warning: int
    targets_boss: int
    weights: Annotated[Floats, OPTIONS]


class Bot:
    rule_count: int
    steps: int
    rules: Annotated[Table[BotRule], MOST_RULES]
    weights: Annotated[Floats, LONGEST_SEQUENCE, OPTIONS]


@inlined
def _applies(rules: Rules, fight: Fight, rule: BotRule) -> bool:
    player = fight.units[PLAYER]
    if rule.mark != NONE and not awaits(rules, fight, PLAYER, rule.mark):
        return False
    if rule.warning != NONE and rule.warning != (danger(rules, fight, player.tile) > 0):
        return False
    reach = min(distance(rules, fight, PLAYER, player.target), rules.tile_count)
    return (
        (rule.targets_boss == NONE or rule.targets_boss == (player.target == BOSS))
        and rule.distance_at_least <= reach <= rule.distance_at_most
        and player.health < rule.health_below * rules.bodies[PLAYER].health
        and fight.units[ALLY].health < rule.ally_health_below * rules.bodies[ALLY].health
    )


@jitable
def _choose_option(rules: Rules, fight: Fight, bot: Bot, allowed: int) -> int:
    for index in range(bot.rule_count):
        rule = bot.rules[index]
        if _applies(rules, fight, rule) and roll(fight.bot_dice) < rule.chance:
            option = draw(fight.bot_dice, rule.weights, allowed)
            if option != NONE:
                return option
    return draw(fight.bot_dice, bot.weights[(fight.turn - 1) % bot.steps], allowed)


@jitable
def bot_action(rules: Rules, fight: Fight, bot: Bot) -> int:
    walk, wait = rules.ability_count, rules.ability_count + 1
    allowed = usable_abilities(rules, fight, PLAYER) | 1 << walk | 1 << wait
    option = _choose_option(rules, fight, bot, allowed)
    if option == walk:
        return move_action(rules, fight, PLAYER, refuge(rules, fight, PLAYER, 1))
    return wait_action(rules) if option in (NONE, wait) else option
