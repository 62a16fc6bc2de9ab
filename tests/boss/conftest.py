import pytest

from game.boss.mode import BLIND
from game.core.host import Host
from game.core.models.finding import model_for
from game.modes import BOSS


class NoBuilding(Host):
    def run(self, work):
        pytest.fail("a model or a part in data/models is missing or out of date")

    def log(self, message):
        pass


@pytest.fixture(scope="session")
def scenario():
    return BOSS.scenario()


@pytest.fixture(scope="session")
def model(scenario):
    return model_for(BOSS, scenario, NoBuilding(), None, [BLIND])
