"""How far the allies go from their best move, when they explore."""

import numpy as np
import pytest

from ai.implant.integrator import ActionIntegrator, IntegratorSettings
from game.boss.sections import Online
from game.core.rules.engine import COMPILED
from game.core.session import Session
from tests.courses import scenario_file
from tests.random_play import session_of


def choices(epsilon):
    """The MDP's set holds only the first action, which the ally knows to be poor."""
    count = 1000
    values, safe = (np.tile(row, (count, 1)) for row in ([0.0, 30, 29.9], [False, True, True]))
    integrator = ActionIntegrator(3, IntegratorSettings(epsilon), count)
    candidates, draws = np.ones((count, 3), dtype=bool), np.arange(count) / count
    actions, explored = integrator.select(candidates, values, draws, safe)
    assert (explored == (actions != 1)).all()
    return np.bincount(actions, minlength=3).tolist()


def test_by_default_an_ally_with_a_network_tries_only_what_is_near_its_best():
    assert choices(Online().epsilon) == [0, 990, 10]


def test_a_higher_epsilon_explores_among_all_the_candidates():
    assert min(choices(1)) > 300


@pytest.mark.parametrize(
    ("scenario", "most"), [(None, 1 + 2 * 1.0), (scenario_file("forge"), 0.2 + 2 * 0.2)]
)
def test_the_improved_ally_never_gives_up_more_than_its_tolerance_and_weights(scenario, most):
    one = session_of("boss", scenario, bot="melee")
    played = Session(
        one.game.between(one.agent, one.lineup), range(100), COMPILED, trace=True
    ).play_round()
    turns = [turn for trace in played.traces for turn in trace if turn["values"]]
    losses = [max(t["values"].values()) - t["values"][t["agent_action"]] for t in turns]
    assert len(losses) > 1000 and 0 < max(losses) <= most


def test_the_papers_ally_keeps_its_epsilon():
    session, frames = session_of("boss", agent="implant-tap", bot="melee"), []
    for _ in range(6):
        session.play_round()
        frames += session.record.frames
    assert 0 < sum(frame.plan.explored for frame in frames) < 0.06 * len(frames)
