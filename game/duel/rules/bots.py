"""Rule-based fighters: the bots on the player's side, and the rival's scripts."""

from typing import Annotated

from ai.arrays import Floats
from ai.compiling import inlined, jitable
from ai.records import Table
from game.core.players.bot_file import LONGEST_SEQUENCE, MOST_RULES
from game.core.players.bots import Conditions
from game.core.rules.dice import draw, roll
from game.core.rules.engine import NONE
from game.duel.rules.structs import Duel, Fighter, Rules
from game.duel.rules.turn import last_resort, legal_actions
from game.duel.scenario import MOST_ACTIONS


class BotRule(Conditions):
    status: int
    energy_at_least: int
    rival_favours: int
    weights: Annotated[Floats, MOST_ACTIONS]


class Bot:
    rule_count: int
    steps: int
    rules: Annotated[Table[BotRule], MOST_RULES]
    weights: Annotated[Floats, LONGEST_SEQUENCE, MOST_ACTIONS]


@jitable
def favourite(rules: Rules, fighter: Fighter) -> int:
    """The class that a fighter has used most of late."""
    best, most = NONE, 0.0
    for style in range(rules.style_count):
        if fighter.habits[style] > most:
            best, most = style, fighter.habits[style]
    return best


@inlined
def _applies(rules: Rules, duel: Duel, side: int, rule: BotRule) -> bool:
    me, foe = duel.fighters[side], duel.fighters[1 - side]
    return (
        rule.distance_at_least <= duel.distance + 1 <= rule.distance_at_most
        and me.energy >= rule.energy_at_least
        and me.health < rule.health_below * rules.healths[side]
        and (rule.status == NONE or me.statuses[rule.status] > 0)
        and (rule.mark == NONE or foe.statuses[rule.mark] > 0)
        and (rule.rival_favours == NONE or rule.rival_favours == favourite(rules, foe))
    )


@jitable
def bot_action(rules: Rules, duel: Duel, side: int, bot: Bot) -> int:
    legal, dice = legal_actions(rules, duel, side), duel.fighters[side].dice
    for index in range(bot.rule_count):
        rule = bot.rules[index]
        if _applies(rules, duel, side, rule) and roll(dice) < rule.chance:
            action = draw(dice, rule.weights, legal)
            if action != NONE:
                return action
    action = draw(dice, bot.weights[(duel.turn - 1) % bot.steps], legal)
    return last_resort(rules, legal) if action == NONE else action
