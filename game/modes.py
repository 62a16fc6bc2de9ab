"""The one registry of modes. The window and the lab find their parts of a mode by its name."""

from pathlib import Path

from ai.compiling import cache_in
from game.board.mode import BOARD
from game.boss.mode import BOSS
from game.core.mode import AnyMode
from game.duel.mode import DUEL
from game.storage.errors import unknown
from game.storage.folders import kernel_cache
from game.storage.yaml_text import Document, normal_name, read_document

MODES: dict[str, AnyMode] = {BOSS.name: BOSS, DUEL.name: DUEL}  # Those that users name.
ALL_MODES = MODES | {BOARD.name: BOARD}  # With the variants, which a file asks for by `rules`.

cache_in(kernel_cache())


def mode_of(path: Path) -> AnyMode:
    """The mode that a scenario or bot file names."""
    document = read_document(path)
    name = normal_name(str(document.tree.get("mode", "")))
    if name not in MODES:
        _require_rules_line(document, ALL_MODES.get(name))
        raise document.error(("mode",), unknown("mode", name, MODES))
    return _variant(name, document)


def mode_for(name: str, scenario: Path | None) -> AnyMode:
    """The mode of this name, or the variant of it that the scenario asks for."""
    return _variant(name, read_document(scenario)) if scenario else MODES[name]


def _variant(name: str, document: Document) -> AnyMode:
    variants = {each.name: each for each in ALL_MODES.values() if each.variant_of == name}
    if not variants or "rules" not in document.tree:
        for variant in variants.values():
            _require_rules_line(document, variant if _is_meant_for(variant, document) else None)
        return MODES[name]
    if (rules := normal_name(str(document.tree["rules"]))) not in variants:
        raise document.error(("rules",), unknown("value", rules, variants))
    return variants[rules]


def _is_meant_for(variant: AnyMode, document: Document) -> bool:
    """Whether more of the file is the variant's alone than is the usual rules' alone."""
    own, usual = (_keys_of(each) for each in (variant, MODES[variant.family]))
    keys = document.tree.keys()
    is_named = any(normal_name(str(document.tree[k])) == variant.name for k in keys - own - usual)
    return is_named or len(keys & own - usual) > len(keys & usual - own)


def _keys_of(mode: AnyMode) -> set[str]:
    fields = mode.scenario_schema.model_fields | mode.bot_schema.model_fields
    return {field.alias or name for name, field in fields.items()}


def _require_rules_line(document: Document, variant: AnyMode | None) -> None:
    if variant:
        lines = f"`mode: {variant.family}` and `rules: {variant.name}`"
        raise document.error(("mode",), f"a {variant.name}'s file needs the two lines {lines}")
