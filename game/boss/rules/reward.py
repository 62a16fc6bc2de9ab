"""The heroes' reward."""

from ai.compiling import jitable
from game.boss.rules.structs import BOSS, HEROES, Fight, Rules
from game.boss.rules.turn import is_won, team_health


@jitable
def potential(rules: Rules, fight: Fight) -> float:
    """How well the fight is going. A turn's reward is the change in this."""
    boss = fight.units[BOSS].health
    helpers = max(0, team_health(rules, fight)[1] - boss)
    worth = -boss - rules.helper_worth * helpers - rules.turn_cost * fight.turn
    for hero in HEROES:
        lost = rules.bodies[hero].health - fight.units[hero].health
        # The first point lost counts half of `health_worth`, and the last one and a half times it.
        worth -= rules.health_worth * lost * (1 + lost / rules.bodies[hero].health) / 2
    if fight.over and not is_won(fight):
        worth -= rules.loss_penalty * (1 + boss / rules.bodies[BOSS].health)
    return worth
