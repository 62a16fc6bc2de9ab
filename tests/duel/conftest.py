import pytest

from game.core.models.finding import find_model
from game.modes import DUEL


@pytest.fixture(scope="session")
def scenario():
    return DUEL.scenario()


@pytest.fixture(scope="session")
def model(scenario):
    return find_model(DUEL, scenario)
