"""The loops over a batch of fights, by which the environment runs the rules."""

from ai.arrays import Flags, Floats, Ints
from ai.compiling import Kernel, jitable
from ai.records import Table
from game.board.rules.acting import completed, take_steps
from game.board.rules.afterstates import write_options
from game.board.rules.bots import Bot, bot_action
from game.board.rules.goals import is_decided, is_won
from game.board.rules.grid import COLUMNS, DIRECTIONS, OFF, ROWS
from game.board.rules.heroes import reach
from game.board.rules.listing import Moves, flag_steps, list_turns
from game.board.rules.observing import observe
from game.board.rules.potential import potential
from game.board.rules.steps import END, encode
from game.board.rules.structs import (
    ALLY,
    MOST_KINDS,
    PLAYER,
    UNITS,
    WAIT,
    Board,
    Fight,
    Kit,
    Rules,
    copy_board,
)
from game.board.rules.turn import finish_turn, give_kit, play_turn, score, show, start, take_action
from game.board.rules.units import is_standing
from game.core.env import Vectors
from game.core.rules.dice import reseed


@Kernel
def start_fights(rules: Table[Rules], fights: Table[Fight], seeds: Ints, which: Ints) -> None:
    for place in range(len(which)):
        start(rules[0], fights[which[place]], int(seeds[place]))


@Kernel
def deal(rules: Table[Rules], fights: Table[Fight], kits: Ints) -> None:
    for index in range(len(kits)):
        give_kit(rules[0], fights[index], int(kits[index]))


@Kernel
def equip(table: Table[Rules], fights: Table[Fight], style: int, which: Ints) -> None:
    """Give each of these fights the first kit of the class, counting on from its own."""
    rules = table[0]
    for place in range(len(which)):
        fight = fights[which[place]]
        for ahead in range(rules.kit_count):
            kit = (fight.kit + ahead) % rules.kit_count
            if rules.kits[kit].style == style:
                fight.kit = kit
                break


@Kernel
def play(
    table: Table[Rules],
    fights: Table[Fight],
    actions: Ints,
    rewards: Floats,
    won: Flags,
    played: Flags,
    terminated: Flags,
    truncated: Flags,
) -> None:
    rules = table[0]
    for index in range(len(fights)):
        if played[index]:
            fight, board = fights[index], fights[index].board
            before = potential(rules, board)
            done = play_turn(rules, fight, int(actions[PLAYER, index]), int(actions[ALLY, index]))
            actions[PLAYER, index], actions[ALLY, index] = done
            rewards[PLAYER, index] = rewards[ALLY, index] = potential(rules, board) - before
            won[PLAYER, index] = won[ALLY, index] = is_won(board)
            terminated[index] = is_decided(board)
            truncated[index] = board.turn > rules.turn_limit and not is_decided(board)
        else:
            actions[PLAYER, index] = actions[ALLY, index] = encode(0, WAIT, PLAYER)


@jitable
def _kit_of(rules: Rules, fight: Fight, hero: int) -> Kit:
    return rules.kits[fight.kit] if hero == PLAYER else rules.bare[ALLY]


@Kernel
def next_steps(
    table: Table[Rules],
    fights: Table[Fight],
    scratch: Table[Board],
    hero: int,
    announced: Ints,
    playing: Flags,
    taken: Ints,
    columns: Ints,
    flags: Flags,
) -> None:
    """Flag the steps that may follow the legal ones which have been `taken`."""
    rules, seen = table[0], scratch[0]
    for index in range(len(fights)):
        if playing[index]:
            kit = _kit_of(rules, fights[index], hero)
            show(rules, fights[index].board, int(announced[index]), seen)
            flags[index, columns[END]] = is_standing(seen, hero)
            take_steps(rules, seen, kit, hero, int(taken[index]))
            flag_steps(rules, seen, kit, hero, columns, flags[index])


@Kernel
def complete_turns(
    table: Table[Rules],
    fights: Table[Fight],
    scratch: Table[Board],
    hero: int,
    announced: Ints,
    which: Ints,
    taken: Ints,
) -> None:
    rules, seen = table[0], scratch[0]
    for place in range(len(which)):
        index = int(which[place])
        kit = _kit_of(rules, fights[index], hero)
        show(rules, fights[index].board, int(announced[index]), seen)
        taken[index] = completed(rules, seen, kit, hero, int(taken[index]))


@Kernel
def observations(
    table: Table[Rules],
    fights: Table[Fight],
    scratch: Table[Board],
    hero: int,
    announced: Ints,
    taken: Ints,
    styles: int,
    rows: Vectors,
) -> None:
    """Write the observation of each board, as the steps that have been `taken` leave it."""
    rules, seen = table[0], scratch[0]
    for index in range(len(fights)):
        kit = _kit_of(rules, fights[index], hero)
        show(rules, fights[index].board, int(announced[index]), seen)
        take_steps(rules, seen, kit, hero, int(taken[index]))
        observe(rules, seen, kit, hero, styles, rows[index])


@Kernel
def whole_actions(
    table: Table[Rules],
    fights: Table[Fight],
    scratch: Table[Board],
    lists: Table[Moves],
    hero: int,
    fight: int,
    announced: int,
) -> None:
    rules, seen = table[0], scratch[0]
    show(rules, fights[fight].board, announced, seen)
    kit = _kit_of(rules, fights[fight], hero)
    list_turns(rules, seen, kit, hero, reach(rules, seen, kit, hero), kit.abilities, lists[0])


@Kernel
def vectors(
    table: Table[Rules], fights: Table[Fight], scratch: Table[Board], announced: Ints, rows: Vectors
) -> None:
    rules, seen = table[0], scratch[0]
    for index in range(len(fights)):
        show(rules, fights[index].board, int(announced[index]), seen)
        rows[index, 0] = (seen.turn - 1) / rules.turn_limit
        of_units = rows[index, 1:].reshape(UNITS, -1)
        for number in range(UNITS):
            unit = seen.units[number]
            if unit.tile != OFF:
                of_units[number] = (
                    1.0,
                    unit.tile % COLUMNS / COLUMNS,
                    unit.tile // COLUMNS / ROWS,
                    unit.health / unit.most_health,
                    unit.kind / MOST_KINDS,
                    unit.facing / DIRECTIONS,
                    unit.span / COLUMNS,
                )


@Kernel
def boards(rules: Table[Rules], fights: Table[Fight], announced: Ints, seen: Table[Board]) -> None:
    for index in range(len(fights)):
        show(rules[0], fights[index].board, int(announced[index]), seen[index])


@Kernel
def after_states(
    rules: Table[Rules],
    fights: Table[Fight],
    scratch: Table[Board],
    moves: Table[Moves],
    abilities: Ints,
    counted_on: Ints,
    playing: Flags,
    actions: Ints,
    forecasts: Floats,
    inputs: Vectors,
) -> None:
    for index in range(len(fights)):
        if playing[index]:
            board, rows = fights[index].board, (actions[index], forecasts[index], inputs[index])
            spare = scratch[0], scratch[1], moves[0]
            write_options(rules[0], board, abilities, int(counted_on[index]), *spare, *rows)


@Kernel
def bot_actions(
    table: Table[Rules],
    fights: Table[Fight],
    scratch: Table[Board],
    moves: Table[Moves],
    bots: Table[Bot],
    announced: Ints,
    playing: Flags,
    actions: Ints,
) -> None:
    rules, seen, trial = table[0], scratch[0], scratch[1]
    for index in range(len(fights)):
        if playing[index]:
            fight, bot = fights[index], bots[index % len(bots)]
            show(rules, fight.board, int(announced[index]), seen)
            kit = rules.kits[fight.kit]
            actions[index] = bot_action(rules, seen, kit, bot, fight.bot_dice, trial, moves[0])


@Kernel
def set_board(rules: Table[Rules], fights: Table[Fight], boards: Table[Board]) -> None:
    copy_board(boards[0], fights[0].board)


@Kernel
def play_out(
    table: Table[Rules],
    fights: Table[Fight],
    scratch: Table[Board],
    moves: Table[Moves],
    boards: Table[Board],
    bots: Table[Bot],
    replies: bool,
    actions: Ints,
    rewards: Floats,
) -> None:
    """Play a turn from the given board until the foes have struck.

    If `replies` is set, the bot chooses the player's action.
    """
    rules, fight, board, seen = table[0], fights[0], fights[0].board, scratch[0]
    board.is_logged = True
    show(rules, boards[0], int(actions[ALLY]), board)
    if replies:
        copy_board(board, seen)
        reseed(fight.bot_dice, 0)
        kit = rules.kits[fight.kit]
        actions[PLAYER] = bot_action(
            rules, seen, kit, bots[0], fight.bot_dice, scratch[1], moves[0]
        )
    actions[PLAYER] = take_action(rules, fight, int(actions[PLAYER]))
    finish_turn(rules, fight)
    rewards[0] = potential(rules, board) - potential(rules, boards[0])


@Kernel
def results(rules: Table[Rules], fights: Table[Fight], won: Flags, scores: Floats) -> None:
    for index in range(len(fights)):
        won[index], scores[index] = is_won(fights[index].board), score(rules[0], fights[index])
