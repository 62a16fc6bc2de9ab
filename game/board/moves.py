"""A hero's steps by name: as values for the records, and as text for traces, saves and agents."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from game.board.rules.grid import TILES, position, tile_at, tile_name
from game.board.rules.steps import (
    END,
    MOST_USES,
    is_move,
    move_step,
    steps_in,
    then,
    tile_of,
    use_in,
    use_step,
)
from game.board.rules.structs import PLAYER, UNITS
from game.board.scenario import BoardScenario
from game.core.records.fight import Tile


@dataclass(frozen=True)
class Step:
    """A move to a tile, or the use of an ability on a unit or a tile."""

    target: int | Tile
    ability: str | None = None  # None for the move.

    @property
    def named_target(self) -> int | str:
        return self.target if isinstance(self.target, int) else tile_name(tile_at(*self.target))

    def __str__(self) -> str:
        return f"{self.ability} {self.named_target}" if self.ability else str(self.named_target)


Move = tuple[Step, ...]  # A hero's whole turn, or its first steps.


def uses_of(move: Move) -> Move:
    return tuple(step for step in move if step.ability)


def end_of(move: Move) -> Tile | None:
    """The tile on which it ends, or None if these steps include no move yet."""
    return next((s.target for s in move if not s.ability and isinstance(s.target, tuple)), None)


def move_name(move: Move, hero: int = PLAYER) -> str:
    """Such as "c4 slash 5": move to c4, and use slash on unit 5. No ability is a wait."""
    return " ".join(map(str, move if uses_of(move) else (*move, Step(hero, "wait"))))


def move_of(scenario: BoardScenario, action: int) -> Move:
    return tuple(_step(scenario, step) for step in steps_in(action))


def action_of(scenario: BoardScenario, move: Move) -> int:
    return reduce(then, (step_number(scenario, step) for step in move), END)


def step_number(scenario: BoardScenario, step: Step) -> int:
    target = step.target if isinstance(step.target, int) else UNITS + tile_at(*step.target)
    if step.ability is None:
        return move_step(target - UNITS)
    return use_step(scenario.ability_names.index(step.ability), target)


def named_action(scenario: BoardScenario, name: str) -> int:
    """Raises ValueError unless `move_name` could have written this."""
    words, move = iter(name.split()), list[Step]()
    for word in words:
        is_ability = word in scenario.ability_names
        move.append(Step(_target(next(words, "")), word) if is_ability else Step(_target(word)))
    steps = tuple(step for step in move if step.ability != "wait")
    uses = len(uses_of(steps))
    if len(steps) != uses + 1 or not end_of(steps) or uses > MOST_USES:
        raise ValueError(f"{name!r} is no action")
    return action_of(scenario, steps)


def every_step(scenario: BoardScenario) -> dict[str, int]:
    """The number of every step that either hero could take, by name. The first ends the turn."""
    tiles = list(map(position, range(TILES)))
    steps = [Step(tile) for tile in tiles]
    for name, ability in scenario.abilities.items():
        targets: Sequence[int | Tile] = tiles if ability.aim == "tile" else range(UNITS)
        steps += [Step(target, name) for target in targets]
    return {"end": END} | {str(step): step_number(scenario, step) for step in steps}


def _step(scenario: BoardScenario, step: int) -> Step:
    if is_move(step):
        return Step(position(tile_of(step)))
    ability, target = use_in(step)
    return Step(
        target if target < UNITS else position(target - UNITS), scenario.ability_names[ability]
    )


_TARGETS: dict[str, int | Tile] = {
    **{str(unit): unit for unit in range(UNITS)},
    **{tile_name(tile): position(tile) for tile in range(TILES)},
}


def _target(word: str) -> int | Tile:
    if word not in _TARGETS:
        raise ValueError(f"{word!r} is neither a unit nor a tile")
    return _TARGETS[word]
