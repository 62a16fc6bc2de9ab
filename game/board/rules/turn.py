"""A whole turn: the ally acts, the player acts, and the foes strike, arrive, walk and aim."""

from ai.compiling import inlined, jitable
from game.board.rules.attacks import strike_all
from game.board.rules.foes import take_aim
from game.board.rules.grid import OFF, grown, only, picked
from game.board.rules.guess import movement
from game.board.rules.heroes import act, made_legal
from game.board.rules.structs import (
    ALLY,
    FIRST_DEFENDED,
    FIRST_FOE,
    PLAYER,
    UNITS,
    Board,
    Fight,
    Kit,
    Rules,
    copy_board,
    decode,
)
from game.board.rules.units import ignite, is_standing, place, tiles_of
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
    fight.kit = int(roll(fight.dice) * rules.kit_count)
    board.occupied, board.fire, board.turn, board.harm = 0, rules.fire, 1, 0.0
    board.leader_fell, board.resting, board.is_logged = False, NONE, True
    board.guessed_movement, board.guessed_style = NONE, NONE
    for index in range(UNITS):
        unit = board.units[index]
        unit.tile, unit.health, unit.kind, unit.span = OFF, 0, 0, 0
        if index < FIRST_FOE:
            unit.health = rules.healths[index]
            place(board, index, rules.starts[index])
        if index == PLAYER:
            unit.health = starting_health(rules, rules.kits[fight.kit])
        unit.most_health = unit.health
    line_up(rules, fight)
    _prepare(rules, fight)
    board.event_count = 0


@inlined
def starting_health(rules: Rules, kit: Kit) -> int:
    """The player's."""
    return int(max(1, rules.healths[PLAYER] + kit.health))


@jitable
def play_turn(rules: Rules, fight: Fight, player_action: int, ally_action: int) -> tuple[int, int]:
    """Returns the actions that were taken."""
    board = fight.board
    ally_action = made_legal(rules, board, rules.bare[ALLY], ALLY, ally_action)
    act(rules, board, rules.bare[ALLY], ALLY, ally_action)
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
        kit = rules.bare[ALLY]
        act(rules, seen, kit, ALLY, made_legal(rules, seen, kit, ALLY, announced))


@jitable
def take_action(rules: Rules, fight: Fight, action: int) -> int:
    """The player's. Returns the one that was taken."""
    board, kit = fight.board, rules.kits[fight.kit]
    action = made_legal(rules, board, kit, PLAYER, action)
    tile, ability, _ = decode(action)
    fight.movement = movement(board, board.units[PLAYER].tile, tile)
    act(rules, board, kit, PLAYER, action)
    board.resting = ability if rules.abilities[ability].rests else NONE
    return action


@jitable
def finish_turn(rules: Rules, fight: Fight) -> None:
    """All else that can hurt anyone or end the fight. A preview plays this too."""
    strike_all(rules, fight.board, rules.kits[fight.kit])
    fight.struck = fight.board.event_count
    if not is_decided(fight.board):
        arrive(rules, fight)
    fight.board.turn += 1


@jitable
def _prepare(rules: Rules, fight: Fight) -> None:
    board = fight.board
    for index in range(UNITS):
        unit = board.units[index]
        unit.mark, unit.shield, unit.thorns, unit.span = NONE, 0, 0, 0
    if board.fire and roll(fight.dice) < rules.fire_spreads:
        dry = grown(board.fire) & rules.grid.floor & ~board.fire & ~board.occupied
        tile = picked(dry, roll(fight.dice))
        ignite(rules, board, PLAYER, only(tile))
    for foe in range(FIRST_FOE, UNITS):
        if is_standing(board, foe):
            take_aim(rules, fight, foe)
    announce(rules, fight)


@jitable
def is_lost(board: Board) -> bool:
    for unit in range(FIRST_DEFENDED, FIRST_FOE):
        if board.units[unit].most_health and board.units[unit].health == 0:
            return True
    return board.units[PLAYER].health == 0


@jitable
def is_cleared(board: Board) -> bool:
    return board.leader_fell != 0 or (board.waiting == 0 and tiles_of(board, FIRST_FOE, UNITS) == 0)


@jitable
def is_won(board: Board) -> bool:
    return is_cleared(board) and not is_lost(board)


@jitable
def is_decided(board: Board) -> bool:
    return is_lost(board) or is_won(board)


@jitable
def is_over(rules: Rules, board: Board) -> bool:
    return is_decided(board) or board.turn > rules.turn_limit


@jitable
def score(rules: Rules, fight: Fight) -> int:
    """The health left on the player's side, less that of the foes that are still to be beaten."""
    board, total = fight.board, 0
    for unit in range(FIRST_FOE):
        total += board.units[unit].health
    if not is_won(board):
        for foe in range(FIRST_FOE, UNITS):
            total -= board.units[foe].health
        for index in range(rules.arrival_count - board.waiting, rules.arrival_count):
            total -= round(rules.kinds[fight.queue[index]].health * rules.foe_health)
    return total
