"""Scripted players. A bot draws among its usable actions by weight, unless a rule applies."""

from dataclasses import replace
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from ai.arrays import Record
from ai.compiling import jitable
from game.boss.rules.features import awaits
from game.boss.rules.movement import distance, is_threatened, move_action, refuge
from game.boss.rules.structs import ALLY, BOSS, PLAYER, WAIT
from game.boss.scenario import MOST_ABILITIES, BossScenario
from game.core.bot_file import MOST_RULES, BotFile, Rule, Vocabulary, bot_struct, number_of
from game.core.engine import NONE, draw, roll
from game.storage.schema import AnyCase, Chance

OPTIONS = MOST_ABILITIES + 2  # The abilities, then walking away, then waiting.
BOT = bot_struct(OPTIONS, ally_health_below=float, warning=int, targets_boss=int)


class BossRule(Rule):
    ally_health_below: Annotated[Chance, Field(gt=0)] | None = None
    warning: bool | None = None
    target: Annotated[Literal["boss", "helper"], AnyCase] | None = None

    def numbers(self, words: Vocabulary) -> dict[str, float]:
        return super().numbers(words) | {
            "ally_health_below": self.ally_health_below or np.inf,
            "warning": NONE if self.warning is None else self.warning,
            "targets_boss": number_of(self.target, ("helper", "boss")),
        }


class BossBotFile(BotFile):
    when: list[BossRule] = Field(default_factory=list, max_length=MOST_RULES)


def vocabulary(scenario: BossScenario) -> Vocabulary:
    classes = {name: ability.style for name, ability in scenario.abilities.items()}
    walk, wait = len(classes), len(classes) + 1
    words = Vocabulary.of("boss", classes, scenario.statuses, walk=walk, wait=wait)
    return replace(words, farthest=len(scenario.arena.tiles))  # A target out of sight is that far.


@jitable
def _applies(rules: Record, fight: Record, rule: Record) -> bool:
    player = fight.units[PLAYER]
    if rule.mark != NONE and not awaits(rules, fight, PLAYER, rule.mark):
        return False
    if rule.warning != NONE and rule.warning != is_threatened(rules, fight, player.tile):
        return False
    reach = min(distance(rules, fight, PLAYER, player.target), rules.tile_count)
    return (
        (rule.targets_boss == NONE or rule.targets_boss == (player.target == BOSS))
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
    step = (fight.turn - 1) % bot.steps if bot.steps > 1 else 0  # Dividing is slow.
    return draw(fight.bot_dice, bot.weights[step], allowed)


@jitable
def bot_action(rules: Record, fight: Record, bot: Record) -> int:
    walk, wait = rules.ability_count, rules.ability_count + 1
    option = _choose_option(rules, fight, bot, fight.player_usable | 1 << walk | 1 << wait)
    if option == walk:
        return move_action(rules, fight, PLAYER, refuge(rules, fight, PLAYER, 1))
    return WAIT if option in (NONE, wait) else option
