"""The checks that `play` and `watch` make before a window opens or any long work begins."""

from game.core.game import AnyGame
from game.core.records.replay import require_free_for_replay
from game.core.setup import Setup, fresh_seed
from game.expedition.run import Run
from game.modes import TYPED_NAMES, game_for
from game.storage.errors import InputError


def checked_game(setup: Setup) -> AnyGame:
    if setup.rival is not None:
        raise InputError("--rival is for the expedition; in a single fight, use --agent")
    return game_for(_ready(setup))


def checked_run(setup: Setup, **other_flags: object) -> Run:
    """`other_flags` must not have been given."""
    of_fights = {"set": setup.overrides, "relic": setup.relics}
    for flag, value in (of_fights | {"versus": setup.versus} | other_flags).items():
        if value not in (None, [], {}, ()):
            raise InputError(f"--{flag} does not go with the expedition")
    return Run(_ready(setup))


def menu_setup(run: Run) -> Setup:
    """For the menu beneath a run."""
    setup = run.setup
    return Setup(TYPED_NAMES[0], seed=fresh_seed(), player=setup.player, models=setup.models)


def _ready(setup: Setup) -> Setup:
    if setup.record:
        require_free_for_replay(setup.record)
    return setup.with_own_agents()
