"""A duel. Both fighters choose in secret, and their actions resolve together."""

from enum import IntEnum

from ai.arrays import Record
from ai.compiling import jitable
from game.core.engine import NONE, reseed
from game.duel.rules.structs import NPC, PLAYER, SIDES
from game.duel.scenario import DuelScenario

# Raise this when the code changes how a duel goes or what the rival sees, to outdate old models.
RULES_VERSION = 1

_NPC_STREAM = 0x243F6A8885A308D3
_HABIT_DECAY = 0.8


class Obstacle(IntEnum):
    NOTHING = 0
    NO_ENERGY = 1
    NO_EFFECT = 2


@jitable
def start(rules: Record, duel: Record, seed: int) -> None:
    duel.turn, duel.over, duel.distance = 1, False, rules.start_distance
    for side in SIDES:
        fighter = duel.fighters[side]
        fighter.health, fighter.energy = rules.health, rules.start_energy
        fighter.statuses[:] = 0
        fighter.habits[:] = 0
        reseed(fighter.dice, seed ^ (side * _NPC_STREAM))


@jitable
def obstacle(rules: Record, duel: Record, side: int, number: int) -> Obstacle:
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
        or (action.heal > 0 and me.health < rules.health)
        or (action.inflicts != NONE and foe.statuses[action.inflicts] == 0)
        or (action.grants != NONE and me.statuses[action.grants] == 0)
        or (action.cures != NONE and me.statuses[action.cures] > 0)
    )
    return Obstacle.NOTHING if has_effect else Obstacle.NO_EFFECT


@jitable
def legal_actions(rules: Record, duel: Record, side: int) -> int:
    """A bit for each action that this side can take."""
    legal = 0
    for number in range(rules.action_count):
        if obstacle(rules, duel, side, number) == Obstacle.NOTHING:
            legal |= 1 << number
    return legal


@jitable
def attack_damage(rules: Record, duel: Record, side: int, number: int) -> int:
    damage = float(rules.actions[number].damage[duel.distance])
    for status in range(rules.status_count):
        if duel.fighters[side].statuses[status] > 0:
            damage *= rules.statuses[status].boost
    return int(damage + 0.5)


@jitable
def _clash(rules: Record, duel: Record, side: int, action: int, other: int) -> tuple[int, int, int]:
    """Whether one side's action is stopped by the other's, what it deals, and what it heals."""
    mine, theirs = rules.actions[action], rules.actions[other]
    if theirs.beats >> mine.style & 1:
        return 1, 0, 0
    counter = mine.counter if mine.beats >> theirs.style & 1 else 0
    healed = min(mine.heal, rules.health - duel.fighters[side].health)
    return 0, attack_damage(rules, duel, side, action) + counter, healed


@jitable
def npc_gain(rules: Record, duel: Record, npc_action: int, player_action: int) -> int:
    """What a pair of actions would do to the margin at once, as anyone can read off the cards."""
    _, dealt, healed = _clash(rules, duel, NPC, npc_action, player_action)
    _, taken, undone = _clash(rules, duel, PLAYER, player_action, npc_action)
    return dealt + healed - taken - undone


@jitable
def _pay(rules: Record, duel: Record, side: int) -> None:
    """Energy is spent, and so are boosts, even on an action that was stopped. Statuses wear on."""
    me = duel.fighters[side]
    action = rules.actions[me.deed.action]
    me.energy = min(rules.most_energy, me.energy + action.energy)
    if action.cures != NONE and not me.deed.stopped:
        me.statuses[action.cures] = 0
    me.deed.drained = rules.fatigue if duel.turn >= rules.fatigue_from else 0
    for status in range(rules.status_count):
        if me.statuses[status] > 0:
            me.deed.drained += rules.statuses[status].drain
            is_spent = action.is_attack and rules.statuses[status].boost != 1
            me.statuses[status] = 0 if is_spent else me.statuses[status] - 1
    for style in range(rules.style_count):
        me.habits[style] *= _HABIT_DECAY
    me.habits[action.style] += 1


@jitable
def _take_effect(rules: Record, duel: Record, side: int) -> None:
    me, foe = duel.fighters[side], duel.fighters[1 - side]
    me.health = max(0, me.health + me.deed.healed - foe.deed.dealt - me.deed.drained)
    action = rules.actions[me.deed.action]
    if me.deed.stopped:
        return
    duel.distance += action.move
    if action.inflicts != NONE:
        foe.statuses[action.inflicts] = rules.statuses[action.inflicts].turns
    if action.grants != NONE:
        me.statuses[action.grants] = rules.statuses[action.grants].turns


@jitable
def play_turn(rules: Record, duel: Record, player_action: int, npc_action: int) -> None:
    player, npc = duel.fighters[PLAYER], duel.fighters[NPC]
    player.deed.action, npc.deed.action = player_action, npc_action
    for side in SIDES:
        deed, other = duel.fighters[side].deed, duel.fighters[1 - side].deed.action
        deed.stopped, deed.dealt, deed.healed = _clash(rules, duel, side, deed.action, other)
    for side in SIDES:
        _pay(rules, duel, side)
    for side in SIDES:
        _take_effect(rules, duel, side)
    duel.distance = min(max(duel.distance, 0), rules.distance_count - 1)
    duel.over = player.health == 0 or npc.health == 0 or duel.turn == rules.turn_limit
    duel.turn += 1


@jitable
def npc_state(rules: Record, duel: Record) -> int:
    """The state of the rival's learned policies: the distance, energies and statuses."""
    player, npc = duel.fighters[PLAYER], duel.fighters[NPC]
    key = duel.distance * (rules.most_energy + 1) + npc.energy
    for status in range(rules.status_count):
        key = key * 4 + 2 * int(npc.statuses[status] > 0) + int(player.statuses[status] > 0)
    return key * (rules.most_energy + 1) + player.energy


def state_digits(scenario: DuelScenario) -> list[int]:
    """The radix of each digit that `npc_state` writes, in its order."""
    energies = scenario.most_energy + 1
    return [len(scenario.distances), energies, *[2, 2] * len(scenario.statuses), energies]
