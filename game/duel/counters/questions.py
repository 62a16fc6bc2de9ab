"""The questions that a stand-in may ask of the cues."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from ai.cdms.stand_in import Question
from game.duel.rules.cues import HEALTH_STEPS, Cue
from game.duel.scenario import MOST_STATUSES, DuelScenario

_LONGEST_LOOP = 9


def questions(scenario: DuelScenario) -> list[Question]:
    """Each family has the same prior probability, which its questions share evenly."""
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
    health = np.arange(HEALTH_STEPS + 1) / HEALTH_STEPS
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
