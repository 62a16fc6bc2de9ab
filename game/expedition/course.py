"""An expedition with its files read, and the route and the drafts that a seed gives it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from ai.chance import derive_seed
from game.board.equipment import located, read_equipment
from game.board.loadouts import weapon_among
from game.board.mode import BOARD
from game.board.scenario import MOST_CARRIED, BoardScenario
from game.core.mode import AnyMode
from game.duel.mode import DUEL as DUEL_MODE
from game.duel.scenario import DuelScenario
from game.expedition.course_file import DUEL, CourseFile
from game.storage.folders import shipped, yaml_files
from game.storage.reading import read_whole
from game.storage.schema import MisfitError, require_known, validate
from game.storage.yaml_text import MOST_BYTES, Document, normal_name, read_document

DEFAULT, FIRST = "long-night.yaml", "expedition.yaml"  # Both are in data/.
OFFERED = 3


@dataclass(frozen=True, eq=False)
class Course:
    path: Path
    file: CourseFile
    paths: dict[str, Path]  # Each board fight's file.
    scenarios: dict[str, BoardScenario]  # What each of those files holds.
    duel_path: Path | None  # None for the long duel.
    duel: DuelScenario

    @property
    def name(self) -> str:
        return course_name(self.path)

    @property
    def encounters(self) -> list[str]:
        """The board fights, each once."""
        return list(self.paths)

    @cached_property
    def common(self) -> BoardScenario:
        """The opener, with only the relics that every encounter has. A run carries no others."""
        opener, every = self.scenarios[self.file.opener], self.scenarios.values()
        shared = {n: r for n, r in opener.relics.items() if all(n in each.relics for each in every)}
        fields: dict[str, Any] = {
            name: getattr(opener, name) for name in BoardScenario.model_fields
        }
        fields.update(carries=[])
        common = BoardScenario.model_construct(**fields)
        vars(common)["relics"] = shared  # Its cached property.
        return common

    @property
    def drafted(self) -> list[str]:
        return [name for name, relic in self.common.relics.items() if relic.drafted]

    def title_of(self, encounter: str) -> str:
        if encounter == DUEL:
            return f"Duel with {self.duel.rival_name}"
        return self.scenarios[encounter].name

    def route(self, seed: int, taken: Sequence[str]) -> list[list[str]]:
        """The encounters on offer at each stage. When the pool runs out, those passed by return."""
        fixed = {"opener": self.file.opener, "finale": self.file.finale, "duel": DUEL}
        fresh, passed, stages = shuffled(self.file.pool, seed, "route"), list[str](), []
        for number, stage in enumerate(self.file.stages):
            if stage.kind != "choice":
                stages.append([fixed[stage.kind]])
                continue
            stages.append(pair := [*fresh, *passed][:2])
            fresh, passed = fresh[2:], [name for name in passed if name not in pair]
            passed += [name for name in pair if number < len(taken) and name != taken[number]]
        return stages

    def offer(self, seed: int, stage: int, relics: Sequence[str]) -> list[str]:
        """At first, a weapon of each class. Later, trinkets and perhaps a weapon of another class.

        Where drafts are earned, only a duel earns the offer of a weapon.
        """
        known, weapon = self.common.relics, weapon_among(self.common, relics)
        left = shuffled([name for name in self.drafted if name not in relics], seed, "draft", stage)
        if weapon is None:
            firsts = {known[name].style: name for name in reversed(left)}
            return [firsts[style] for style in self.common.styles if style in firsts]
        offers_weapon = self.file.drafts == "always" or self.file.stages[stage - 1].kind == DUEL
        others = [name for name in left if known[name].style not in (None, known[weapon].style)]
        weapons = others[:1] if offers_weapon else []
        trinkets = [name for name in left if not known[name].style]
        return [*trinkets[: OFFERED - len(weapons)], *weapons]

    def gift(self, seed: int, stage: int, relics: Sequence[str], offered: str) -> str | None:
        """The trinket that comes with this relic of the offer, if it is a weapon."""
        known, offer = self.common.relics, self.offer(seed, stage, relics)
        left = [n for n in self.drafted if not (known[n].style or n in relics or n in offer)]
        gifts = dict(zip(offer, shuffled(left, seed, "gifts", stage), strict=False))
        return gifts.get(offered) if self.file.gifts and known[offered].style else None


def course_name(path: Path) -> str:
    """The name that a run stores: the file's name if it is shipped, and otherwise its path."""
    return path.name if path.parent == shipped("data") else str(path)


def read_course(path: Path | None = None) -> Course:
    """Read an expedition with all the files that it names. With no path, it is the default one."""
    path = (path or shipped("data", DEFAULT)).absolute()
    document, file = _read_file(path, _content(path))
    try:
        return _with_its_files(path, file)
    except MisfitError as misfit:
        raise document.error(misfit.place, str(misfit)) from None


def _with_its_files(path: Path, file: CourseFile) -> Course:
    found: dict[str, Path] = {}
    for folder in path.parent / "scenarios", path.parent, shipped("data", "scenarios"):
        for each in yaml_files(folder):
            if each != path:
                found.setdefault(normal_name(each.stem), each)
    for place, name in file.places.items():
        require_known(place, "encounter", name, found.keys() - {DUEL})
    require_known(("duel",), "duel", file.duel, [DUEL, *found])
    try:
        equipment = file.equipment and str(shipped("data", located(file.equipment, path)))
    except ValueError as error:
        raise MisfitError(("equipment",), str(error)) from None
    paths, duel = {name: found[name] for name in file.places.values()}, found.get(file.duel or "")
    scenarios = {name: _encounter(each, equipment) for name, each in paths.items()}
    duel_file = duel or shipped("data", f"{DUEL}.yaml")
    duel_scenario = _scenario(DUEL_MODE, duel_file, None, _content(duel_file))
    _check_relics(course := Course(path, file, paths, scenarios, duel, duel_scenario))
    return course


def _encounter(path: Path, equipment: str | None) -> BoardScenario:
    """Read a board fight. It is cached until either its file or its equipment is edited."""
    scenario: BoardScenario = _scenario(BOARD, path, equipment, _content(path))
    if scenario.standard != read_equipment(scenario.equipment):
        _scenario.cache_clear()
        scenario = _scenario(BOARD, path, equipment, _content(path))
    return scenario


def _check_relics(course: Course) -> None:
    """There must be enough relics to draft, and a run must not be able to gather too many."""
    file, relics = course.file, course.common.relics
    require_known(("lost_duel",), "relic", file.lost_duel, relics)
    if file.lost_duel and relics[file.lost_duel].drafted:
        raise MisfitError(("lost_duel",), "this relic needs `drafted: no`")
    weapons = sum(relics[name].style is not None for name in course.drafted)
    needed = len(file.stages) - 1 + file.gifts
    if not weapons or len(course.drafted) - weapons < needed:
        cause = f"these need a weapon to draft, and {needed} other relics"
        raise MisfitError(("stages",), f"{cause}, that every encounter has")
    gifts = min(weapons, len(file.stages)) if file.gifts else 0
    wounds = sum(stage.kind == DUEL for stage in file.stages) if file.lost_duel else 0
    carried = max(len(each.carries) for each in course.scenarios.values())
    most = len(file.stages) + gifts + wounds + carried
    if most > MOST_CARRIED:
        cause = f"with gifts and wounds, these may give {most} relics"
        raise MisfitError(("stages",), f"{cause}, which is past the limit of {MOST_CARRIED}")


def _content(path: Path) -> bytes:
    return read_whole(path, MOST_BYTES)


# Each of these two is given the file's content, so that a file which has been edited is read again.
@lru_cache(maxsize=16)
def _read_file(path: Path, content: bytes) -> tuple[Document, CourseFile]:
    document = read_document(path)
    if "mode" in document.tree:
        raise document.error(("mode",), "this file is for one fight, and not for an expedition")
    return document, validate(document, CourseFile)


@lru_cache(maxsize=128)
def _scenario(mode: AnyMode, path: Path, equipment: str | None, content: bytes) -> Any:
    return mode.scenario(path, **({"equipment": equipment} if equipment else {}))


def shuffled(names: Sequence[str], *labels: int | str) -> list[str]:
    """A shuffle that is the same on every machine and Python, so that a seed can be shared."""
    return sorted(names, key=lambda name: derive_seed("expedition", *labels, name))
