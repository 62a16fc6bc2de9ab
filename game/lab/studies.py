"""Each mode's study, which is `PLAN` in `game.lab.<mode>.plan`."""

from importlib import import_module

from game.lab.plan import Plan
from game.modes import MODES

PLANS: dict[str, Plan] = {name: import_module(f"game.lab.{name}.plan").PLAN for name in MODES}
