"""A bot's run, with no window."""

from collections.abc import Callable

from game.core.rules.engine import Engine
from game.core.session import AnySession, Session
from game.expedition.drafting import pick_relic, pick_way
from game.expedition.models import RunModels
from game.expedition.run import Phase, Run

WORTH_COMPILING = 3  # Runs. Fewer are over sooner than the compiler would be.


def play_run(
    run: Run,
    models: RunModels,
    engine: Engine,
    on_fight: Callable[[AnySession], object] | None = None,
) -> Run:
    """With `on_fight`, each encounter is recorded and handed to it."""
    while run.phase is not Phase.OVER:
        session = play_stage(run, models, engine, record=on_fight is not None)
        if on_fight:
            on_fight(session)
    return run


def play_stage(run: Run, models: RunModels, engine: Engine, record: bool = False) -> AnySession:
    """Returns the encounter, when it is over."""
    session = next_encounter(run, models, engine, record)
    session.play_round()
    run.finish(session)
    return session


def next_encounter(run: Run, models: RunModels, engine: Engine, record: bool = False) -> AnySession:
    """After the bot's draft, and its choice of a way."""
    if run.has_draft:
        run.draft(pick_relic(run, models.worths))
    run.enter(pick_way(run, models.worths))
    return Session(models.game(run), engine=engine, trace=True, record=record)
