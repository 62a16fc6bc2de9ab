"""The fingerprints under which a duel scenario's model is stored and looked for."""

import numpy as np

from game.core.models.fingerprints import as_released, fingerprint, mechanics
from game.core.players.bots import compile_bot
from game.duel.rules.bots import Bot
from game.duel.rules.turn import RULES_VERSION
from game.duel.scenario import DuelScenario

_IGNORED = ("version", "name", "rival_name", "online", "verb", "scripts")
_RELEASED = {
    "DuelScenario": "mode health start_energy most_energy distances start_distance fatigue_from "
    "fatigue turn_limit actions statuses learning",
    "Action": "style energy damage beats counter move heal inflicts grants cures",
    "Status": "turns drain boost",
    "Learning": "steps_per_style discount window",
}


def fingerprints(scenario: DuelScenario) -> list[str]:
    files = list(scenario.script_files.values())
    found = [fingerprint([RULES_VERSION, mechanics([scenario, *files], _IGNORED)])]
    if released := as_released(scenario, _IGNORED, _RELEASED):
        scripts = [np.asarray(compile_bot(file, scenario.vocabulary, Bot)) for file in files]
        packed = [each.astype(each.dtype.newbyteorder("<")).tobytes().hex() for each in scripts]
        found.append(fingerprint([RULES_VERSION, released, packed]))
    return found
