"""Whole runs of a bot under a player's name, stored as the window stores a person's."""

from game.core.host import Host
from game.core.records.replay import EXPEDITION
from game.core.session import Session
from game.core.setup import Setup
from game.expedition.drafting import pick_relic, pick_way
from game.expedition.run import Phase, Run
from game.expedition.session import RunSession


def begin(player="Ann", bot="planner", daily=False, **options):
    setup = Setup(EXPEDITION, bot=bot, player=player, **options)
    session = RunSession.loaded(Run(setup.of_today() if daily else setup), Host())
    session.remember()
    return session


def enter(session):
    run, worths = session.run, session.models.worths
    if run.has_draft:
        run.draft(pick_relic(run, worths))
    run.enter(pick_way(run, worths))
    return Session.begun(session.models.game(run), Host())


def play(session, stages=99):
    """Returns the record of each fight."""
    records = []
    while session.run.phase is not Phase.OVER and len(records) < stages:
        (fight := enter(session)).skip_to(999)
        fight.store()
        session.finish(fight)
        records.append(fight.record)
    return records
