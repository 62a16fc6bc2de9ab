"""What a class of the user's own is shown of a board. docs/agents.md describes each name."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from itertools import product
from random import Random
from typing import NoReturn

from game.ally.reasons import Reading
from game.board.agents.seen_fight import Policy, SeenFight
from game.board.env import BoardObservation
from game.board.moves import move_of
from game.board.records import turns
from game.board.records.events import events_of, units_of, without_newcomers
from game.board.rival import MOVEMENTS
from game.board.rules.grid import (
    FACING_NAMES,
    FACING_STEPS,
    TILES,
    distance,
    holds,
    only,
    tile_at,
    tile_name,
    tiles_in,
)
from game.board.rules.structs import FIRST_DEFENDED, FIRST_FOE, MOST_ABILITIES, UNITS, Goal
from game.board.scenario import BoardScenario
from game.core.env import Seat
from game.core.rules.engine import NONE
from game.storage.yaml_text import normal_name

_NUMBERS = {tile_name(tile): tile for tile in range(TILES)}
_FACINGS = dict(zip(FACING_STEPS, FACING_NAMES, strict=True))
_SIGNS = {"floor": ".", "pillar": "O", "pit": "~", "fire": "*"}


@dataclass(frozen=True)
class Unit:
    number: int
    name: str
    tile: str
    health: int
    most_health: int
    kind: str = ""  # This field and those after it are for foes.
    facing: str = ""
    threatens: tuple[str, ...] = ()
    damage: int = 0
    mark: str | None = None
    exposed: bool = False
    goaded: bool = False


@dataclass(frozen=True)
class Preview:
    reward: float
    won: bool
    lost: bool
    _details: Callable[[], tuple[str, dict[int, Unit]]] = field(repr=False, compare=False)

    @property
    def reply(self) -> str:
        return self._details()[0]

    @property
    def units(self) -> dict[int, Unit]:
        return self._details()[1]


class View:
    """It holds only copies, so a user's class cannot reach the real fight through it.

    Most parts are worked out when they are asked for.
    """

    def __init__(
        self,
        seen: SeenFight,
        observation: BoardObservation,
        fight: int,
        legal: dict[str, int],
        reading: Reading,
        random: Random,
    ) -> None:
        """`by_steps` may add to `legal`, which lists each turn in only one order of its steps."""
        self._seen, self._legal, self._reading = seen, legal, reading
        self._scenario, self._rules = seen.scenario, seen.env.rules[0]
        self._boards = observation.boards[fight : fight + 1]
        self._board = board = self._boards[0]
        self.turn, self.legal, self.random = int(board.turn), tuple(legal), random
        self.observation = observation.vectors[fight]
        self.actions = _simple_actions(self._scenario.ability_names)
        self.relics = tuple(observation.carried(fight))
        self.tap, self.belief = dict(reading.tap), dict(reading.belief)
        self.goal, self.turns_left = seen.scenario.goal, seen.scenario.turn_limit + 1 - self.turn
        names = enumerate(seen.scenario.ability_names)
        self.resting = tuple(name for number, name in names if board.resting >> number & 1)
        self.waiting, self.progress = int(board.waiting), int(board.progress)
        self.snares, self.chests = _names(board.snares), _names(board.treasures)
        self.arrival = next(iter(_names(only(board.arrival))), None)
        self.exit = tile_name(self._rules.exit) if self._rules.goal == Goal.ESCORT else None
        self.guess: tuple[str, str] | None = None
        if board.guessed_movement != NONE:
            self.guess = (
                MOVEMENTS[board.guessed_movement],
                seen.scenario.styles[board.guessed_style],
            )

    @cached_property
    def units(self) -> dict[int, Unit]:
        units = units_of(self._scenario, self._rules, self._board)
        return {unit.number: _named(self._scenario, unit) for unit in units}

    @property
    def me(self) -> Unit | None:
        return self.units.get(self._seen.seat)

    @property
    def partner(self) -> Unit | None:
        return self.units.get(self._seen.seat.other)

    @property
    def defended(self) -> list[Unit]:
        return [unit for n, unit in self.units.items() if FIRST_DEFENDED <= n < FIRST_FOE]

    @property
    def foes(self) -> list[Unit]:
        return [unit for n, unit in self.units.items() if n >= FIRST_FOE]

    @cached_property
    def tiles(self) -> dict[str, str]:
        rows, grid, tiles = self._scenario.map.split(), self._rules.grid, {}
        kinds = {"fire": self._board.fire, "floor": grid.floor, "pit": grid.pits}
        for row, column in product(range(len(rows)), range(len(rows[0]))):
            tile = tile_at(column, row)
            tiles[tile_name(tile)] = next((k for k in kinds if holds(kinds[k], tile)), "pillar")
        return tiles

    @cached_property
    def threats(self) -> Counter[str]:
        return sum((Counter(dict.fromkeys(f.threatens, f.damage)) for f in self.foes), Counter())

    @staticmethod
    def distance(first: str | Unit, second: str | Unit) -> int:
        tiles = (each.tile if isinstance(each, Unit) else each for each in (first, second))
        return distance(*(_NUMBERS[tile] for tile in tiles))

    def steps(self, action: str) -> list[tuple[str, str | int]]:
        move = move_of(self._scenario, self._number_of(action))
        return [(step.ability or "move", step.named_target) for step in move]

    def preview(self, action: str, carrying: str | Sequence[str] = ()) -> Preview:
        supposed = tuple(map(normal_name, [carrying] if isinstance(carrying, str) else carrying))
        if supposed and self._seen.seat is Seat.PLAYER:
            raise ValueError("`carrying` is for the ally; the player's previews use view.relics")
        given = self._boards, supposed or self.relics, self._number_of(action), bool(supposed)
        play = partial(self._seen.play_out, *given)

        @cache
        def details() -> tuple[str, dict[int, Unit]]:
            """Most previews are read only for their reward, so this plays the turn again."""
            reply, board = self._seen.env.name_of(Seat.PLAYER, play().reply), self._seen.board
            units = units_of(self._scenario, self._rules, board)
            known = without_newcomers(units, events_of(self._scenario, board))
            return reply, {unit.number: _named(self._scenario, unit) for unit in known}

        reward, won, lost, _ = play()
        return Preview(reward, won, lost, details)

    def by_steps(self, policy: Policy) -> str:
        action = self._seen.by_steps(self._boards, self.relics, self._reading, policy)
        name = self._seen.env.name_of(self._seen.seat, action)
        self._legal[name] = action
        return name

    def _number_of(self, action: str) -> int:
        if action not in self._legal:
            raise ValueError(f"{action!r} is not in view.legal")
        return self._legal[action]

    def __repr__(self) -> str:
        """The map, with each unit's number and a ! on each threatened tile; then the units."""
        signs = {tile: _SIGNS[kind] for tile, kind in self.tiles.items()}
        signs |= {unit.tile: str(unit.number) for unit in self.units.values()}
        columns, rows = (sorted({tile[part] for tile in signs}) for part in (0, 1))
        lines = [f"Turn {self.turn}", " " + "".join(f"{column:>3} " for column in columns)]
        for row in rows:
            tiles = (column + row for column in columns)
            lines.append(row + "".join(f"{signs[t]:>3}{' !'[t in self.threats]}" for t in tiles))
        for unit in self.units.values():
            aim = f", does {unit.damage} on {' '.join(unit.threatens)}" * bool(unit.threatens)
            lines.append(f"{unit.number:>2} {unit.name}, health {unit.health}{aim}")
        return "\n".join(map(str.rstrip, lines))

    def __getattr__(self, name: str) -> NoReturn:
        """Explain the error to someone whose ally was written for the boss fight's view."""
        raise AttributeError(f'a board\'s view has no {name!r}; see "On a board" in docs/agents.md')


def _names(tiles: int) -> tuple[str, ...]:
    return tuple(map(tile_name, tiles_in(tiles))) if tiles else ()


def _named(scenario: BoardScenario, unit: turns.Unit) -> Unit:
    tile, *area = (tile_name(tile_at(*each)) for each in (unit.tile, *unit.area))
    if not unit.kind:
        friend = (scenario.player, scenario.ally, scenario.defend)[min(unit.number, FIRST_DEFENDED)]
        return Unit(unit.number, friend.name, tile, unit.health, unit.most_health)
    plain = unit.number, scenario.foes[unit.kind].name, tile, unit.health, unit.most_health
    attack = _FACINGS[unit.facing], tuple(area), unit.damage
    return Unit(*plain, unit.kind, *attack, unit.mark, unit.exposed, unit.goaded)


@cache
def _simple_actions(abilities: tuple[str, ...]) -> tuple[str, ...]:
    """Each move with each use of one ability on a unit. A number means the same on any board."""
    padded = abilities + ("none",) * (MOST_ABILITIES + 1 - len(abilities))
    parts = product(_NUMBERS, padded, range(UNITS))
    return tuple(f"{tile} {ability} {target}" for tile, ability, target in parts)
