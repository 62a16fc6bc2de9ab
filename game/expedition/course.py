"""The course that data/expedition.yaml sets, and the route and the drafts that a seed gives it."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from ai.chance import derive_seed
from game.board.loadouts import weapon_among
from game.board.mode import BOARD
from game.board.scenario import MOST_CARRIED, BoardScenario, Scale
from game.storage.folders import shipped, yaml_files
from game.storage.schema import (
    AnyCase,
    File,
    MisfitError,
    Name,
    Names,
    Section,
    require_known,
    validate,
)
from game.storage.yaml_text import Place, normal_name, read_document

DUEL = "duel"  # In place of an encounter's name.
OFFERED = 3
MOST_STAGES = MOST_CARRIED // 2  # Each gives a relic, and perhaps a wound.


class Stage(Section):
    kind: Annotated[Literal["opener", "choice", "duel", "finale"], AnyCase]
    foe_health: Scale = 1.0


class Course(File):
    opener: Name
    pool: Names
    finale: Name
    stages: list[Stage] = Field(min_length=1, max_length=MOST_STAGES)
    lost_duel: Name

    @property
    def encounters(self) -> list[str]:
        """The board fights."""
        return [self.opener, *self.pool, self.finale]

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        places: dict[Place, str] = {("pool", n): name for n, name in enumerate(self.pool)}
        for place, name in ({("opener",): self.opener, ("finale",): self.finale} | places).items():
            require_known(place, "encounter", name, _scenario_files().keys() - {DUEL})
        if len(set(self.pool)) < len(self.pool):
            raise MisfitError(("pool",), "an encounter is listed twice")
        if len(self.pool) < (choices := sum(stage.kind == "choice" for stage in self.stages)):
            cause = f"the stages have {choices} choices, so give at least as many encounters"
            raise MisfitError(("pool",), cause)
        relics = _shared_by(self).relics
        require_known(("lost_duel",), "relic", self.lost_duel, relics)
        if relics[self.lost_duel].drafted:
            raise MisfitError(("lost_duel",), "this relic needs `drafted: no`")
        drafted = [relic.style for relic in relics.values() if relic.drafted]
        if not any(drafted) or drafted.count(None) < len(self.stages) - 1:
            cause = f"these need a weapon to draft, and {len(self.stages) - 1} other relics"
            raise MisfitError(("stages",), cause)
        return self


@cache
def course() -> Course:
    return validate(read_document(shipped("data", "expedition.yaml")), Course)


def _scenario_files() -> dict[str, Path]:
    return {normal_name(path.stem): path for path in yaml_files(shipped("data", "scenarios"))}


@cache
def scenario_file(encounter: str) -> Path:
    return _scenario_files()[encounter]


@cache
def scenario_of(encounter: str) -> BoardScenario:
    return BOARD.scenario(scenario_file(encounter))


@cache
def common_scenario() -> BoardScenario:
    """The opener, with only the relics that every encounter has. A run carries no others."""
    return _shared_by(course())


def _shared_by(plan: Course) -> BoardScenario:
    opener = scenario_of(plan.opener)
    shared = {
        name: relic
        for name, relic in opener.own_relics.items()
        if all(name in scenario_of(encounter).relics for encounter in plan.encounters)
    }
    fields: dict[str, Any] = {name: getattr(opener, name) for name in BoardScenario.model_fields}
    fields.update(own_relics=shared, carries=[])
    return BoardScenario.model_construct(**fields)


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
        firsts = {known[name].style: name for name in reversed(left)}
        return [firsts[style] for style in common_scenario().styles if style in firsts]
    others = [name for name in left if known[name].style not in (None, known[weapon].style)][:1]
    return [*[name for name in left if not known[name].style][: OFFERED - len(others)], *others]
