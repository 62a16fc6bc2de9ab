"""`check`: validates any file that users write, and says what it understood."""

import json
from dataclasses import dataclass
from pathlib import Path

from game.board.equipment import is_equipment, read_equipment
from game.cli.console import say
from game.expedition.course import read_course
from game.expedition.course_file import is_course
from game.modes import mode_of
from game.storage.errors import one_line
from game.storage.schema import File
from game.storage.yaml_text import read_document
from game.storage.yaml_writing import as_yaml, tree_of
from game.tour.chapters import TourFile, read_tour


@dataclass(frozen=True)
class Options:
    file: Path
    scenario: Path | None
    json: bool


def run(options: Options) -> None:
    kind, family, understood = _read(options)
    if options.json:
        print(json.dumps({"kind": kind} | understood.model_dump(mode="json", by_alias=True)))
        return
    print(f"{one_line(str(options.file))}: a valid {family}{kind}, understood as:")
    print(as_yaml(tree_of(understood)), end="")


def _read(options: Options) -> tuple[str, str, File]:
    """The kind of file, its mode's name with a space if it has one, and what it holds."""
    document, shown = read_document(options.file), one_line(str(options.file))
    if "chapters" in (keys := document.tree.keys()):
        return "tour", "", TourFile(chapters=[each.text for each in read_tour(options.file)])
    if is_course(document.tree):
        return "expedition", "", read_course(options.file).file
    if is_equipment(document.tree):
        return "equipment", "", read_equipment(str(options.file.absolute()))
    mode = mode_of(options.file)
    scenario_keys, bot_keys = mode.scenario_schema.model_fields, mode.bot_schema.model_fields
    if len(keys & scenario_keys.keys()) > len(keys & bot_keys.keys()):
        kind, understood = "scenario", mode.scenario(options.file)
        if options.scenario:
            say(f"warning: --scenario is for checking a bot, and {shown} is a scenario")
    else:
        kind, understood = "bot", mode.bot_file(options.file, mode.scenario(options.scenario))
    return kind, f"{mode.name} ", understood
