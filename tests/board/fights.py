"""Sessions of the shipped encounters."""

from game.board.mode import BOARD
from game.core.models.finding import find_model
from game.core.session import Session
from game.lab.board.evaluator import planner_with
from tests.courses import scenario_of
from tests.games import game_of


def session(name, bot="planner", ally="implant-plus", seeds=(1,), relics=(), **options):
    written = scenario_of(name)
    model = find_model(BOARD, written)
    assert model, f"the shipped model of {name} is stale"
    lineup = BOARD.lineup(bot, written) if isinstance(bot, str) else []
    if isinstance(bot, dict):  # The keys of a bot's file.
        lineup = [planner_with(written, "test", **bot)]
    game = game_of(BOARD, written.carrying(relics), model)
    return Session(game.between(BOARD.agent(ally, written), lineup), seeds, **options)
