"""A loadout: what the player carries, as a row of numbers. Its relics add up to a `Kit`.

The row holds the weapon's number, how many weapons have been replaced, and then a count of each
other relic.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ai.arrays import Ints
from ai.records import Table, new_table
from game.board.rules.structs import WAIT, Kit
from game.board.scenario import BoardScenario
from game.core.players.bot_file import number_of

WEAPON, REFORGED, TRINKETS = range(3)  # Places in the row.
EFFECTS = [name for name in Kit.__annotations__ if name not in ("abilities", "style")]


class Loadouts:
    """Turns one scenario's relics into loadouts, and loadouts into kits."""

    def __init__(self, scenario: BoardScenario) -> None:
        self._scenario, relics = scenario, scenario.relics
        self.weapons = scenario.weapons
        self.trinkets = [name for name in relics if name not in self.weapons]
        self.styles = np.array([number_of(relics[n].style, scenario.styles) for n in self.weapons])
        in_order = [relics[name] for name in (*self.weapons, *self.trinkets)]
        self._effects = np.array([[getattr(each, key) for key in EFFECTS] for each in in_order])
        held = ([*scenario.player.abilities, *each.grants] for each in in_order)
        self._abilities = np.array([ability_bits(scenario, names) for names in held], np.int64)

    def of(self, relics: Sequence[str]) -> Ints:
        """The loadout of these relics, of which at least one must be a weapon."""
        weapons = [self.weapons.index(name) for name in relics if name in self.weapons]
        return np.array([weapons[-1], len(weapons) - 1, *map(relics.count, self.trinkets)])

    def counts(self, loadouts: Ints) -> Ints:
        """[loadout, relic], with the weapons first."""
        wielded = loadouts[:, WEAPON, None] == np.arange(len(self.weapons))
        return np.concatenate([wielded, loadouts[:, TRINKETS:]], axis=1)

    def kits(self, loadouts: Ints) -> Table[Kit]:
        counts = self.counts(loadouts)
        kits: Any = new_table(Kit, len(loadouts))
        for key, sums in zip(EFFECTS, (counts @ self._effects).T, strict=True):
            kits[key] = sums
        kits["power"] += self._scenario.numbers.reforged * loadouts[:, REFORGED]
        kits["retreats"] *= self._scenario.player.uses > 1  # A lone ability ends the turn.
        kits["style"] = self.styles[loadouts[:, WEAPON]]
        kits["abilities"] = np.bitwise_or.reduce(self._abilities * (counts > 0), axis=1)
        table: Table[Kit] = kits
        return table


def ability_bits(scenario: BoardScenario, names: Iterable[str]) -> int:
    """A bit for each of these abilities, and one for WAIT, which every hero has."""
    return 1 << WAIT | sum(1 << scenario.ability_names.index(name) for name in set(names))


def weapon_among(scenario: BoardScenario, relics: Sequence[str]) -> str | None:
    """The weapon in use, which is the last one among the relics."""
    return next((name for name in reversed(relics) if scenario.relics[name].style), None)
