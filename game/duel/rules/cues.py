"""What a player's choice may depend on. Each cue is on the screen, or in the earlier turns."""

from enum import IntEnum

from ai.arrays import Ints
from ai.compiling import jitable
from game.duel.rules.bots import favourite
from game.duel.rules.structs import Duel, Rules

HEALTH_STEPS = 20


class Cue(IntEnum):
    """A class is counted from 1, and is 0 on the first turn. Statuses are a bit each."""

    DISTANCE = 0
    TURN = 1
    HEALTH = 2
    ENERGY = 3
    STATUSES = 4
    LAST_CLASS = 5
    RIVAL_ENERGY = 6
    RIVAL_STATUSES = 7
    RIVAL_LAST_CLASS = 8
    RIVAL_FAVOURITE = 9


@jitable
def write_cues(rules: Rules, duel: Duel, side: int, cues: Ints) -> None:
    """For the player on this side. `cues` starts as zeros."""
    player, rival = duel.fighters[side], duel.fighters[1 - side]
    cues[Cue.DISTANCE.value] = duel.distance
    cues[Cue.TURN.value] = duel.turn
    cues[Cue.HEALTH.value] = player.health * HEALTH_STEPS // rules.healths[side]
    cues[Cue.ENERGY.value] = player.energy
    cues[Cue.RIVAL_ENERGY.value] = rival.energy
    cues[Cue.RIVAL_FAVOURITE.value] = 1 + favourite(rules, rival)
    for status in range(rules.status_count):
        cues[Cue.STATUSES.value] |= int(player.statuses[status] > 0) << status
        cues[Cue.RIVAL_STATUSES.value] |= int(rival.statuses[status] > 0) << status
    if duel.turn > 1:
        cues[Cue.LAST_CLASS.value] = 1 + rules.actions[player.last.action].style
        cues[Cue.RIVAL_LAST_CLASS.value] = 1 + rules.actions[rival.last.action].style
