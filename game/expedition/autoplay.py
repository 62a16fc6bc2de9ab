"""A bot's run, with no window."""

from collections.abc import Callable

from game.core.rules.engine import Engine
from game.core.session import AnySession, Session
from game.expedition.drafting import pick_relic, pick_way
from game.expedition.models import RunModels
from game.expedition.run import Phase, Run

WORTH_COMPILING = 3  # Fewer runs than this take less time as plain Python than compiling does.


def play_run(
    run: Run,
    models: RunModels,
    engine: Engine,
    on_fight: Callable[[AnySession], object] | None = None,
) -> Run:
    """Play a run to its end. With `on_fight`, each encounter is recorded and handed to it."""
    while run.phase is not Phase.OVER:
        session = play_stage(run, models, engine, record=on_fight is not None)
        if on_fight:
            on_fight(session)
    return run


def play_stage(run: Run, models: RunModels, engine: Engine, record: bool = False) -> AnySession:
    """Play the next encounter to its end, and return its session."""
    session = next_encounter(run, models, engine, record)
    session.play_round()
    run.finish(session)
    return session


def next_encounter(run: Run, models: RunModels, engine: Engine, record: bool = False) -> AnySession:
    """Make the bot's draft and its choice of a way, and return that encounter's session."""
    if run.has_draft:
        run.draft(pick_relic(run, models.worths))
    run.enter(pick_way(run, models.worths))
    return Session(models.game(run), engine=engine, trace=True, record=record)
