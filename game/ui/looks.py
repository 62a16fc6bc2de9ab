"""Each mode's look, which is `LOOK` in `game.ui.<mode>.look`."""

from importlib import import_module

from game.modes import MODES
from game.ui.look import Look

LOOKS: dict[str, Look] = {name: import_module(f"game.ui.{name}.look").LOOK for name in MODES}
