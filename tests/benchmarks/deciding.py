"""How long an agent thinks on a turn of a live fight, where nothing is compiled."""

from statistics import fmean
from unittest.mock import patch

import numpy as np

from game.core.host import Host
from game.core.models.finding import find_model
from game.core.session import Session
from game.expedition.models import RunModels
from game.lab.expedition.timing import decision_times
from game.modes import BOSS, DUEL
from tests.benchmarks.measuring import Row, timed
from tests.courses import LONG_NIGHT, THRONE_ROAD
from tests.games import game_of

FIGHTS = 30


def rows():
    yield from map(board_row, (LONG_NIGHT, THRONE_ROAD))
    for mode, agents in ((BOSS, ("implant-plus", "implant-tap")), (DUEL, ("cdms-plus", "cdms"))):
        for agent in agents:
            deciding, learning = milliseconds(mode, agent, ("act", "observe"))
            yield Row(
                f"A decision of `{agent}`",
                f"{deciding:.2f} ms, and {learning:.2f} ms to learn from the turn",
            )


def board_row(course):
    turns, slices = decision_times(RunModels(course, Host()), range(10))
    usual, slow = 1000 * np.percentile(turns, (50, 95))
    return Row(
        f"A turn of {course.file.name} beside `implant-plus`",
        f"median {usual:.0f} ms, and 95% within {slow:.0f}; 99% of its slices are within "
        f"{1000 * np.percentile(slices, 99):.0f} ms",
    )


def milliseconds(mode, name, methods):
    """The mean time of each of an agent's methods, with the observations that it asks for."""
    scenario = mode.scenario()
    game = game_of(mode, scenario, find_model(mode, scenario))
    lineup = mode.lineup("melee,ranged,healer", scenario)
    session = Session(game.between(mode.agent(name, scenario), lineup), [1])
    agent, times = session.match.agent, {method: [] for method in methods}
    with patch.multiple(agent, **{m: timed(getattr(agent, m), times[m]) for m in methods}):
        for _ in range(FIGHTS):
            session.play_round()
    return [1000 * fmean(times[method]) for method in methods]
