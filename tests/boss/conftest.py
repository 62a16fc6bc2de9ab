import pytest

from game.core.models import find_model
from game.modes import BOSS


@pytest.fixture(scope="session")
def scenario():
    return BOSS.scenario()


@pytest.fixture(scope="session")
def model(scenario):
    return find_model(BOSS, scenario)
