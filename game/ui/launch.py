"""Opens the scenes that need long work first. That work is a job."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.core.host import Host
from game.core.models.finding import build_model
from game.core.records.replay import read_replay
from game.core.session import AnySession, Session
from game.core.setup import Setup
from game.modes import MODES, game_for, mode_for
from game.ui.scenes.fight import FightScene
from game.ui.scenes.lesson import LessonScene
from game.ui.scenes.loading import NO_MODEL, LoadingScene
from game.ui.scenes.replay import ReplayScene
from game.ui.scenes.scene import Scene, Stack
from game.ui.scenes.versus import VersusScene

_AFRESH = (
    "The AI is learning the game afresh, by playing simulated fights against generated players. "
    "If you cancel, the model that you have stays as it is."
)


def prepare(
    stack: Stack, setup: Setup, host: Host, kind: Callable[[Stack, AnySession], Scene] = FightScene
) -> Callable[[], Scene]:
    """Returns what makes the scene, which is for the main thread to call."""
    game = game_for(setup).loaded(host)
    if setup.versus is None:
        return partial(kind, stack, Session.begun(game, host))
    return partial(
        VersusScene, stack, [Session.begun(each, host) for each in (game, game.opposite())]
    )


def fight(stack: Stack, setup: Setup, raise_errors: bool = False) -> None:
    stack.push(LoadingScene(stack, partial(prepare, stack, setup), NO_MODEL, raise_errors))


def lesson(stack: Stack, setup: Setup, then: Callable[[], None] | None = None) -> None:
    kind = partial(LessonScene, then=then)
    stack.push(LoadingScene(stack, partial(prepare, stack, setup, kind=kind), NO_MODEL))


def replay(stack: Stack, path: Path) -> None:
    def read(_: Host) -> Callable[[], Scene]:
        return partial(ReplayScene, stack, read_replay(path, MODES))

    stack.push(LoadingScene(stack, read))


def build(stack: Stack, setup: Setup) -> None:
    def work(host: Host) -> None:
        mode = mode_for(setup.mode, setup.scenario)
        report = host.run(partial(build_model, mode, mode.scenario(setup.scenario)))
        stack.notify(
            f"Built from {report.steps:,} simulated turns in {report.seconds:.0f} seconds. It wins "
            f"{report.win_rate:.0%} of its fights with new simulated players."
        )

    stack.push(LoadingScene(stack, work, _AFRESH))
