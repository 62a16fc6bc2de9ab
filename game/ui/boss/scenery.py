"""The art for each `look` that a scenario can ask for."""

from dataclasses import dataclass

from game.ui.boss.cast import HELPER


@dataclass(frozen=True)
class Scenery:
    """Names of sheets in assets/sprites, and of animations in its effects."""

    tiles: str
    boss: str
    helper: str
    boss_blow: str
    helper_blow: str
    big_attack: str
    light: str = "orange"  # The colour of the boss's glow, and of the specks in the air.
    hazard: tuple[str, str] = ("markers", "fire")  # A sheet, and an animation in it.

    def sheet_of(self, unit: int) -> str:
        return ("hero", "robot", self.boss, self.helper)[min(unit, HELPER)]


SCENERIES = {
    "vault": Scenery("tiles", "golem", "wisp", "impact", "hex", "fireball"),
    "mire": Scenery("mire", "toad", "midge", "bile", "impact", "bile", "lime", ("effects", "bile")),
}


def scenery(look: str) -> Scenery:
    """A replay from a later release may name a look that this one lacks."""
    return SCENERIES.get(look, SCENERIES["vault"])
