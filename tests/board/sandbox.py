"""A small board that a test draws, with each foe placed and aimed by hand."""

from game.board.env import BoardEnv
from game.board.moves import named_action
from game.board.records.choices import Choices
from game.board.records.events import events_of, units_of
from game.board.rules.acting import attempt
from game.board.rules.grid import COLUMNS, EAST, NORTH, OFF, SOUTH, WEST
from game.board.rules.structs import ALLY, FIRST_FOE, UNITS
from game.board.rules.turn import finish_turn, take_action
from game.board.rules.units import place
from game.board.rules.waves import enter
from game.board.scenario import BoardScenario
from game.core.rules.engine import INTERPRETED
from game.core.session import fight_seeds

FACINGS = {"^": NORTH, ">": EAST, "v": SOUTH, "<": WEST}
FOE, SECOND, THIRD = range(FIRST_FOE, FIRST_FOE + 3)


def tile(name):
    """From a name such as "c2"."""
    return ord(name[0]) - ord("a"), int(name[1]) - 1


def foe(health=20, **keys):
    attack = keys.pop("attack", {}) or {"damage": 2}
    return {"name": "Foe", "health": health, "attack": attack, **keys}


class Sandbox:
    """Each arrow in the drawing is a foe that faces that way. They are numbered in reading order.

    The ally and an entry are out of the way, in a row that is added below.
    """

    def __init__(self, drawing, *foes, relics=("greatsword",), span=1, **keys):
        rows = drawing.split()
        plain = ["".join("." if each in FACINGS else each for each in row) for row in rows]
        last = ("XO" if "A" in drawing else "XA").ljust(len(rows[0]), "O")
        kinds = {f"kind{number}": kind for number, kind in enumerate(foes or [foe()])}
        self.scenario = BoardScenario.model_validate(
            {
                "mode": "boss",
                "rules": "board",
                "name": "Sandbox",
                "map": "\n".join([*plain, "O" * len(last), last]),
                "foes": kinds,
                "waves": {"first": ["kind0"]},
                "carries": list(relics),
                **keys,
            }
        )
        self.env = env = BoardEnv(self.scenario, 1, INTERPRETED)
        env.reset(fight_seeds([1], 0))
        self.rules, self.board = env.rules[0], env.fights[0].board
        for number in range(FIRST_FOE, UNITS):
            place(self.board, number, OFF)
        arrows = [
            (x, y, a) for y, row in enumerate(rows) for x, a in enumerate(row) if a in FACINGS
        ]
        for number, (x, y, arrow) in enumerate(arrows):
            kind = min(number, len(kinds) - 1)
            enter(self.board, FOE + number, kind, self.rules.kinds[kind].health, y * COLUMNS + x)
            unit = self.board.units[FOE + number]
            unit.facing, unit.span = FACINGS[arrow], span

    def mark(self, style, *foes):
        for number in foes:
            self.board.units[number].mark = self.scenario.styles.index(style)
        return self

    @property
    def choices(self):
        return Choices(self.scenario, self.rules, self.board, 0)

    def area(self, number=FOE):
        units = units_of(self.scenario, self.rules, self.board)
        return set(next(unit.area for unit in units if unit.number == number))

    def play(self, where, ability="wait", target=0):
        """Returns each standing unit by number, once the foes have struck."""
        assert tile(where) in self.choices.reach
        assert target in self.choices.targets(tile(where), ability)
        self.preview = self.choices.preview(tile(where), ability, target)
        return {unit.number: unit for unit in self.preview.struck}

    def set_up(self, move):
        """The ally's, by name."""
        action = named_action(self.scenario, move)
        assert attempt(self.rules, self.board, self.rules.bare[ALLY], ALLY, action) == action
        return self

    def turn(self, move):
        """Play the player's move by name, and the strikes. Returns each standing unit's health.

        `taken` is then as much of the move as was legal. The foes neither walk nor aim again.
        """
        fight, self.board.event_count = self.env.fights[0], 0
        action = take_action(self.rules, fight, named_action(self.scenario, move))
        finish_turn(self.rules, fight)
        self.taken, self.events = self.env.name_of(0, action), events_of(self.scenario, self.board)
        self.units = {each.number: each for each in units_of(self.scenario, self.rules, self.board)}
        return {number: unit.health for number, unit in self.units.items()}
