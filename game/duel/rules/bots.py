"""Rule-based fighters: the bots on the player's side, and the rival's scripts."""

from ai.arrays import Record
from ai.compiling import jitable
from game.core.bot_file import bot_struct
from game.core.engine import NONE, draw, roll
from game.duel.rules.turn import legal_actions
from game.duel.scenario import MOST_ACTIONS

BOT = bot_struct(MOST_ACTIONS, status=int, energy_at_least=int, rival_favours=int)


@jitable
def favourite(rules: Record, fighter: Record) -> int:
    """The class that a fighter has used most of late."""
    best, most = NONE, 0.0
    for style in range(rules.style_count):
        if fighter.habits[style] > most:
            best, most = style, fighter.habits[style]
    return best


@jitable
def _applies(rules: Record, duel: Record, side: int, rule: Record) -> bool:
    me, foe = duel.fighters[side], duel.fighters[1 - side]
    return (
        rule.distance_at_least <= duel.distance + 1 <= rule.distance_at_most
        and me.energy >= rule.energy_at_least
        and me.health < rule.health_below * rules.health
        and (rule.status == NONE or me.statuses[rule.status] > 0)
        and (rule.mark == NONE or foe.statuses[rule.mark] > 0)
        and (rule.rival_favours == NONE or rule.rival_favours == favourite(rules, foe))
    )


@jitable
def _last_resort(rules: Record, legal: int) -> int:
    """The first of the legal actions that gain the most energy."""
    best = NONE
    for number in range(rules.action_count):
        is_better = best == NONE or rules.actions[number].energy > rules.actions[best].energy
        if legal >> number & 1 and is_better:
            best = number
    return best


@jitable
def bot_action(rules: Record, duel: Record, side: int, bot: Record) -> int:
    legal, dice = legal_actions(rules, duel, side), duel.fighters[side].dice
    for index in range(bot.rule_count):
        rule = bot.rules[index]
        if _applies(rules, duel, side, rule) and roll(dice) < rule.chance:
            action = draw(dice, rule.weights, legal)
            if action != NONE:
                return action
    action = draw(dice, bot.weights[(duel.turn - 1) % bot.steps], legal)
    return _last_resort(rules, legal) if action == NONE else action
