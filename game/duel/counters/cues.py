"""What a player's choice may depend on, and the questions that a stand-in may ask of it.

Every cue is on the screen, or follows from the turns played so far.
"""

import math
from collections.abc import Iterator, Sequence
from enum import IntEnum

import numpy as np

from ai.arrays import Ints, Records
from ai.cdms.stand_in import Question
from ai.compiling import Kernel
from game.duel.env import Duels
from game.duel.rules.bots import favourite
from game.duel.rules.structs import NPC, PLAYER
from game.duel.scenario import MOST_STATUSES, DuelScenario

_HEALTH_STEPS = 20
_LONGEST_LOOP = 9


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


_CUE_COUNT = len(Cue)


def read_cues(duels: Duels) -> Ints:
    """[duel, cue]"""
    return duels.engine.function(_read)(duels.rules, duels.duels)


@Kernel
def _read(table: Records, duels: Records) -> Ints:
    rules, cues = table[0], np.zeros((len(duels), _CUE_COUNT), dtype=np.int64)
    for index in range(len(duels)):
        duel = duels[index]
        player, rival = duel.fighters[PLAYER], duel.fighters[NPC]
        cues[index, Cue.DISTANCE.value] = duel.distance
        cues[index, Cue.TURN.value] = duel.turn
        cues[index, Cue.HEALTH.value] = player.health * _HEALTH_STEPS // rules.health
        cues[index, Cue.ENERGY.value] = player.energy
        cues[index, Cue.RIVAL_ENERGY.value] = rival.energy
        cues[index, Cue.RIVAL_FAVOURITE.value] = 1 + favourite(rules, rival)
        for status in range(rules.status_count):
            cues[index, Cue.STATUSES.value] |= int(player.statuses[status] > 0) << status
            cues[index, Cue.RIVAL_STATUSES.value] |= int(rival.statuses[status] > 0) << status
        if duel.turn > 1:
            cues[index, Cue.LAST_CLASS.value] = 1 + rules.actions[player.deed.action].style
            cues[index, Cue.RIVAL_LAST_CLASS.value] = 1 + rules.actions[rival.deed.action].style
    return cues


def questions(scenario: DuelScenario) -> list[Question]:
    """Each family is as likely to matter as any other, and shares that among its questions."""
    families = [family for family in _families(scenario) if family]
    return [
        Question(cue, answers.astype(np.int64), labels, math.log(len(families) * len(family)))
        for family in families
        for cue, answers, labels in family
    ]


def _families(scenario: DuelScenario) -> Iterator[list[tuple[Cue, np.ndarray, Sequence[str]]]]:
    places = scenario.distances
    yield [(Cue.DISTANCE, np.arange(len(places)), [f"at {place} range" for place in places])]
    yield [
        (Cue.DISTANCE, np.arange(len(places)) > n, (f"within {place}", f"beyond {place}"))
        for n, place in enumerate(places[:-1])
    ]
    health = np.arange(_HEALTH_STEPS + 1) / _HEALTH_STEPS
    yield [
        (Cue.HEALTH, health >= share, (f"below {share:.0%} health", f"from {share:.0%} health"))
        for share in health[2:-1]
    ]
    energy, bits = np.arange(scenario.most_energy + 1), np.arange(2**MOST_STATUSES)
    for cue, who in ((Cue.ENERGY, "with"), (Cue.RIVAL_ENERGY, "when the rival has")):
        yield [
            (cue, energy >= n, (f"{who} under {n} energy", f"{who} {n} energy or more"))
            for n in energy[1:]
        ]
    for cue, who in ((Cue.STATUSES, "when"), (Cue.RIVAL_STATUSES, "when the rival is")):
        yield [
            (cue, bits >> n & 1, (f"{who} not {status}", f"{who} {status}"))
            for n, status in enumerate(scenario.statuses)
        ]
    for cue, words in (
        (Cue.LAST_CLASS, "after {}"),
        (Cue.RIVAL_LAST_CLASS, "after the rival's {}"),
        (Cue.RIVAL_FAVOURITE, "when the rival favours {}"),
    ):
        labels = ["on turn 1", *map(words.format, scenario.styles)]
        yield [(cue, np.arange(len(labels)), labels)]
    played = np.arange(scenario.turn_limit + 2) - 1
    yield [
        (Cue.TURN, played % length, [f"on turn {n + 1} of every {length}" for n in range(length)])
        for length in range(2, _LONGEST_LOOP + 1)
    ]
