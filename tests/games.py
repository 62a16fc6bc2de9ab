"""Games for tests, made from parts that are at hand."""

from dataclasses import replace

from game.core.game import Game
from game.core.rules.engine import INTERPRETED
from game.core.session import Session
from game.core.setup import Setup
from game.ui.host import WindowHost


def game_of(mode, scenario, model):
    return replace(Game.of(mode, Setup(mode.typed_as), scenario), model=model)


def begun(game, notify):
    """As the window begins it."""
    host = WindowHost(notify)
    return Session.begun(game if game.model else game.loaded(host), host)


def setup_given_to_agent(game):
    setups = []

    def make(setup):
        setups.append(setup)
        return game.agent.make(setup)

    replace(game, agent=replace(game.agent, make=make)).match(1, INTERPRETED)
    return setups[0]
