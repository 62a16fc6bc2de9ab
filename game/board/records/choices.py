"""What a person can do on this turn, and all that each choice would cause."""

from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Literal, NamedTuple, get_args

from ai.records import new_table
from game.board.env import action_names
from game.board.records import cards
from game.board.records.events import events_of, positions, units_of
from game.board.records.turns import Event, Frame, Held, Tiles, Unit
from game.board.rules.grid import distance, holds, only, position, tile_at
from game.board.rules.guess import guessed_tiles
from game.board.rules.heroes import (
    farthest,
    has_line_of_fire,
    power_of,
    reach,
    targets,
    tiles_in_range,
)
from game.board.rules.structs import FIRST_FOE, PLAYER, UNITS, Aim, Board, Fight, Rules, encode
from game.board.rules.turn import finish_turn, is_lost, is_over, is_won, take_action
from game.board.rules.units import is_standing, place
from game.board.scenario import BoardScenario
from game.core.records.fight import Tile
from game.core.rules.engine import INTERPRETED, NONE, copied


@dataclass(frozen=True)
class Preview:
    """The rest of the turn. It leaves out which foes arrive, which a player cannot know."""

    acted: tuple[Unit, ...]  # When the player has acted, and the foes are about to strike.
    struck: tuple[Unit, ...]  # At the end, without newcomers, who may take a fallen foe's number.
    events: tuple[Event, ...]
    wins: bool
    loses: bool
    is_out_of_time: bool  # Whether that is why it loses.


_Kind = Literal["unit", "pillar", "too near", "not in line", "too far"]  # The most telling first.


class Obstacle(NamedTuple):
    """Why an ability cannot be used on a foe."""

    kind: _Kind
    foe: int
    amount: int = 0  # The unit in the way, or the range that the foe is outside.


_OBSTACLES = get_args(_Kind)


@cache
def _blank_fight() -> Fight:
    return INTERPRETED.hold(new_table(Fight, 1))[0]


class Choices:
    def __init__(self, scenario: BoardScenario, rules: Rules, board: Board, kit: int) -> None:
        """`board` is a copy, which nothing else will change. `kit` is the player's number."""
        self._scenario, self._rules, self._board = scenario, rules, board
        self._kit_number, self._kit = kit, rules.kits[kit]
        self._previews: dict[int, Preview] = {}
        self._held: dict[Tile | None, dict[str, Held]] = {}

    @cached_property
    def reach(self) -> Tiles:
        return positions(reach(self._rules, self._board, self._kit, PLAYER))

    @cached_property
    def guessed(self) -> Tiles:
        """The tiles on which the rival expects the move to end."""
        board = self._board
        if board.guessed_movement == NONE:
            return ()
        tiles = sum(only(tile_at(*tile)) for tile in self.reach)
        return positions(guessed_tiles(board, board.units[PLAYER].tile, tiles))

    @property
    def forced(self) -> str | None:
        """The action that ends the turn, if the ally's move has already lost the fight."""
        if not is_lost(self._board):
            return None
        tile = self._board.units[PLAYER].tile if is_standing(self._board, PLAYER) else 0
        return self.action(position(tile), "wait", PLAYER)

    def held(self, tile: Tile | None = None) -> dict[str, Held]:
        """The player's abilities, with their numbers after a move to that tile, or after none."""
        if tile not in self._held:
            rules, board, kit, power = self._rules, self._board, self._kit, self._power_on(tile)
            self._held[tile] = {
                name: cards.held(
                    ability,
                    farthest(kit, rules.abilities[number]),
                    (power, kit.push) if rules.abilities[number].style == kit.style else (0, 0),
                    bool(board.resting == number),
                )
                for number, (name, ability) in enumerate(self._scenario.abilities.items(), start=1)
                if kit.abilities >> number & 1
            }
        return self._held[tile]

    def in_range(self, tile: Tile, ability: str) -> Tiles:
        record = self._rules.abilities[self._scenario.ability_names.index(ability)]
        here = tile_at(*tile)
        tiles = positions(tiles_in_range(self._rules, self._kit, record, here))
        if record.aim != Aim.LINE:
            return tiles
        is_clear = partial(has_line_of_fire, self._rules, self._board, PLAYER, here)
        return tuple(each for each in tiles if is_clear(tile_at(*each)))

    def targets(self, tile: Tile, ability: str) -> list[int]:
        """An ability that needs no target has the player for one."""
        number = self._scenario.ability_names.index(ability)
        found = targets(self._rules, self._board, self._kit, PLAYER, tile_at(*tile), number)
        return [unit for unit in range(UNITS) if found >> unit & 1]

    def obstacle(self, tile: Tile, ability: str, foe: int | None = None) -> Obstacle | None:
        """What keeps an attack from this foe, or else from the one that it most nearly reaches."""
        here, units = tile_at(*tile), self._board.units
        foes = (n for n in range(FIRST_FOE, UNITS) if is_standing(self._board, n))
        found = (self._obstacle(here, ability, n) for n in foes if foe in (None, n))
        return min(
            filter(None, found),
            key=lambda each: (_OBSTACLES.index(each.kind), distance(here, units[each.foe].tile)),
            default=None,
        )

    def action(self, tile: Tile, ability: str, target: int) -> str:
        return action_names(self._scenario)[self._encoded(tile, ability, target)]

    def preview(self, tile: Tile, ability: str, target: int) -> Preview:
        if (action := self._encoded(tile, ability, target)) not in self._previews:
            self._previews[action] = self._played_out(action)
        return self._previews[action]

    def _encoded(self, tile: Tile, ability: str, target: int) -> int:
        return encode(tile_at(*tile), self._scenario.ability_names.index(ability), target)

    def _power_on(self, tile: Tile | None) -> int:
        board, start = self._board, self._board.units[PLAYER].tile
        if tile and tile_at(*tile) != start:
            place(board := copied(board), PLAYER, tile_at(*tile))
        return int(power_of(self._rules, board, self._kit, PLAYER, start))

    def _obstacle(self, here: int, ability: str, foe: int) -> Obstacle | None:
        record = self._rules.abilities[self._scenario.ability_names.index(ability)]
        grid, units, most = self._rules.grid, self._board.units, farthest(self._kit, record)
        there = units[foe].tile
        if distance(here, there) > most:
            return Obstacle("too far", foe, most)
        if distance(here, there) < record.nearest:
            return Obstacle("too near", foe, record.nearest)
        if record.aim != Aim.LINE:
            return None
        if not holds(grid.in_line[here], there):
            (x, y), (column, row) = position(here), position(there)
            return Obstacle("pillar" if x == column or y == row else "not in line", foe)
        between = (n for n in range(1, UNITS) if holds(grid.between[here][there], units[n].tile))
        nearest = min(between, key=lambda n: distance(here, units[n].tile), default=None)
        return None if nearest is None else Obstacle("unit", foe, nearest)

    def _played_out(self, action: int) -> Preview:
        """In a fight with this board, and with a blank queue of foes and blank dice."""
        scenario, rules = self._scenario, self._rules
        board = copied(self._board, is_logged=True, event_count=0)
        fight = copied(_blank_fight(), board=board, kit=self._kit_number)
        take_action(rules, fight, action)
        acted = units_of(scenario, rules, board)
        finish_turn(rules, fight)
        events = events_of(scenario, board)
        newcomers = {event.unit for event in events if event.kind == "arrived"}
        struck = tuple(u for u in units_of(scenario, rules, board) if u.number not in newcomers)
        from_queue = self._board.waiting - board.waiting  # Their arrivals are the last events.
        wins, is_ended = bool(is_won(board)), bool(is_over(rules, board))
        loses = is_ended and not wins
        known = events[: len(events) - from_queue]
        return Preview(acted, struck, known, wins, loses, loses and not is_lost(board))


class LiveFrame(Frame):
    """A frame of a fight that is being played. A replay leaves the slot out, as `vars` does."""

    __slots__ = ("choices",)
    choices: Choices
