"""What a person can do on this turn, and all that each choice would cause."""

from dataclasses import dataclass
from functools import cached_property, partial

from game.board.env import action_names
from game.board.records.events import events_of, positions, units_of
from game.board.records.turns import Event, Frame, Tiles, Unit
from game.board.rules.attacks import strike_all
from game.board.rules.grid import only, tile_at
from game.board.rules.guess import guessed_tiles
from game.board.rules.heroes import act, has_line_of_fire, power_of, reach, targets, tiles_in_range
from game.board.rules.structs import PLAYER, UNITS, Aim, Board, Kit, Rules, encode
from game.board.rules.turn import is_lost, is_won
from game.board.rules.units import place
from game.board.scenario import BoardScenario
from game.core.engine import NONE, copied
from game.core.tiles import Tile


@dataclass(frozen=True)
class Preview:
    """Of the action and the strikes that follow. No luck goes into either."""

    acted: tuple[Unit, ...]  # When the player has acted, and the foes are about to strike.
    struck: tuple[Unit, ...]  # Without any that are summoned, who may take a fallen foe's number.
    events: tuple[Event, ...]
    wins: bool
    loses: bool


class Choices:
    def __init__(self, scenario: BoardScenario, rules: Rules, board: Board, kit: Kit) -> None:
        """`board` is a copy, which nothing else will change."""
        self._scenario, self._rules, self._board, self._kit = scenario, rules, board, kit
        self._previews: dict[int, Preview] = {}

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

    def extra_power(self, tile: Tile) -> int:
        """What relics add to the strong class for ending the move there."""
        board, start = copied(self._board), self._board.units[PLAYER].tile
        place(board, PLAYER, tile_at(*tile))
        return int(power_of(self._rules, board, self._kit, PLAYER, start) - self._kit.power)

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

    def action(self, tile: Tile, ability: str, target: int) -> str:
        return action_names(self._scenario)[self._encoded(tile, ability, target)]

    def preview(self, tile: Tile, ability: str, target: int) -> Preview:
        if (action := self._encoded(tile, ability, target)) not in self._previews:
            self._previews[action] = self._played_out(action)
        return self._previews[action]

    def _encoded(self, tile: Tile, ability: str, target: int) -> int:
        return encode(tile_at(*tile), self._scenario.ability_names.index(ability), target)

    def _played_out(self, action: int) -> Preview:
        scenario, rules = self._scenario, self._rules
        board = copied(self._board, is_logged=True, event_count=0)
        act(rules, board, self._kit, PLAYER, action)
        acted = units_of(scenario, rules, board)
        strike_all(rules, board, self._kit)
        events = events_of(scenario, board)
        summoned = {event.unit for event in events if event.kind == "arrived"}
        struck = tuple(u for u in units_of(scenario, rules, board) if u.number not in summoned)
        return Preview(acted, struck, events, bool(is_won(board)), bool(is_lost(board)))


class LiveFrame(Frame):
    """A frame of a fight that is being played. A replay leaves the slot out, as `vars` does."""

    __slots__ = ("choices",)
    choices: Choices
