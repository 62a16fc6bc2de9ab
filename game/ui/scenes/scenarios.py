"""The scenarios on offer in the menu: those shipped, and those in the user's folder.

Only a file's headings are read here. A fault further in is shown when its fight is started.
"""

import os
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from game.board.equipment import is_equipment
from game.core.players.lineup import scenario_bots
from game.core.records.replay import EXPEDITION
from game.expedition.course import DEFAULT
from game.expedition.course_file import is_course
from game.modes import TYPED_NAMES
from game.storage.atomic import write_atomically
from game.storage.errors import InputError
from game.storage.folders import shipped, user_folder, yaml_files
from game.storage.reading import read_whole
from game.storage.yaml_text import MOST_BYTES, normal_name, read_document
from game.ui.fight.look import Blurb, Look
from game.ui.looks import LOOKS


@dataclass(frozen=True)
class Offer:
    blurb: Blurb
    look: Look  # The mode's, with this scenario's picture and bots.


def offers(mode: str, given: Path | None = None) -> dict[Path | None, Offer]:
    """By file, with None for the mode's usual one. `given` is offered wherever it lies."""
    found: dict[Path | None, Offer] = {}
    own = [path for path in yaml_files(user_folder("scenarios")) if _kind_of(path) == "fight"]
    files = [*sorted(yaml_files(shipped("data", "scenarios")), key=_has_other_rules), *own]
    for path in dict.fromkeys([None, *files, given]):
        offer, its_mode = _offer(LOOKS[mode], _file(mode, path))
        if path == given or its_mode not in {*TYPED_NAMES} - {mode}:
            found[path] = offer
    return found


def expeditions(given: Path | None = None) -> dict[Path, Blurb]:
    """By file, with the default first. `given` is offered wherever it lies."""
    folders = shipped("data"), user_folder("expeditions"), user_folder("scenarios")
    files = [path for each in folders for path in yaml_files(each) if _kind_of(path) == EXPEDITION]
    found = {}
    for path in map(Path.absolute, filter(None, [shipped("data", DEFAULT), *files, given])):
        try:
            headings = _headings(path)
        except InputError as error:
            found[path] = Blurb(f"{path.name} (broken)", str(error))
            continue
        name, about = headings.get("name", path.stem), headings.get("about", "")
        found[path] = Blurb(
            name, about if path.parent == shipped("data") else f"{about} From {path}"
        )
    return found


def make_copy(mode: str, path: Path | None) -> Path:
    """A new file in the user's folder, for them to edit."""
    original = _file(mode, path)
    stem = f"my-{original.stem.removeprefix('my-')}"
    names = (f"{stem}-{number}.yaml" if number > 1 else f"{stem}.yaml" for number in count(1))
    copies = (user_folder("scenarios", name) for name in names)
    copy = next(each for each in copies if not os.path.lexists(each))
    write_atomically(copy, read_whole(original, MOST_BYTES))
    return copy


def _file(mode: str, path: Path | None) -> Path:
    return path or shipped("data", f"{mode}.yaml")


def _offer(look: Look, path: Path) -> tuple[Offer, str]:
    """With the mode that the file names. One that names none is listed under each."""
    try:
        headings = _headings(path)
    except InputError as error:
        return Offer(Blurb(f"{path.name} (broken)", str(error)), look), ""
    look = LOOKS.get(normal_name(headings.get("rules", "")), look)
    look = look.against(normal_name(headings.get("rival", "")).replace("_", "-"))
    look = replace(look, art=normal_name(headings.get("look", "")))
    bots = {
        str(bot): Blurb(bot.stem, f"A bot that comes with this scenario: {bot.name}.")
        for bot in scenario_bots(path)
    }
    name, about = headings.get("name", ""), headings.get("about") or look.pitch
    is_shipped = path.is_relative_to(shipped("data"))
    blurb = Blurb(name, about) if is_shipped else Blurb(f"{path.stem}: {name}", f"From {path}")
    look = replace(look, bots={**look.bots, **bots}, pitch=about)
    return Offer(blurb, look), normal_name(headings.get("mode", ""))


def _kind_of(path: Path) -> str:
    """A file that cannot be read goes by its folder, so that its fault is shown."""
    try:
        tree = read_document(path).tree
    except InputError:
        return EXPEDITION if path.parent == user_folder("expeditions") else "fight"
    return EXPEDITION if is_course(tree) else "equipment" if is_equipment(tree) else "fight"


def _has_other_rules(path: Path) -> bool:
    return "rules" in _headings(path)


def _headings(path: Path) -> dict[str, str]:
    return {key: text for key, text in read_document(path).tree.items() if isinstance(text, str)}
