"""A duel. Both fighters choose in secret, and their actions resolve together."""

from enum import IntEnum

from ai.chance import uniform
from ai.compiling import inlined, jitable
from game.core.rules.dice import reseed
from game.core.rules.engine import NONE
from game.duel.rules.structs import NPC, PLAYER, SIDES, Duel, Rules

# Raise this when the code changes how a duel goes or what the rival sees, to outdate old models.
RULES_VERSION = 1

_NPC_STREAM = 0x243F6A8885A308D3
_WEAPON_STREAM = 0x13198A2E03707344
HABIT_DECAY = 0.8


class Obstacle(IntEnum):
    NOTHING = 0
    NO_ENERGY = 1
    NO_EFFECT = 2


@jitable
def start(rules: Rules, duel: Duel, seed: int) -> None:
    duel.turn, duel.over, duel.distance = 1, False, rules.start_distance
    dealt = int(uniform(seed ^ _WEAPON_STREAM, 1) * rules.style_count)
    duel.weapon = dealt if rules.weapon == NONE else rules.weapon
    for side in SIDES:
        fighter = duel.fighters[side]
        fighter.health, fighter.energy = rules.healths[side], rules.start_energy
        fighter.statuses[:] = 0
        fighter.habits[:] = 0
        reseed(fighter.dice, seed ^ (side * _NPC_STREAM))


@inlined
def obstacle(rules: Rules, duel: Duel, side: int, number: int) -> Obstacle:
    action, me, foe = rules.actions[number], duel.fighters[side], duel.fighters[1 - side]
    if me.energy + action.energy < 0:
        return Obstacle.NO_ENERGY
    if action.is_attack or action.counter > 0:
        return Obstacle.NOTHING
    if action.move != 0:
        has_room = 0 <= duel.distance + action.move < rules.distance_count
        return Obstacle.NOTHING if has_room else Obstacle.NO_EFFECT
    has_effect = (
        action.beats != 0
        or (action.energy > 0 and me.energy < rules.most_energy)
        or (action.heal > 0 and me.health < rules.healths[side])
        or (action.inflicts != NONE and foe.statuses[action.inflicts] == 0)
        or (action.grants != NONE and me.statuses[action.grants] == 0)
        or (action.cures != NONE and me.statuses[action.cures] > 0)
    )
    return Obstacle.NOTHING if has_effect else Obstacle.NO_EFFECT


@inlined
def legal_actions(rules: Rules, duel: Duel, side: int) -> int:
    """A bit for each action that this side can take."""
    legal = 0
    for number in range(rules.action_count):
        if obstacle(rules, duel, side, number) == Obstacle.NOTHING:
            legal |= 1 << number
    return legal


@jitable
def last_resort(rules: Rules, legal: int) -> int:
    """The first of the legal actions that gain the most energy."""
    best = NONE
    for number in range(rules.action_count):
        is_better = best == NONE or rules.actions[number].energy > rules.actions[best].energy
        if legal >> number & 1 and is_better:
            best = number
    return best


@jitable
def made_legal(rules: Rules, duel: Duel, side: int, action: int) -> int:
    """The action itself if it is legal, and otherwise the last resort."""
    if 0 <= action < rules.action_count and obstacle(rules, duel, side, action) == Obstacle.NOTHING:
        return action
    return last_resort(rules, legal_actions(rules, duel, side))


@inlined
def attack_damage(rules: Rules, duel: Duel, side: int, number: int) -> int:
    damage = float(rules.actions[number].damage[duel.distance])
    for status in range(rules.status_count):
        if duel.fighters[side].statuses[status] > 0:
            damage *= rules.statuses[status].boost
    return int(damage + 0.5)


@inlined
def weapon_bonus(rules: Rules, duel: Duel, number: int) -> int:
    """What the player's weapon adds to any damage that this action deals."""
    return rules.weapon_bonus if rules.actions[number].style == duel.weapon else 0


@inlined
def healing(rules: Rules, duel: Duel, side: int, number: int) -> int:
    return min(rules.actions[number].heal, rules.healths[side] - duel.fighters[side].health)


@inlined
def _clash(rules: Rules, duel: Duel, side: int, action: int, other: int) -> tuple[int, int, int]:
    """Whether one side's action is stopped by the other's, what it deals, and what it heals."""
    mine, theirs = rules.actions[action], rules.actions[other]
    if theirs.beats >> mine.style & 1:
        return 1, 0, 0
    counter = mine.counter if mine.beats >> theirs.style & 1 else 0
    return 0, attack_damage(rules, duel, side, action) + counter, healing(rules, duel, side, action)


@jitable
def gain(rules: Rules, duel: Duel, side: int, action: int, other: int) -> int:
    """What a pair of actions would do at once to a side's margin, leaving out any weapon."""
    _, dealt, healed = _clash(rules, duel, side, action, other)
    _, taken, undone = _clash(rules, duel, 1 - side, other, action)
    return dealt + healed - taken - undone


@inlined
def margin(duel: Duel, side: int) -> int:
    return duel.fighters[side].health - duel.fighters[1 - side].health


@jitable
def _pay(rules: Rules, duel: Duel, side: int) -> None:
    """Spend energy and boosts, even on an action that was stopped, and count statuses down."""
    me = duel.fighters[side]
    action = rules.actions[me.last.action]
    me.energy = min(rules.most_energy, me.energy + action.energy)
    if action.cures != NONE and not me.last.stopped:
        me.statuses[action.cures] = 0
    me.last.drained = rules.fatigue if duel.turn >= rules.fatigue_from else 0
    for status in range(rules.status_count):
        if me.statuses[status] > 0:
            me.last.drained += rules.statuses[status].drain
            is_spent = action.is_attack and rules.statuses[status].boost != 1
            me.statuses[status] = 0 if is_spent else me.statuses[status] - 1
    for style in range(rules.style_count):
        me.habits[style] *= HABIT_DECAY
    me.habits[action.style] += 1


@jitable
def _take_effect(rules: Rules, duel: Duel, side: int) -> None:
    me, foe = duel.fighters[side], duel.fighters[1 - side]
    me.health = max(0, me.health + me.last.healed - foe.last.dealt - me.last.drained)
    action = rules.actions[me.last.action]
    if me.last.stopped:
        return
    duel.distance += action.move
    if action.inflicts != NONE:
        foe.statuses[action.inflicts] = rules.statuses[action.inflicts].turns
    if action.grants != NONE:
        me.statuses[action.grants] = rules.statuses[action.grants].turns


@jitable
def play_turn(rules: Rules, duel: Duel, player_action: int, npc_action: int) -> None:
    player, npc = duel.fighters[PLAYER], duel.fighters[NPC]
    player.last.action, npc.last.action = player_action, npc_action
    for side in SIDES:
        last, other = duel.fighters[side].last, duel.fighters[1 - side].last.action
        last.stopped, last.dealt, last.healed = _clash(rules, duel, side, last.action, other)
    if player.last.dealt > 0:
        player.last.dealt += weapon_bonus(rules, duel, player_action)
    for side in SIDES:
        _pay(rules, duel, side)
    for side in SIDES:
        _take_effect(rules, duel, side)
    duel.distance = min(max(duel.distance, 0), rules.distance_count - 1)
    duel.over = player.health == 0 or npc.health == 0 or duel.turn == rules.turn_limit
    duel.turn += 1
