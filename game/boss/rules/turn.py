"""A fight from start to end. In a turn the player acts, then the ally, then the foes."""

from ai.compiling import inlined, jitable
from game.boss.rules.combat import has_status, hurt
from game.boss.rules.effects import carry_out
from game.boss.rules.foes import choose_targets, foes_act, sear
from game.boss.rules.heroes import pursue
from game.boss.rules.structs import (
    ALLY,
    BOSS,
    HEROES,
    PLAYER,
    EventKind,
    Fight,
    Rules,
    report,
    wait_action,
)
from game.core.rules.dice import reseed, roll
from game.core.rules.engine import NONE

# Raise this when the code changes how a fight goes or what the ally sees, to outdate old models.
RULES_VERSION = 1

_BOT_STREAM = 0x2B7E151628AED2A6
HABIT_DECAY = 0.85


@jitable
def start(rules: Rules, fight: Fight, seed: int) -> None:
    fight.turn, fight.over, fight.phase, fight.attacks_made = 1, False, 0, 0
    fight.calm, fight.warning = rules.phases[0].every - 2, NONE
    fight.revives, fight.event_count = rules.revives, 0
    fight.hazard_until = 0
    reseed(fight.dice, seed)
    reseed(fight.bot_dice, seed ^ _BOT_STREAM)
    for index in range(rules.unit_count):
        unit, body = fight.units[index], rules.bodies[index]
        unit.tile, unit.shield, unit.target = body.start, 0, BOSS
        unit.health = 0 if body.summoned else body.health
        unit.ready_on[:] = 0
        unit.habits[:] = 0
        unit.status_until[:] = 0
    choose_targets(rules, fight)


@inlined
def is_won(fight: Fight) -> bool:
    return fight.units[BOSS].health == 0


@inlined
def is_decided(fight: Fight) -> bool:
    return is_won(fight) or fight.units[PLAYER].health == 0


@inlined
def team_health(rules: Rules, fight: Fight) -> tuple[int, int]:
    """The heroes' total health, and the foes'. Helpers vanish with their master."""
    foes = 0
    for foe in range(BOSS, rules.unit_count):
        foes += fight.units[foe].health
    return fight.units[PLAYER].health + fight.units[ALLY].health, 0 if is_won(fight) else foes


@jitable
def _drain(rules: Rules, fight: Fight) -> None:
    for status in range(rules.status_count):
        for unit in range(rules.unit_count if rules.statuses[status].drain else 0):
            if has_status(fight, unit, status):
                source = fight.units[unit].status_from[status]
                report(fight, EventKind.DRAINED, source, unit, 0, status)
                hurt(rules, fight, source, unit, rules.statuses[status].drain, 1)


@jitable
def _take_turn(rules: Rules, fight: Fight, hero: int, wanted: int) -> int:
    """Returns what the hero did: one who chose an ability out of range walks toward it."""
    choices = wait_action(rules) if hero == PLAYER else rules.ability_count
    if is_decided(fight) or not 0 <= wanted < choices:
        return wait_action(rules)
    action, times = pursue(rules, fight, hero, wanted), 1
    if action < rules.ability_count:
        times = 2 if roll(fight.dice) < rules.abilities[action].double else 1
        for ability in range(rules.ability_count):
            fight.units[hero].habits[ability] *= HABIT_DECAY
        fight.units[hero].habits[action] += 1 - HABIT_DECAY
    carry_out(rules, fight, hero, action, times)
    return action


@jitable
def play_turn(rules: Rules, fight: Fight, player_action: int, ally_action: int) -> tuple[int, int]:
    """Returns what the player and the ally did."""
    fight.event_count = 0
    player_action = _take_turn(rules, fight, PLAYER, player_action)
    ally_action = _take_turn(rules, fight, ALLY, ally_action)
    finish_turn(rules, fight)
    return player_action, ally_action


@jitable
def finish_turn(rules: Rules, fight: Fight) -> None:
    """All that follows the heroes' actions. It has no luck, and a preview plays it too."""
    if not is_decided(fight):
        _drain(rules, fight)
    if not is_decided(fight):
        sear(rules, fight)
    if not is_decided(fight):
        foes_act(rules, fight)
    fight.over = is_decided(fight) or fight.turn == rules.turn_limit
    fight.turn += 1
    choose_targets(rules, fight)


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
