"""What the ally reports of a decision: the replies that it expects, and the options it weighed."""

from collections import defaultdict

from ai.records import Table
from game.board.agents.beliefs import SearchPartner
from game.board.agents.search import Valued
from game.board.moves import move_of
from game.board.records.insight import Expected, Finish, Payoff, Weighed
from game.board.rules.grid import OFF
from game.board.rules.structs import ALLY, Board, Kit
from game.board.scenario import BoardScenario
from game.core.jobs.job import Slices
from game.core.rules.engine import NONE

_MOST_EXPECTED = 3


def forecasting(
    scenario: BoardScenario, beliefs: SearchPartner, fight: int, board: Table[Board], option: int
) -> Slices[tuple[tuple[Expected, ...], Payoff | None, Finish | None]]:
    """What the ally expects to follow its option.

    That is the player's likeliest replies; what the option adds to the first of them; and, if it is
    a physical set-up, how the player is likeliest to spring it.
    """
    simulator, temperament = beliefs.simulator, beliefs.temperaments[fight]
    chances: defaultdict[int, float] = defaultdict(float)
    kits: dict[int, tuple[float, Kit]] = {}  # The one that makes each reply likeliest.
    springing: dict[int, float] = {}
    for player in (each for each in beliefs.imagined(fight) if each.chance):
        replies, shares = yield from temperament.forecasting(simulator, board, option, player.kit)
        for reply, chance, springs in zip(
            replies.actions.tolist(),
            (player.chance * shares).tolist(),
            replies.springs.tolist(),
            strict=True,
        ):
            chances[reply] += chance
            if springs:
                springing[reply] = springing.get(reply, 0.0) + chance
            if reply not in kits or chance > kits[reply][0]:
                kits[reply] = chance, player.kit
    likeliest = sorted(chances, key=lambda reply: -round(chances[reply], 9))[:_MOST_EXPECTED]
    expected = tuple(Expected(move_of(scenario, n), round(chances[n], 6)) for n in likeliest)
    if board[0].units[ALLY].tile == OFF:
        return expected, None, None
    _, kit = kits[likeliest[0]]
    payoff, used = simulator.payoff(board, option, kit, likeliest[0]), scenario.ability_name(option)
    if not (springing and used != "wait" and scenario.abilities[used].physical_set_up):
        return expected, payoff, None
    best = max(springing, key=lambda reply: round(springing[reply], 9))
    steps = move_of(scenario, best)[: simulator.steps_to_spring(board, option, kits[best][1], best)]
    return expected, payoff, Finish(steps, round(sum(springing.values()), 6))


def weighed(scenario: BoardScenario, valued: Valued, fight: int, taken: int) -> tuple[Weighed, ...]:
    """The option that was taken, and then the best way of using each other ability."""
    options, values = valued.options[fight], valued.values[fight]
    best = zip(values.argmax(axis=0), range(values.shape[1]), strict=True)
    found = [
        (int(options[place]), float(values[place])) for place in best if options[place] != NONE
    ]
    found.sort(key=lambda pair: (pair[0] != taken, -pair[1]))
    return tuple(Weighed(move_of(scenario, option), value) for option, value in found)
