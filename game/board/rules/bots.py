"""Bots. Each tries every action on a copy of the board, plays out the strikes, and takes the best.

They differ in what they overlook and how much they misjudge. None sees the dice, or a foe that is
still to arrive.
"""

from typing import Annotated

from ai.arrays import Floats
from ai.compiling import jitable
from game.board.rules.acting import act, stay
from game.board.rules.attacks import strike_all
from game.board.rules.goals import is_decided
from game.board.rules.grid import OFF, holds, only, steps_to
from game.board.rules.guess import RIVAL
from game.board.rules.heroes import reach
from game.board.rules.listing import Moves, list_turns
from game.board.rules.potential import potential
from game.board.rules.steps import first_step, is_move, use_in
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
)
from game.board.rules.units import tiles_of
from game.board.rules.waves import hold_back
from game.core.rules.dice import Dice, draw, roll
from game.core.rules.engine import NONE

_NEAR_ENOUGH, _STEP_WORTH = 2, 0.3  # Each step farther than this from the foes costs that much.
_EFFORT = 0.01  # A tie-break, so that it waits sooner than use an ability to no effect.
_BAIT, _NEEDED_BAIT = 0.5, 4.0  # For keeping to a habit, and for that while the rival is veiled.
_INVULNERABLE = 10_000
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
    baits: bool
    moves: bool
    greedy: bool
    only: int


@jitable
def bot_action(
    rules: Rules, seen: Board, kit: Kit, bot: Bot, dice: Dice, trial: Board, moves: Moves
) -> int:
    """The bot's choice. `seen` is a copy of the board, from which it removes what it overlooks."""
    overlook(seen, bot, roll(dice) < bot.dodges)
    drawn = draw(dice, bot.weights, _EVERY_CLASS)
    style = bot.style if drawn == NONE else drawn
    tiles = reach(rules, seen, kit, PLAYER) if bot.moves else 0
    abilities = kit.abilities if bot.only == NONE else 1 << bot.only | 1 << WAIT
    list_turns(rules, seen, kit, PLAYER, tiles, abilities, moves)
    rate_moves(rules, seen, kit, bot, style, trial, moves)
    best, best_worth = stay(seen, PLAYER), -1e9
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
    if not (bot.minds_guess and bot.baits):
        seen.habit = NONE
    if not bot.sees_set_ups:
        seen.snares = seen.exposed = seen.goaded = 0
        for foe in range(FIRST_FOE, UNITS):
            seen.units[foe].mark = NONE
    seen.ignores_hazards = not bot.sees_hazards
    seen.ignores_friendly_fire = not bot.sees_friendly_fire


@jitable
def rate_moves(
    rules: Rules, seen: Board, kit: Kit, bot: Bot, style: int, trial: Board, moves: Moves
) -> None:
    """Write what each move is worth to the bot, before noise. `style` is the class it favours."""
    for index in range(moves.length):
        copy_board(seen, trial)
        act(rules, trial, kit, PLAYER, moves.actions[index])
        moves.worths[index] = worth_of(rules, trial, kit, bot, style, moves.actions[index])


@jitable
def worth_of(rules: Rules, trial: Board, kit: Kit, bot: Bot, style: int, action: int) -> float:
    """What the action just taken on the trial board is worth. This plays out the strikes."""
    worth = trial.harm if bot.greedy else _after_strikes(rules, trial, kit)
    is_favoured, uses = False, 0
    while action:
        step, action = first_step(action)
        if not is_move(step):
            ability, _ = use_in(step)
            is_favoured |= style != NONE and rules.abilities[ability].style == style
            uses += 1
    return worth + bot.favours * is_favoured - _EFFORT * uses


@jitable
def _after_strikes(rules: Rules, trial: Board, kit: Kit) -> float:
    strike_all(rules, trial, kit)
    # With one ability a turn, bots ignore a held-back arrival. The shipped models rest on that.
    if rules.uses[PLAYER] > 1 and holds(trial.occupied, trial.arrival) and not is_decided(trial):
        hold_back(rules, trial)
    worth, tile = potential(rules, trial), trial.units[PLAYER].tile
    if trial.habit != NONE and trial.made == trial.habit:
        is_veiled = rules.kinds[trial.units[RIVAL].kind].veiled
        worth += rules.health_worth * (_NEEDED_BAIT if is_veiled else _BAIT)
    foes = tiles_of(trial, FIRST_FOE, UNITS) | only(trial.arrival)
    if tile == OFF or not foes:
        return worth
    return worth - _STEP_WORTH * max(0, steps_to(rules.grid, tile, foes) - _NEAR_ENOUGH)
