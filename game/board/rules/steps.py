"""A hero's turn is a few steps: one move to a tile, and each use of an ability on its target.

A step is a small number, and an action packs a turn's steps into one, with the first lowest.
A target is a unit's number, or for a tile, `UNITS` more than the tile's.
"""

import numpy as np

from ai.arrays import Ints
from ai.compiling import inlined, jitable
from game.board.rules.grid import OFF, TILES
from game.board.rules.structs import UNITS, WAIT

END = 0  # No step.
MOST_USES = 2
TARGETS = UNITS + TILES
_FIRST_USE = 1 + TILES
_BITS = 11
_MASK = (1 << _BITS) - 1
_SHIFTS = _BITS * np.arange(1 + MOST_USES)[:, None]  # Of each step in a batch of actions.


@inlined
def move_step(tile: int) -> int:
    return 1 + tile


@inlined
def use_step(ability: int, target: int) -> int:
    return _FIRST_USE + ability * TARGETS + target


@inlined
def is_move(step: int) -> bool:
    return step < _FIRST_USE


@inlined
def tile_of(step: int) -> int:
    """The tile to which a move step goes."""
    return step - 1


@inlined
def use_in(step: int) -> tuple[int, int]:
    """The ability and the target of a step that is not a move."""
    return (step - _FIRST_USE) // TARGETS, (step - _FIRST_USE) % TARGETS


@inlined
def first_step(action: int) -> tuple[int, int]:
    """An action's first step, and the action without it."""
    return action & _MASK, action >> _BITS


@inlined
def then(action: int, step: int) -> int:
    """The action, with this step added at its end."""
    shift = 0
    while action >> shift:
        shift += _BITS
    return action | step << shift


@inlined
def encode(tile: int, ability: int, target: int) -> int:
    """The action of a move, and then of one ability unless that is WAIT."""
    return move_step(tile) | (END if ability == WAIT else use_step(ability, target)) << _BITS


@jitable
def decode(action: int) -> tuple[int, int, int]:
    """Where the move ends, and the last ability with its target."""
    tile, ability, target = OFF, WAIT, 0
    while action > 0:
        step, action = first_step(action)
        if is_move(step):
            tile = tile_of(step)
        else:
            ability, target = use_in(step)
    return tile, ability, target


@inlined
def destination(action: int) -> int:
    """The tile on which its move ends."""
    tile, _, _ = decode(action)
    return tile


@inlined
def last_ability(action: int) -> int:
    _, ability, _ = decode(action)
    return ability


@inlined
def last_target(action: int) -> int:
    _, _, target = decode(action)
    return target


@jitable
def uses_in(action: int) -> int:
    """The action without its move."""
    uses = END
    while action > 0:
        step, action = first_step(action)
        if not is_move(step):
            uses = then(uses, step)
    return uses


def steps_in(action: int) -> list[int]:
    steps = (int(action) >> _BITS * place & _MASK for place in range(1 + MOST_USES))
    return [step for step in steps if step and action > 0]


def abilities_in(actions: Ints) -> Ints:
    """[step, action]: the ability of each step, which is WAIT for a move or for no step."""
    steps = actions >> _SHIFTS & _MASK
    return np.where((steps < _FIRST_USE) | (actions < 0), WAIT, (steps - _FIRST_USE) // TARGETS)


def followed_by(actions: Ints, steps: Ints) -> Ints:
    """`then`, for a batch."""
    return actions | steps << _BITS * (actions >> _SHIFTS > 0).sum(axis=0)
