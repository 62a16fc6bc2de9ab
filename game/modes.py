"""The one registry of modes. The window and the lab find their parts of a mode by its name."""

from pathlib import Path

from ai.compiling import cache_in
from game.boss.mode import BOSS
from game.core.mode import AnyMode
from game.duel.mode import DUEL
from game.storage.errors import unknown
from game.storage.kernel_cache import kernel_cache
from game.storage.yaml_text import normal_name, read_document

MODES: dict[str, AnyMode] = {BOSS.name: BOSS, DUEL.name: DUEL}

cache_in(kernel_cache())


def mode_of(path: Path) -> AnyMode:
    """The mode that a scenario or bot file names."""
    document = read_document(path)
    name = normal_name(str(document.tree.get("mode", "")))
    if name not in MODES:
        raise document.error(("mode",), unknown("mode", name, MODES))
    return MODES[name]
