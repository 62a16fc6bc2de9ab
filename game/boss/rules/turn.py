"""A fight from start to end. In a turn the player acts, then the ally, then the foes."""

from ai.arrays import Record
from ai.compiling import jitable
from game.boss.rules.combat import has_status, hurt
from game.boss.rules.foes import choose_targets, foes_act
from game.boss.rules.heroes import act, pursue
from game.boss.rules.structs import ALLY, BOSS, PLAYER, Happening, report
from game.core.engine import NONE, reseed

# Raise this when the code changes how a fight goes or what the ally sees, to outdate old models.
RULES_VERSION = 1

_BOT_STREAM = 0x2B7E151628AED2A6


@jitable
def start(rules: Record, fight: Record, seed: int) -> None:
    fight.turn, fight.over, fight.phase, fight.attacks_made = 1, False, 0, 0
    fight.calm, fight.warning = rules.phases[0].every - 2, NONE
    fight.revives, fight.event_count = rules.revives, 0
    reseed(fight.dice, seed)
    reseed(fight.bot_dice, seed ^ _BOT_STREAM)
    for index in range(rules.unit_count):
        unit, body = fight.units[index], rules.bodies[index]
        unit.tile, unit.health, unit.target = body.start, body.health, BOSS
        unit.ready_on[:] = 0
        unit.status_until[:] = 0
    choose_targets(rules, fight)


@jitable
def is_won(fight: Record) -> bool:
    return fight.units[BOSS].health == 0


@jitable
def _is_decided(fight: Record) -> bool:
    return is_won(fight) or fight.units[PLAYER].health == 0


@jitable
def team_health(rules: Record, fight: Record) -> tuple[int, int]:
    """That of the heroes, and that of the foes. Helpers vanish with their master."""
    foes = 0
    for foe in range(BOSS, rules.unit_count):
        foes += fight.units[foe].health
    return fight.units[PLAYER].health + fight.units[ALLY].health, 0 if is_won(fight) else foes


@jitable
def _drain(rules: Record, fight: Record) -> None:
    for status in range(rules.status_count):
        for unit in range(rules.unit_count if rules.statuses[status].drain else 0):
            if has_status(fight, unit, status):
                source = fight.units[unit].status_from[status]
                report(fight, Happening.DRAINED, source, unit, 0, status)
                hurt(rules, fight, source, unit, rules.statuses[status].drain, 1)


@jitable
def play_turn(rules: Record, fight: Record, player_action: int, ally_action: int) -> int:
    """Returns what the player did: one who chose an ability out of range walks toward it."""
    fight.event_count = 0
    done = pursue(rules, fight, PLAYER, player_action)
    act(rules, fight, PLAYER, done)
    if not _is_decided(fight) and ally_action != NONE:
        act(rules, fight, ALLY, pursue(rules, fight, ALLY, ally_action))
    if not _is_decided(fight):
        _drain(rules, fight)
    if not _is_decided(fight):
        foes_act(rules, fight)
    fight.over = _is_decided(fight) or fight.turn == rules.turn_limit
    fight.turn += 1
    choose_targets(rules, fight)
    return done
