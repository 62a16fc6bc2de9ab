"""Each mode's look, which is `LOOK` in `game.ui.<mode>.look`."""

from importlib import import_module

from game.modes import ALL_MODES, MODES
from game.ui.fight.look import Look

ALL_LOOKS: dict[str, Look] = {
    name: import_module(f"game.ui.{name}.look").LOOK for name in ALL_MODES
}
LOOKS = {name: ALL_LOOKS[name] for name in MODES}
