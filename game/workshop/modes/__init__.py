"""What the workshop needs of each mode, which is `PARTS` in `game.workshop.modes.<mode>`."""

from importlib import import_module

from game.core.mode import AnyMode
from game.workshop.modes.parts import Parts


def parts_of(mode: AnyMode) -> Parts:
    parts: Parts = import_module(f"game.workshop.modes.{mode.name}").PARTS
    return parts
