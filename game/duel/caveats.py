"""The parts of a valid duel scenario that cannot work as they were meant to."""

from collections.abc import Iterator
from typing import Any

from game.duel.sections import Action
from game.storage.schema import Caveat, discount_caveats, steps_caveats


def caveats(scenario: Any) -> Iterator[Caveat]:
    """`scenario` is a `DuelScenario`. It is not typed as one because its module imports this."""
    for index, name in enumerate(scenario.distances):
        if name in scenario.distances[:index]:
            yield ("distances", index), f"{name!r} is given twice, so it means the first"
    for name, action in scenario.actions.items():
        for place, cause in _action_caveats(scenario, action):
            yield ("actions", name, *place), cause
    if not any(_can_hurt(scenario, action) for action in scenario.actions.values()):
        yield ("actions",), "this duel cannot be won by fighting: no action can deal damage"
    if "equilibrium" in scenario.scripts:  # Not an error, since version 0.1 allowed it.
        yield ("scripts", "equilibrium"), "a built-in rival has this name, and hides the script"
    if scenario.weapon and not scenario.weapon_bonus:
        yield ("weapon",), "this has no effect without a weapon_bonus"
    yield from discount_caveats(scenario.learning.discount)
    yield from steps_caveats(scenario.learning.steps_per_style)
    given = {name for a in scenario.actions.values() for name in (a.inflicts, a.grants)}
    for name in scenario.statuses:
        if name not in given:
            yield ("statuses", name), "no action inflicts or grants this status"
    yield from _script_caveats(scenario)


def _action_caveats(scenario: Any, action: Action) -> Iterator[Caveat]:
    never = "this action can never be taken"
    effects = (action.beats, action.heal, action.inflicts, action.grants, action.cures)
    if action.counter and not action.beats:
        yield ("counter",), "it is dealt only to an action that is stopped; add `beats`"
    if -action.energy > scenario.most_energy:
        yield ("energy",), f"{never}: most_energy is {scenario.most_energy}"
    if action.damage or action.counter:
        return
    if abs(action.move) >= len(scenario.distances):
        yield ("move",), f"{never}: there is no room to move so far"
    elif not (action.move or action.energy > 0 or any(effects)):
        yield (), f"{never}: it has no effect"


def _can_hurt(scenario: Any, action: Action) -> bool:
    """Whether a fighter can ever pay for the action, and it then takes health from the foe."""
    can_gain = any(other.energy > 0 for other in scenario.actions.values())
    if -action.energy > (scenario.most_energy if can_gain else scenario.start_energy):
        return False
    drain = scenario.statuses[action.inflicts].drain if action.inflicts else 0
    return bool(any(action.damage) or (action.counter and action.beats) or drain)


def _script_caveats(scenario: Any) -> Iterator[Caveat]:
    files = scenario.script_files.values()
    for (name, tree), file in zip(scenario.scripts.items(), files, strict=True):
        for key in sorted(tree.keys() & {"name", "mode", "style"}):
            yield ("scripts", name, key), "this has no effect in a script"
        for place, cause in file.caveats(scenario.vocabulary):
            yield ("scripts", name, *place), cause
