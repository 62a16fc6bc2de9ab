"""How long the ally takes to decide."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from game.core.env import Seat
from game.core.records.replay import EXPEDITION
from game.core.rules.engine import INTERPRETED
from game.core.session import AnySession
from game.core.setup import Setup
from game.expedition.autoplay import next_encounter
from game.expedition.course_file import DUEL
from game.expedition.models import RunModels
from game.expedition.run import Run
from game.lab.expedition.runs import PLUS
from game.lab.findings import Study

TIMED_RUNS = 5


def time_decisions(study: Study, models: RunModels, seeds: Sequence[int]) -> None:
    slow = np.percentile(decision_times(models, seeds[:TIMED_RUNS])[0], 95)
    study.target(
        "It thinks in time",
        "a decision and its learning within 150 ms with no compiler, on 95% of turns",
        f"{1000 * slow:.0f} ms on this machine",
        slow <= 0.15,
    )


def decision_times(models: RunModels, seeds: Sequence[int]) -> tuple[list[float], list[float]]:
    """The seconds of each board turn of the planner's runs, and of each slice of one.

    They are what a person waits for: the turn is played, and the ally learns from it, decides,
    and forecasts the reply. The bot that stands in for that person chooses outside them.
    """
    turns: list[float] = []
    slices: list[float] = []
    setup = Setup(EXPEDITION, PLUS, "planner", scenario=models.course.path, difficulty="hard")
    for seed in seeds:
        run = Run(replace(setup, seed=seed))
        while not run.is_complete:
            session = next_encounter(run, models, INTERPRETED)
            if run.state.encounter == DUEL:
                session.play_round()
            else:
                for moments in _timed_turns(session):
                    turns.append(moments[-1] - moments[0])
                    slices += np.diff(moments).tolist()
            run.finish(session)
    return turns, slices


def _timed_turns(session: AnySession) -> Iterator[list[float]]:
    """Play a board fight. For each decision: the clock at its start, at each pause, and its end."""
    session.next_round()
    match, work = session.match, session.reasoning(np.arange(1))  # Each step makes the next one.
    while True:
        yield [time.perf_counter(), *(time.perf_counter() for _ in work), time.perf_counter()]
        if session.over:
            return
        action = match.player.act(match.env.observe(Seat.PLAYER, match.announced()))
        work = session.stepping(match.env.name_of(Seat.PLAYER, int(action[0])))
