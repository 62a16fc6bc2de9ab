"""The levels of any expedition. Each adds one rule to those before it, at every difficulty."""

from enum import IntEnum

from game.board.scenario import BoardScenario


class Level(IntEnum):
    FIRST_NIGHT = 1
    SLIM_PICKINGS = 2
    OLD_WOUND = 3
    RUSTY_COG = 4
    WARY_FOES = 5
    HEAVY_BOOTS = 6

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").title()

    @property
    def rule(self) -> str:
        return _RULES[self]


_RULES = {
    Level.FIRST_NIGHT: "The usual rules.",
    Level.SLIM_PICKINGS: "After your weapon, each draft offers one trinket fewer.",
    Level.OLD_WOUND: "You lose 1 health as each board fight begins.",
    Level.RUSTY_COG: "After each board fight, Cog forgets what you carry.",
    Level.WARY_FOES: "A foe's attack does less to other foes.",
    Level.HEAVY_BOOTS: "You move 1 tile less.",
}


def at_level(scenario: BoardScenario, level: int) -> BoardScenario:
    """The scenario with the level's rules for a board. It still uses the model of its file."""
    numbers, player = scenario.numbers, scenario.player
    if level >= Level.WARY_FOES:
        numbers = numbers.model_copy(update={"friendly_fire": max(0, numbers.friendly_fire - 1)})
    if level >= Level.HEAVY_BOOTS:
        player = player.model_copy(update={"move": max(0, player.move - 1)})
    return scenario.model_copy(update={"numbers": numbers, "player": player})
