import time
from dataclasses import replace

import pytest

from game.core.setup import Setup
from game.duel.counters import learning
from game.storage.counter_files import list_counters
from game.storage.folders import shipped
from game.ui import launch
from game.ui.input.intents import Command, Pick
from game.ui.scenes.fight import FightScene
from game.ui.scenes.learning import LearnedScene
from game.ui.scenes.loading import LoadingScene
from game.ui.scenes.result import ResultScene

SETUP = Setup("duel", bot=str(shipped("data", "lab", "uncovered", "rangefinder.yaml")), player="A")
LEARN = Pick(2)


def finish(user, setup, fights):
    launch.fight(user.stack, setup)
    scene = user.wait_for(FightScene)
    for number in range(fights):
        if number:
            scene.session.next_round()
        while not scene.session.record.over:
            scene.session.step()
        scene.session.store()
    scene.view = scene._look.view(scene.session.record, user.stack.settings)
    user.wait_for(ResultScene)
    return scene.session


@pytest.mark.parametrize(("player", "reason"), [("A", "play 2 more"), (None, "named player")])
def test_the_button_says_why_it_cannot_learn_yet(user, player, reason):
    finish(user, replace(SETUP, player=player), fights=1)
    user.click(LEARN)
    assert isinstance(user.scene, ResultScene) and reason in user.stack.notices[0]


@pytest.mark.slow
def test_learning_can_be_cancelled_and_once_done_is_used_in_the_rematch(user, monkeypatch):
    monkeypatch.setattr(learning, "_STEPS", 30_000)
    monkeypatch.setattr(learning, "_TRIALS", 4)
    play = finish(user, SETUP, fights=6)
    user.click(LEARN)
    assert isinstance(user.scene, LoadingScene)
    user.use(Command.BACK)
    assert isinstance(user.scene, ResultScene) and not list_counters("A", pytest.fail)

    user.click(LEARN)
    while isinstance(user.scene, LoadingScene):  # Longer than `wait_for` allows, if it compiles.
        time.sleep(0.05)
        user.window.advance(0.1)
        assert not getattr(user.scene, "failure", "")
    assert isinstance(user.scene, LearnedScene) and user.scene.report.adopted
    user.use(Command.CONFIRM)
    user.click(Pick(0))
    assert play.record.frame.reading.system == "learned-1"
    assert play.record.played == 6
