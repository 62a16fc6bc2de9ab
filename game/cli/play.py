"""`play`: a person in the window."""

import secrets
from argparse import Namespace

from game.cli.agents import Agents
from game.core.replay import require_free_for_replay
from game.core.setup import DEFAULT_PLAYER, Setup
from game.modes import MODES
from game.storage.errors import InputError
from game.storage.players import clean_name
from game.ui import app


def run(options: Namespace) -> None:
    mode = MODES[options.mode]
    mode.scenario(options.scenario)  # Bad input is reported before a window opens.
    if options.record:
        require_free_for_replay(options.record)
    agents = Agents(mode)
    setup = Setup(
        mode.name,
        agent=agents.name(options.agent, options.difficulty),
        player=clean_name(DEFAULT_PLAYER if options.player is None else options.player),
        difficulty=options.difficulty,
        seed=secrets.randbelow(10**9) if options.seed is None else options.seed,
        scenario=options.scenario,
        models=options.models,
        record=options.record,
        own_agents=agents.own,
    )
    if not app.has_display():
        raise InputError(
            "playing needs a display, and there is none. Run this on a desktop, or see a match "
            f"as text with `watch {mode.name} --headless`"
        )
    app.run(setup)
