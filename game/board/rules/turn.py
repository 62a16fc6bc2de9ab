"""A whole turn: the ally acts, the player acts, and the foes strike, arrive, walk and aim."""

from ai.compiling import inlined, jitable
from game.board.rules.acting import attempt, end_steps
from game.board.rules.attacks import strike_all
from game.board.rules.foes import take_aim
from game.board.rules.goals import is_decided, is_over, is_won
from game.board.rules.grid import OFF, count_of, grown, only, picked, take_first
from game.board.rules.steps import first_step, use_in, uses_in
from game.board.rules.structs import (
    ALLY,
    FIRST_DEFENDED,
    FIRST_FOE,
    PLAYER,
    UNITS,
    Board,
    Fight,
    Goal,
    Kit,
    Movement,
    Rules,
    copy_board,
)
from game.board.rules.units import ignite, is_standing, place
from game.board.rules.waves import announce, arrive, line_up
from game.core.rules.dice import reseed, roll
from game.core.rules.engine import NONE

RULES_VERSION = 2  # Raise it when a change to the rules, or to the ally's inputs, outdates models.
_BOT_STREAM = 0x2545F4914F6CDD1D


@jitable
def start(rules: Rules, fight: Fight, seed: int) -> None:
    board = fight.board
    reseed(fight.dice, seed)
    reseed(fight.bot_dice, seed ^ _BOT_STREAM)
    kit = int(roll(fight.dice) * rules.kit_count)
    board.occupied, board.fire, board.turn, board.harm = 0, rules.fire, 1, 0.0
    board.leader_fell, board.goal_met, board.is_logged = False, False, True
    board.resting, board.progress, board.absorbed, board.made = 0, 0, 0, Movement.STILL.value
    board.guessed_movement, board.guessed_style, board.habit = NONE, NONE, NONE
    end_steps(board)
    defended = _drawn(fight, rules.defended_starts, rules.defended)
    board.treasures = _drawn(fight, rules.treasures, rules.objective_count)
    for index in range(UNITS):
        unit = board.units[index]
        unit.tile, unit.health, unit.most_health, unit.kind, unit.span = OFF, 0, 0, 0, 0
        if index < FIRST_DEFENDED:
            place(board, index, rules.starts[index])
        elif index < FIRST_FOE and defended:
            tile, defended = take_first(defended)
            place(board, index, tile)
        if unit.tile != OFF:
            _set_health(rules, board, index, rules.healths[index])
    give_kit(rules, fight, kit)
    line_up(rules, fight)
    _prepare(rules, fight)
    board.event_count = 0


@jitable
def give_kit(rules: Rules, fight: Fight, kit: int) -> None:
    """Give the player this kit at the start of a fight, and the health that goes with it."""
    fight.kit = kit
    _set_health(rules, fight.board, PLAYER, starting_health(rules, rules.kits[kit]))


@jitable
def _set_health(rules: Rules, board: Board, friend: int, most: int) -> None:
    board.units[friend].most_health = most
    board.units[friend].health = max(1, most - rules.wounds[friend])


@jitable
def _drawn(fight: Fight, tiles: int, count: int) -> int:
    """`count` of these tiles, drawn at random."""
    while count_of(tiles) > count:
        tiles &= ~only(picked(tiles, roll(fight.dice)))
    return tiles


@inlined
def starting_health(rules: Rules, kit: Kit) -> int:
    """The player's health at the start of a fight, with this kit."""
    return int(max(1, rules.healths[PLAYER] + kit.health))


@jitable
def play_turn(rules: Rules, fight: Fight, player_action: int, ally_action: int) -> tuple[int, int]:
    """Returns the actions that were taken."""
    board = fight.board
    ally_action = attempt(rules, board, rules.bare[ALLY], ALLY, ally_action)
    board.event_count = 0  # The ally's move is shown with the board before the player chooses.
    player_action = take_action(rules, fight, player_action)
    finish_turn(rules, fight)
    if not is_over(rules, board):
        _prepare(rules, fight)
    return player_action, ally_action


@jitable
def show(rules: Rules, board: Board, announced: int, seen: Board) -> None:
    """Copy the board, and take the ally's announced action, if any, on the copy."""
    copy_board(board, seen)
    if announced != NONE:
        attempt(rules, seen, rules.bare[ALLY], ALLY, announced)


@jitable
def take_action(rules: Rules, fight: Fight, action: int) -> int:
    """Take the player's action as far as it is legal, and return what was taken."""
    board = fight.board
    board.made, board.sprung = Movement.STILL.value, 0
    action = attempt(rules, board, rules.kits[fight.kit], PLAYER, action)
    board.resting, uses = 0, uses_in(action)
    while uses:
        step, uses = first_step(uses)
        ability, _ = use_in(step)
        board.resting |= rules.abilities[ability].rests << ability
    return action


@jitable
def finish_turn(rules: Rules, fight: Fight) -> None:
    """The strikes and the arrivals, after both heroes have acted. A preview plays this too."""
    strike_all(rules, fight.board, rules.kits[fight.kit])
    fight.struck = fight.board.event_count
    if not is_decided(fight.board):
        arrive(rules, fight)
    fight.board.turn += 1


@jitable
def _prepare(rules: Rules, fight: Fight) -> None:
    """Begin a turn: clear what lasts only for one, spread the fire, and let the foes aim."""
    board = fight.board
    for index in range(UNITS):
        unit = board.units[index]
        unit.mark, unit.shield, unit.thorns, unit.span, unit.lost = NONE, 0, 0, 0, 0
    board.snares = board.exposed = board.goaded = 0
    if board.fire and roll(fight.dice) < rules.fire_spreads:
        dry = grown(board.fire) & rules.grid.floor & ~board.fire & ~board.occupied
        tile = picked(dry, roll(fight.dice))
        ignite(rules, board, PLAYER, only(tile))
    for foe in range(FIRST_FOE, UNITS):
        if is_standing(board, foe):
            take_aim(rules, fight, foe)
    announce(rules, fight)


@jitable
def score(rules: Rules, fight: Fight) -> int:
    """The health left on the player's side, less that of the foes that are still to be beaten."""
    board, total = fight.board, 0
    for unit in range(FIRST_DEFENDED + 1 if rules.shared else FIRST_FOE):
        total += board.units[unit].health
    if not is_won(board):
        for foe in range(FIRST_FOE, UNITS):
            total -= board.units[foe].health
        waiting = board.waiting if rules.goal == Goal.CLEAR else 0
        for index in range(rules.arrival_count - waiting, rules.arrival_count):
            total -= round(rules.kinds[fight.queue[index]].health * rules.foe_health)
    return total
