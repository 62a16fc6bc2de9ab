"""Bots. Each tries every action on a copy of the board, plays out the strikes, and takes the best.

They differ in what they overlook and how much they misjudge. None sees the dice, or a foe that is
still to arrive.
"""

from typing import Annotated

from ai.arrays import Floats
from ai.compiling import jitable
from game.board.rules.attacks import strike_all
from game.board.rules.grid import OFF, only, take_first
from game.board.rules.heroes import act, reach, targets
from game.board.rules.potential import potential
from game.board.rules.structs import (
    FIRST_FOE,
    MOST_CLASSES,
    PLAYER,
    UNITS,
    WAIT,
    Board,
    Kit,
    Rules,
    copy_board,
    encode,
)
from game.board.rules.units import tiles_of
from game.core.rules.dice import Dice, draw, roll
from game.core.rules.engine import NONE

_NEAR_ENOUGH, _STEP_WORTH = 2, 0.3  # Each step farther than this from the foes costs that much.
_EFFORT = 0.01  # A tie-break, so that it waits sooner than use an ability to no effect.
_INVULNERABLE = 10_000
_EVERY_CLASS = (1 << MOST_CLASSES) - 1


class Bot:
    style: int
    weights: Annotated[Floats, MOST_CLASSES]  # To draw each turn's class by, in place of `style`.
    favours: float
    noise: float
    dodges: float
    sees_set_ups: bool
    minds_guess: bool
    moves: bool
    only: int


@jitable
def bot_action(rules: Rules, seen: Board, kit: Kit, bot: Bot, dice: Dice, trial: Board) -> int:
    """`seen` is a copy of the board, from which it removes what it overlooks."""
    _overlook(seen, bot, dice)
    drawn = draw(dice, bot.weights, _EVERY_CLASS)
    style, start = bot.style if drawn == NONE else drawn, seen.units[PLAYER].tile
    tiles = reach(rules, seen, kit, PLAYER) if bot.moves else 1 << start
    abilities = kit.abilities if bot.only == NONE else 1 << bot.only | 1 << WAIT
    best, best_worth = encode(start, WAIT, PLAYER), -1e9
    while tiles:
        tile, tiles = take_first(tiles)
        for ability in range(rules.ability_count):
            if not abilities >> ability & 1:
                continue
            units = targets(rules, seen, kit, PLAYER, tile, ability)
            is_favoured = style != NONE and rules.abilities[ability].style == style
            while units:
                target, units = take_first(units)
                action = encode(tile, ability, target)
                worth = _worth(rules, seen, kit, action, trial) + bot.favours * is_favoured
                worth += (bot.noise + _EFFORT / 2) * roll(dice) - _EFFORT * (ability != WAIT)
                if worth > best_worth:
                    best, best_worth = action, worth
    return best


@jitable
def _overlook(seen: Board, bot: Bot, dice: Dice) -> None:
    if roll(dice) >= bot.dodges:
        seen.units[PLAYER].shield = _INVULNERABLE
    if not bot.minds_guess:
        seen.guessed_movement = NONE
    if not bot.sees_set_ups:
        for foe in range(FIRST_FOE, UNITS):
            seen.units[foe].mark = NONE


@jitable
def _worth(rules: Rules, seen: Board, kit: Kit, action: int, trial: Board) -> float:
    copy_board(seen, trial)
    act(rules, trial, kit, PLAYER, action)
    strike_all(rules, trial, kit)
    worth, tile = potential(rules, trial), trial.units[PLAYER].tile
    foes = tiles_of(trial, FIRST_FOE, UNITS) | only(trial.arrival)
    if tile == OFF or not foes:
        return worth
    within, steps = rules.grid.within[tile], _NEAR_ENOUGH
    while not within[steps] & foes:
        steps += 1
    return worth - _STEP_WORTH * (steps - _NEAR_ENOUGH)
