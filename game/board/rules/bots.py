"""Bots. Each tries every action on a copy of the board, plays out the strikes, and takes the best.

They differ in what they overlook and how much they misjudge. None sees the dice, or a foe that is
still to arrive.
"""

from typing import Annotated

from ai.arrays import Floats, Ints
from ai.compiling import jitable
from game.board.rules.attacks import strike_all
from game.board.rules.grid import OFF, TILES, only, steps_to, take_first
from game.board.rules.heroes import act, reach, targets
from game.board.rules.potential import potential
from game.board.rules.structs import (
    FIRST_FOE,
    MOST_ABILITIES,
    MOST_CLASSES,
    MOST_FOES,
    PLAYER,
    UNITS,
    WAIT,
    Board,
    Kit,
    Rules,
    copy_board,
    decode,
    encode,
)
from game.board.rules.units import tiles_of
from game.core.rules.dice import Dice, draw, roll
from game.core.rules.engine import NONE

_NEAR_ENOUGH, _STEP_WORTH = 2, 0.3  # Each step farther than this from the foes costs that much.
_EFFORT = 0.01  # A tie-break, so that it waits sooner than use an ability to no effect.
_INVULNERABLE = 10_000
MOST_MOVES = TILES * (1 + MOST_ABILITIES * MOST_FOES)
_EVERY_CLASS = (1 << MOST_CLASSES) - 1


class Bot:
    style: int
    weights: Annotated[Floats, MOST_CLASSES]  # To draw each turn's class by, in place of `style`.
    favours: float
    noise: float
    dodges: float
    sees_set_ups: bool
    sees_hazards: bool
    sees_friendly_fire: bool
    minds_guess: bool
    moves: bool
    greedy: bool
    only: int


class Moves:
    """A list of one hero's actions, with what each is worth."""

    length: int
    actions: Annotated[Ints, MOST_MOVES]
    worths: Annotated[Floats, MOST_MOVES]


@jitable
def bot_action(
    rules: Rules, seen: Board, kit: Kit, bot: Bot, dice: Dice, trial: Board, moves: Moves
) -> int:
    """`seen` is a copy of the board, from which it removes what it overlooks."""
    overlook(seen, bot, roll(dice) < bot.dodges)
    drawn = draw(dice, bot.weights, _EVERY_CLASS)
    style, start = bot.style if drawn == NONE else drawn, seen.units[PLAYER].tile
    tiles = reach(rules, seen, kit, PLAYER) if bot.moves else 1 << start
    abilities = kit.abilities if bot.only == NONE else 1 << bot.only | 1 << WAIT
    list_moves(rules, seen, kit, PLAYER, tiles, abilities, moves)
    rate_moves(rules, seen, kit, bot, style, trial, moves)
    best, best_worth = encode(start, WAIT, PLAYER), -1e9
    for index in range(moves.length):
        worth = moves.worths[index] + (bot.noise + _EFFORT / 2) * roll(dice)
        if worth > best_worth:
            best, best_worth = moves.actions[index], worth
    return best


@jitable
def overlook(seen: Board, bot: Bot, dodges: bool) -> None:
    """Remove from a copy of the board all that the bot takes no notice of."""
    if not dodges:
        seen.units[PLAYER].shield = _INVULNERABLE
    if not bot.minds_guess:
        seen.guessed_movement = NONE
    if not bot.sees_set_ups:
        for foe in range(FIRST_FOE, UNITS):
            seen.units[foe].mark = NONE
    seen.ignores_hazards = not bot.sees_hazards
    seen.ignores_friendly_fire = not bot.sees_friendly_fire


@jitable
def list_moves(
    rules: Rules, board: Board, kit: Kit, hero: int, tiles: int, abilities: int, moves: Moves
) -> None:
    """Every legal use of these abilities, from each of these tiles."""
    moves.length = 0
    while tiles:
        tile, tiles = take_first(tiles)
        for ability in range(rules.ability_count):
            units = (
                targets(rules, board, kit, hero, tile, ability) if abilities >> ability & 1 else 0
            )
            while units:
                target, units = take_first(units)
                moves.actions[moves.length] = encode(tile, ability, target)
                moves.length += 1


@jitable
def rate_moves(
    rules: Rules, seen: Board, kit: Kit, bot: Bot, style: int, trial: Board, moves: Moves
) -> None:
    """What the bot makes of each, before any noise. `style` is the class that it favours."""
    for index in range(moves.length):
        action = moves.actions[index]
        _, ability, _ = decode(action)
        copy_board(seen, trial)
        act(rules, trial, kit, PLAYER, action)
        worth = trial.harm if bot.greedy else _after_strikes(rules, trial, kit)
        is_favoured = style != NONE and rules.abilities[ability].style == style
        moves.worths[index] = worth + bot.favours * is_favoured - _EFFORT * (ability != WAIT)


@jitable
def _after_strikes(rules: Rules, trial: Board, kit: Kit) -> float:
    strike_all(rules, trial, kit)
    worth, tile = potential(rules, trial), trial.units[PLAYER].tile
    foes = tiles_of(trial, FIRST_FOE, UNITS) | only(trial.arrival)
    if tile == OFF or not foes:
        return worth
    return worth - _STEP_WORTH * max(0, steps_to(rules.grid, tile, foes) - _NEAR_ENOUGH)
