"""The loops over a batch of fights, by which the environment runs the rules."""

from ai.arrays import Flags, Floats, Ints
from ai.compiling import Kernel
from ai.records import Table
from game.board.rules.acting import is_cut_short, is_legal, take_steps
from game.board.rules.afterstates import write_options
from game.board.rules.bots import Bot, bot_action
from game.board.rules.goals import is_decided, is_won
from game.board.rules.grid import COLUMNS, DIRECTIONS, OFF, ROWS
from game.board.rules.heroes import reach
from game.board.rules.listing import Moves, list_turns
from game.board.rules.potential import potential
from game.board.rules.steps import END, encode
from game.board.rules.structs import ALLY, MOST_KINDS, PLAYER, UNITS, WAIT, Board, Fight, Rules
from game.board.rules.turn import give_kit, play_turn, score, show, start
from game.board.rules.units import is_standing
from game.core.env import Vectors


@Kernel
def start_fights(rules: Table[Rules], fights: Table[Fight], seeds: Ints, which: Ints) -> None:
    for place in range(len(which)):
        start(rules[0], fights[which[place]], int(seeds[place]))


@Kernel
def deal(rules: Table[Rules], fights: Table[Fight], kits: Ints) -> None:
    for index in range(len(kits)):
        give_kit(rules[0], fights[index], int(kits[index]))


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


@Kernel
def next_steps(
    table: Table[Rules],
    fights: Table[Fight],
    scratch: Table[Board],
    hero: int,
    announced: Ints,
    playing: Flags,
    taken: Ints,
    steps: Ints,
    flags: Flags,
) -> None:
    """Flag those of the `steps` that may follow the legal ones which have been `taken`."""
    rules, seen = table[0], scratch[0]
    for index in range(len(fights)):
        show(rules, fights[index].board, int(announced[index]), seen)
        kit = rules.kits[fights[index].kit] if hero == PLAYER else rules.bare[ALLY]
        if playing[index] and is_standing(seen, hero):
            take_steps(rules, seen, kit, hero, int(taken[index]))
            goes_on = not (taken[index] and is_cut_short(seen, hero))
            for column in range(len(steps)):
                step = int(steps[column])
                is_open = goes_on and is_legal(rules, seen, kit, hero, step)
                flags[index, column] = step == END or is_open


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
    kit = rules.kits[fights[fight].kit] if hero == PLAYER else rules.bare[ALLY]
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
def results(rules: Table[Rules], fights: Table[Fight], won: Flags, scores: Floats) -> None:
    for index in range(len(fights)):
        won[index], scores[index] = is_won(fights[index].board), score(rules[0], fights[index])
