"""The course that data/expedition.yaml sets, and the route and the drafts that a seed gives it."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from ai.chance import derive_seed
from game.board.compiling import weapon_among
from game.board.mode import BOARD
from game.board.scenario import BoardScenario, Scale
from game.storage.folders import shipped
from game.storage.schema import AnyCase, File, Name, Names, Section, validate
from game.storage.yaml_text import read_document

DUEL = "duel"  # In place of an encounter's name.
OFFERED = 3


class Stage(Section):
    kind: Annotated[Literal["opener", "choice", "duel", "finale"], AnyCase]
    foe_health: Scale = 1.0


class Course(File):
    opener: Name
    pool: Names
    finale: Name
    stages: list[Stage]
    lost_duel: Name

    @property
    def encounters(self) -> list[str]:
        """The board fights."""
        return [self.opener, *self.pool, self.finale]


@cache
def course() -> Course:
    return validate(read_document(shipped("data", "expedition.yaml")), Course)


def scenario_file(encounter: str) -> Path:
    return shipped("data", "scenarios", f"{encounter}.yaml")


@cache
def scenario_of(encounter: str) -> BoardScenario:
    return BOARD.scenario(scenario_file(encounter))


def common_scenario() -> BoardScenario:
    """Every encounter has the same abilities and relics."""
    return scenario_of(course().opener)


def shuffled(names: Sequence[str], *labels: int | str) -> list[str]:
    """The same on every machine and in every version of Python, so that a seed can be shared."""
    return sorted(names, key=lambda name: derive_seed("expedition", *labels, name))


def route(seed: int, taken: Sequence[str]) -> list[list[str]]:
    """The encounters on offer at each stage. When the pool runs out, those passed by return."""
    plan, stages = course(), []
    fresh, passed = shuffled(plan.pool, seed, "route"), list[str]()
    for number, stage in enumerate(plan.stages):
        if stage.kind != "choice":
            stages.append([{"opener": plan.opener, "finale": plan.finale}.get(stage.kind, DUEL)])
            continue
        stages.append(pair := [*fresh, *passed][:2])
        fresh, passed = fresh[2:], [name for name in passed if name not in pair]
        passed += [name for name in pair if number < len(taken) and name != taken[number]]
    return stages


def offer(seed: int, stage: int, relics: Sequence[str]) -> list[str]:
    """At first, a weapon of each class. Later, two trinkets and a weapon of another class."""
    known, weapon = common_scenario().relics, weapon_among(common_scenario(), relics)
    left = [name for name, relic in known.items() if relic.drafted and name not in relics]
    left = shuffled(left, seed, "draft", stage)
    if weapon is None:
        return [
            next(n for n in left if known[n].style == style) for style in common_scenario().styles
        ]
    others = [name for name in left if known[name].style not in (None, known[weapon].style)][:1]
    return [*[name for name in left if not known[name].style][: OFFERED - len(others)], *others]
