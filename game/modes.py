"""The one list of modes. The window, the lab and the workshop have tables by the same names."""

from pathlib import Path

from ai.compiling import cache_in
from game.board.mode import BOARD
from game.boss.mode import BOSS
from game.core.game import AnyGame, Game
from game.core.mode import AnyMode
from game.core.setup import Setup
from game.duel.mode import DUEL
from game.storage.errors import unknown
from game.storage.folders import kernel_cache
from game.storage.yaml_text import Document, normal_name, read_document

MODES: dict[str, AnyMode] = {mode.name: mode for mode in (BOSS, DUEL, BOARD)}
TYPED_NAMES = tuple(dict.fromkeys(mode.typed_as for mode in MODES.values()))

cache_in(kernel_cache())


def mode_of(path: Path) -> AnyMode:
    """The mode that a scenario or bot file names."""
    document = read_document(path)
    name = normal_name(str(document.tree.get("mode", "")))
    if name not in TYPED_NAMES:
        _require_rules_line(document, MODES.get(name))
        raise document.error(("mode",), unknown("mode", name, TYPED_NAMES))
    return _by_rules(name, document)


def mode_for(typed: str, scenario: Path | None) -> AnyMode:
    """Of the modes that are typed so, the one that the scenario asks for."""
    return _by_rules(typed, read_document(scenario)) if scenario else MODES[typed]


def modes_typed_as(typed: str) -> list[AnyMode]:
    return [mode for mode in MODES.values() if mode.typed_as == typed]


def game_for(setup: Setup) -> AnyGame:
    return Game.of(mode_for(setup.mode, setup.scenario), setup)


def _by_rules(typed: str, document: Document) -> AnyMode:
    if "stages" in document.tree and "mode" not in document.tree:
        raise document.error(
            ("stages",), f"this is an expedition, so put `expedition` for `{typed}`"
        )
    others = {mode.name: mode for mode in modes_typed_as(typed) if mode.name != typed}
    if not others or "rules" not in document.tree:
        for mode in others.values():
            _require_rules_line(document, mode if _is_meant_for(mode, document) else None)
        return MODES[typed]
    if (rules := normal_name(str(document.tree["rules"]))) not in others:
        raise document.error(("rules",), unknown("value", rules, others))
    return others[rules]


def _is_meant_for(mode: AnyMode, document: Document) -> bool:
    """Whether more of the file is this mode's alone than is the usual rules' alone."""
    own, usual = (_keys_of(each) for each in (mode, MODES[mode.typed_as]))
    keys = document.tree.keys()
    is_named = any(normal_name(str(document.tree[k])) == mode.name for k in keys - own - usual)
    return is_named or len(keys & own - usual) > len(keys & usual - own)


def _keys_of(mode: AnyMode) -> set[str]:
    fields = mode.scenario_schema.model_fields | mode.bot_schema.model_fields
    return {field.alias or name for name, field in fields.items()}


def _require_rules_line(document: Document, mode: AnyMode | None) -> None:
    if mode:
        lines = f"`mode: {mode.typed_as}` and `rules: {mode.name}`"
        raise document.error(("mode",), f"a {mode.name}'s file needs the two lines {lines}")
