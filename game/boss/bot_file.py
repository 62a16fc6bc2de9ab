"""The schema of a boss fight's bot files."""

from dataclasses import replace
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from game.boss.rules.arena import HIDDEN, Arena
from game.boss.scenario import BossScenario
from game.core.players.bot_file import MOST_RULES, BotFile, Rule, Vocabulary, number_of
from game.core.rules.engine import NONE
from game.storage.schema import AnyCase, Chance


class BossRule(Rule):
    ally_health_below: Annotated[Chance, Field(gt=0)] | None = None
    warning: bool | None = None
    target: Annotated[Literal["boss", "helper"], AnyCase] | None = None

    def numbers(self, words: Vocabulary) -> dict[str, float]:
        return super().numbers(words) | {
            "ally_health_below": self.ally_health_below or np.inf,
            "warning": NONE if self.warning is None else self.warning,
            "targets_boss": number_of(self.target, ("helper", "boss")),
        }


class BossBotFile(BotFile):
    when: list[BossRule] = Field(default_factory=list, max_length=MOST_RULES)


def vocabulary(scenario: BossScenario) -> Vocabulary:
    classes = {name: ability.style for name, ability in scenario.abilities.items()}
    walk, wait = len(classes), len(classes) + 1
    words = Vocabulary.of("boss", classes, scenario.statuses, walk=walk, wait=wait)
    return with_distances(words, scenario.arena)


def with_distances(words: Vocabulary, arena: Arena) -> Vocabulary:
    """With the distances that a bot's rule can meet on this map."""
    floor = np.setdiff1d(np.arange(len(arena.tiles)), arena.pillars)
    reach = arena.reach()[np.ix_(floor, floor)]
    out_of_sight = len(arena.tiles) if (reach == HIDDEN).any() else None
    return replace(words, farthest=int(reach[reach != HIDDEN].max()), out_of_sight=out_of_sight)
