import pytest

from game.core.players.own_class import load_classes
from game.core.records.latest_replays import kept_replays
from game.core.setup import Setup
from game.modes import TYPED_NAMES
from game.storage.errors import InputError
from game.ui import launch
from game.ui.scenes.result import ResultScene
from game.ui.scenes.versus import VersusScene

FRAGILE = """
class Fragile:
    def act(self, view):
        assert view.turn < {turns}, "too long"
        return view.random.choice(view.legal)
"""


def own(tmp_path, turns):
    (tmp_path / "mine.py").write_text(FRAGILE.format(turns=turns))
    spec = f"{tmp_path / 'mine.py'}:Fragile"
    return {"agent": spec, "own_agents": load_classes([spec])}


@pytest.mark.parametrize("mode", TYPED_NAMES)
def test_a_person_can_finish_a_fight_with_it(user, tmp_path, mode):
    user.fight(mode, player="A", **own(tmp_path, 1000))
    user.play_out()
    user.wait_for(ResultScene)
    assert not user.stack.notices
    assert [kept.agent for kept in kept_replays()] == ["mine-py-fragile"]


def test_a_fault_in_the_tally_is_reported_rather_than_lost_with_its_thread(user, tmp_path):
    launch.fight(user.stack, Setup("duel", bot="melee", versus="cdms", **own(tmp_path, 15)))
    with pytest.raises(InputError, match=r'(?s)mine\.py", line 4.*AssertionError: too long'):
        user.wait_for(VersusScene).skip_to(1)
