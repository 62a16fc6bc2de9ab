"""What a person can do on this turn, and all that each choice would cause."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, partial
from math import dist
from typing import Literal, NamedTuple, get_args

from ai.records import new_table
from game.board.moves import Move, Step, action_of, end_of, move_name, move_of
from game.board.records import cards
from game.board.records.events import events_of, positions, things_on, units_of, without_newcomers
from game.board.records.turns import Event, Frame, Held, Tiles, Unit
from game.board.relics import Ability
from game.board.rules.acting import (
    completed,
    is_cut_short,
    is_free,
    may_move,
    ready,
    stay,
    take_steps,
)
from game.board.rules.effects import power_of
from game.board.rules.goals import is_lost, is_over, is_won
from game.board.rules.grid import OFF, count_of, distance, holds, only, position, tile_at, tiles_in
from game.board.rules.guess import tiles_moving
from game.board.rules.heroes import farthest, has_line_of_fire, reach, targets, tiles_in_range
from game.board.rules.steps import tile_of
from game.board.rules.structs import (
    FIRST_DEFENDED,
    FIRST_FOE,
    PLAYER,
    UNITS,
    Aim,
    Board,
    Fight,
    Rules,
)
from game.board.rules.turn import finish_turn, take_action
from game.board.rules.units import is_standing, place
from game.board.scenario import BoardScenario
from game.core.jobs.job import Slices
from game.core.records.fight import Tile
from game.core.rules.engine import INTERPRETED, NONE, copied

WAITING = "wait"  # In place of an ability.
_SPARE = 10_000  # More health than a turn can take.


@dataclass(frozen=True)
class Preview:
    """The rest of the turn. It leaves out which foes arrive, which a player cannot know."""

    acted: tuple[Unit, ...]  # When the player has acted, and the foes are about to strike.
    struck: tuple[Unit, ...]  # At the end, without newcomers, who may take a fallen foe's number.
    events: tuple[Event, ...]
    wins: bool
    loses: bool
    is_out_of_time: bool  # Whether that is why it loses.
    excess: int = 0  # The damage to a shared health that would have to be stopped for it to last.

    @property
    def springs(self) -> bool:
        """Whether the ally's set-up works."""
        return any(event.kind == "sprung" for event in self.events)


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
    """The player's choices at some point of their turn.

    Each method takes the tile on which the player would stand. If that is not where they are, or if
    they have to move before their next ability, then the move to it comes first.
    """

    def __init__(self, scenario: BoardScenario, rules: Rules, board: Board, kit: int) -> None:
        """`board` is a copy, which nothing else will change. `kit` is the player's number."""
        self._scenario, self._rules, self._board = scenario, rules, board
        self._kit_number, self._kit = kit, rules.kits[kit]
        self._first, self.taken = self, Move()
        self._previews: dict[Move, Preview] = {}
        self._held: dict[Tile | None, dict[str, Held]] = {}

    def after(self, steps: Move) -> "Choices":
        """The choices after these steps, which must be legal and start from the turn's start."""
        board = copied(self._first._board, is_logged=True, event_count=0)
        take_steps(self._rules, board, self._kit, PLAYER, action_of(self._scenario, steps))
        choices = Choices(self._scenario, self._rules, board, self._kit_number)
        choices._first, choices.taken, choices._previews = self._first, steps, self._previews
        return choices

    @property
    def here(self) -> Tile:
        return position(tile_of(stay(self._board, PLAYER)))

    @cached_property
    def events(self) -> tuple[Event, ...]:
        """The events of the steps that have been taken."""
        return events_of(self._scenario, self._board) if self.taken else ()

    def shown(self, frame: Frame) -> Frame:
        """The turn's frame, as those steps leave it."""
        things = things_on(self._scenario, self._rules, self._board)
        return Frame(**vars(frame) | things) if self.taken else frame

    @cached_property
    def reach(self) -> Tiles:
        """The tiles to which the player can move. There are none once they have moved."""
        given = self._rules, self._board, self._kit, PLAYER
        is_free = may_move(*given) and not is_cut_short(self._board, PLAYER)
        is_free &= self._board.uses == count_of(self._board.used)  # A repeat needs a stay.
        return positions(reach(*given)) if is_free else ()

    @cached_property
    def guessed(self) -> Tiles:
        """The tiles on which the rival expects the move to end."""
        return self._moving(self._board.guessed_movement)

    @cached_property
    def habitual(self) -> Tiles:
        """The tiles on which the move would repeat the last one, to bait a veiled rival."""
        return self._moving(self._board.habit)

    @property
    def forced(self) -> str | None:
        """The action that ends the turn, if the ally's move has already decided the fight."""
        is_decided = is_lost(self._board) or self._board.leader_fell
        return self.action(self.here) if is_decided else None

    def ready(self, tile: Tile) -> list[str]:
        """The abilities that are left, whether or not they have a target."""
        board = self._board
        bits = ready(self._rules, board, self._kit, PLAYER, True, self._stays_on(tile))
        names = enumerate(self._scenario.ability_names)
        return [name for n, name in names if bits >> n & 1 and not is_cut_short(board, PLAYER)]

    def held(self, tile: Tile | None = None) -> dict[str, Held]:
        """The player's abilities, with their numbers after a move to that tile, or after none."""
        if tile not in self._held:
            rules, board, kit, power = self._rules, self._board, self._kit, self._power_on(tile)
            pays = not is_free(rules, kit, self._stays_on(tile or self.here), board.uses + 1)
            self._held[tile] = {
                name: self._card(number, ability, power, pays)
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

    def targets(self, tile: Tile, ability: str) -> list[int | Tile]:
        """An ability that needs no target has the player for one."""
        if ability == WAITING:
            return [PLAYER]
        if ability not in self.ready(tile):
            return []
        number = self._scenario.ability_names.index(ability)
        found = targets(self._rules, self._board, self._kit, PLAYER, tile_at(*tile), number)
        return list(
            positions(found) if self._rules.abilities[number].aim == Aim.TILE else tiles_in(found)
        )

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

    def steps(self, tile: Tile, ability: str = WAITING, target: int | Tile = PLAYER) -> Move:
        """The steps of the turn so far, followed by this move and this use of an ability."""
        use = () if ability == WAITING else (Step(target, ability),)
        number = self._scenario.ability_names.index(ability)
        given = self._rules, self._board, self._kit
        is_open = not use or ready(*given, PLAYER, False, False) >> number & 1
        is_moving = self._board.walked_from == OFF and not (tile == self.here and is_open)
        return (*self.taken, *[Step(tile)] * is_moving, *use)

    def action(self, tile: Tile, ability: str = WAITING, target: int | Tile = PLAYER) -> str:
        """The name of the whole turn that ends with this."""
        return move_name(self._whole(self.steps(tile, ability, target)))

    def preview(self, tile: Tile, ability: str = WAITING, target: int | Tile = PLAYER) -> Preview:
        if (steps := self.steps(tile, ability, target)) not in self._previews:
            self._previews[steps] = self._first._played_out(self._whole(steps))
        return self._previews[steps]

    def way_to(self, is_wanted: Callable[[Preview], bool]) -> Slices[Move | None]:
        """The steps of a turn that ends as wanted, with as few abilities as any."""
        queue = deque([self])
        while queue:
            choices = queue.popleft()
            for tile in sorted(choices.reach or (choices.here,), key=partial(dist, choices.here)):
                yield
                if is_wanted(choices.preview(tile)):
                    return choices.taken if tile == choices.here else choices.steps(tile)
                uses = ((a, each) for a in choices.ready(tile) for each in choices.targets(tile, a))
                queue += [self.after(choices.steps(tile, *use)) for use in uses]
        return None

    def _card(self, number: int, ability: Ability, power: int, pays: bool) -> Held:
        record, kit = self._rules.abilities[number], self._kit
        bonus, bonus_push = (power, kit.push) if record.style == kit.style else (0, 0)
        is_resting, drains = bool(self._board.resting >> number & 1), ability.drains and pays
        return cards.held(ability, farthest(kit, record), bonus, bonus_push, is_resting, drains)

    def _whole(self, steps: Move) -> Move:
        """These steps as a whole turn, with a stay added if none is a move."""
        if end_of(steps):
            return steps
        given = self._rules, copied(self._first._board), self._kit, PLAYER
        return move_of(self._scenario, completed(*given, action_of(self._scenario, steps)))

    def _moving(self, movement: int) -> Tiles:
        if movement == NONE:
            return ()
        tiles = sum(only(tile_at(*tile)) for tile in self.reach)
        return positions(tiles_moving(self._board, self._board.units[PLAYER].tile, tiles, movement))

    def _stays_on(self, tile: Tile) -> bool:
        board = self._board
        return bool(board.has_stayed) if board.walked_from != OFF else tile == self.here

    def _power_on(self, tile: Tile | None) -> int:
        """The power that relics would add to the next ability, after a move to that tile."""
        board = copied(self._board, uses=min(self._board.uses + 1, self._rules.uses[PLAYER]))
        if board.walked_from == OFF and is_standing(board, PLAYER):
            start, end = board.units[PLAYER].tile, tile_at(*tile or self.here)
            board.walked_from, board.has_stayed = start, start == end
            place(board, PLAYER, end)
        return int(power_of(self._rules, board, self._kit, PLAYER))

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

    def _played_out(self, move: Move) -> Preview:
        """Play the turn on this board, in a fight whose queue of foes and dice are blank."""
        scenario, rules = self._scenario, self._rules
        board = copied(self._board, is_logged=True, event_count=0)
        fight = copied(_blank_fight(), board=board, kit=self._kit_number)
        take_action(rules, fight, action_of(scenario, move))
        acted = units_of(scenario, rules, board)
        finish_turn(rules, fight)
        events = events_of(scenario, board)
        struck = without_newcomers(units_of(scenario, rules, board), events)
        from_queue = self._board.waiting - board.waiting  # Their arrivals are the last events.
        wins, is_ended = bool(is_won(board)), bool(is_over(rules, board))
        loses = is_ended and not wins
        known = events[: len(events) - from_queue]
        is_spent = rules.shared and loses and not is_standing(board, FIRST_DEFENDED)
        excess = self._excess(move) if is_spent else 0
        return Preview(acted, struck, known, wins, loses, loses and not is_lost(board), excess)

    def _excess(self, move: Move) -> int:
        """How much damage would have to be stopped for the shared health to last the turn.

        Hits on things that have fallen are not counted, so this plays the turn again with health to
        spare.
        """
        board = copied(self._board, is_logged=False)
        for unit in range(FIRST_DEFENDED, FIRST_FOE):
            if is_standing(board, unit):
                board.units[unit].health += _SPARE
                board.units[unit].most_health += _SPARE
        fight = copied(_blank_fight(), board=board, kit=self._kit_number)
        take_action(self._rules, fight, action_of(self._scenario, move))
        finish_turn(self._rules, fight)
        is_left = is_standing(board, FIRST_DEFENDED)
        return max(1, _SPARE + 1 - board.units[FIRST_DEFENDED].health) if is_left else 0


class LiveFrame(Frame):
    """A frame of a fight that is being played. A replay leaves the slot out, as `vars` does."""

    __slots__ = ("choices",)
    choices: Choices
