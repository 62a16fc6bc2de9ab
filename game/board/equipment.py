"""A file of abilities and relics that board scenarios share, with defaults for their sections."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from pydantic import Field, model_validator

from game.board.relics import Ability, Relic
from game.board.sections import Ally, Defended, Difficulties, Learning, Numbers, Player
from game.core.players.lineup import is_file
from game.storage.folders import shipped
from game.storage.reading import read_whole
from game.storage.schema import File, Name, require_known, validate
from game.storage.yaml_text import MOST_BYTES, read_document

USUAL = "relics.yaml"
MOST_RELICS = 40


class Equipment(File):
    abilities: dict[Name, Ability]
    relics: dict[Name, Relic] = Field(max_length=MOST_RELICS)
    player: Player = Player()
    ally: Ally = Ally()
    defend: Defended = Defended()
    numbers: Numbers = Numbers()
    difficulties: Difficulties = Difficulties()
    learning: Learning = Learning()

    @property
    def defaults(self) -> dict[str, dict[str, Any]]:
        """The keys that it gives, by section."""
        return self.model_dump(
            by_alias=True, exclude_unset=True, exclude={"version", "abilities", "relics"}
        )

    @model_validator(mode="after")
    def _names_exist(self) -> Self:
        classes = dict.fromkeys(filter(None, (each.style for each in self.abilities.values())))
        for name, ability in self.abilities.items():
            require_known(("abilities", name, "sets_up"), "class", ability.sets_up, classes)
        for name, relic in self.relics.items():
            require_known(("relics", name, "class"), "class", relic.style, classes)
            for granted in relic.grants:
                require_known(("relics", name, "grants"), "ability", granted, self.abilities)
        return self


def located(name: str, beside: Path | None) -> str:
    """The file is looked for beside this one, in the folder above, and then among those shipped.

    Returns its path from data/, which is absolute unless it is shipped. Raises ValueError.
    """
    data, folders = shipped("data"), beside.absolute().parents[:2] if beside else ()
    for folder in *folders, data:
        if is_file(str(path := folder / name)):
            return path.name if path.parent == data else str(path)
    raise ValueError(f"there is no file {name!r} beside this one, above it, or in {data}")


def read_equipment(name: str) -> Equipment:
    """`name` is a result of `located`."""
    path = shipped("data", name)
    return _read(path, read_whole(path, MOST_BYTES))


@lru_cache(maxsize=8)
def _read(path: Path, content: bytes) -> Equipment:
    """The content is here so that a file which has been edited is read again."""
    return validate(read_document(path), Equipment)


def is_equipment(tree: Mapping[str, Any]) -> bool:
    """Whether a file with these keys is meant as one."""
    return bool(tree.keys() & {"abilities", "relics"}) and not tree.keys() & {"mode", "map"}
