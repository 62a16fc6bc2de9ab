"""The window where there are no threads, no processes and no numba, as in a browser."""

from tests.faults.process import finish, start

PROGRAM = """
import _thread, errno, os, subprocess, threading

def no_thread(*_, **__):
    raise RuntimeError("can't start new thread")

def no_process(*_, **__):
    raise OSError(errno.ENOTSUP, "processes are not supported")

_thread.start_new_thread = threading.Thread.start = no_thread
subprocess.Popen.__init__ = os.fork = os.posix_spawn = no_process
sys.modules.update(dict.fromkeys(["numba", "llvmlite", "multiprocessing", "_multiprocessing"]))

from game.ui.expedition.story import StoryScene
from game.ui.input.intents import Command, Slot
from game.ui.scenes.fight import FightScene
from game.ui.tour.betting import BetSlide
from game.ui.tour.scene import TourScene
from tests.ui.conftest import User

import secrets
secrets.randbelow = lambda _: 1
user = User()
user.choose("Expedition")
user.go("Played by", "New run")
while not isinstance(user.scene, StoryScene):
    if isinstance(user.scene, FightScene):
        user.scene.view.settle()
    user.stack.update(3)
user.window.advance(0)
print(len(user.scene._run.state.rounds))

user.stack.to_menu()
user.go("How the AI works", "Tour")
tour = user.wait_for(TourScene)
while not isinstance(tour.slide, BetSlide):
    user.use(Command.SKIP)
user.use(Slot(0))
frames = 0
while not tour.slide.is_done:
    user.stack.update(0.1)
    frames += 1
user.window.advance(0)
print(tour.slide.tally.played == tour.slide.tally.fights, frames > 10, user.stack.notices)
print(threading.active_count())
sys.exit()
"""


def test_an_expedition_and_a_bet_of_the_tour_are_played_to_their_ends():
    code, out, err = finish(start(prelude=PROGRAM))
    encounters, bet, threads = out.decode().splitlines()[-3:] or [err] * 3
    assert (code, err, bet, threads) == (0, "", "True True []", "1")
    assert int(encounters) >= 2
