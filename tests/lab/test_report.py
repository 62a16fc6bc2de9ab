from math import sqrt

import numpy as np
import pytest
from scipy import stats

from game.core.progress import Progress
from game.duel.scenario import DuelScenario
from game.lab.cdms_results import is_whole
from game.lab.equilibrium import solve_duel
from game.lab.statistics import welch, win_interval


def test_welchs_test_by_hand():
    first, second = np.array([1.0, 3, 5, 7]), np.array([0.0, 1, 2])
    a, b = (20 / 3) / 4, 1 / 3
    freedom = (a + b) ** 2 / (a**2 / 3 + b**2 / 2)
    assert welch(first, second) == pytest.approx(stats.t.sf((4 - 1) / sqrt(a + b), freedom))


def test_wilsons_interval_for_no_wins():
    assert win_interval(np.zeros(10, dtype=bool)) == pytest.approx((0, 3.8415 / 13.8415), abs=1e-4)


def test_a_series_is_whole_only_with_two_right_profiles_used_at_once():
    def trace(*systems):
        return [{"turn": n, "alert": n == 1, "system": s} for n, s in enumerate(systems, 1)]

    profiles = [{"weights": {"script-1": w, "script-3": -w}} for w in (-1, 1)]
    traces = [[], [], trace("script-1", "script-3"), trace("script-3", "script-1")]
    assert is_whole(profiles, traces)
    assert not is_whole(profiles[::-1], traces)
    assert not is_whole([*profiles, profiles[0]], traces)
    assert not is_whole(profiles, [*traces[:3], trace("script-3", "script-3", "script-1")])


def test_the_equilibrium_of_weighted_rock_paper_scissors():
    """Each move is played in proportion to the stake between the other two."""
    stakes = {"rock": ("scissors", 10), "paper": ("rock", 20), "scissors": ("paper", 30)}
    scenario = DuelScenario.model_validate(
        {"mode": "duel", "name": "RPS", "health": 1000, "start_energy": 0, "most_energy": 0}
        | {"distances": "near", "start_distance": "near", "fatigue_from": 99, "fatigue": 0}
        | {"turn_limit": 99, "scripts": {"s": {"sequence": "rock"}}}
        | {"actions": {n: {"class": n, "beats": b, "counter": c} for n, (b, c) in stakes.items()}}
    )
    strategy = solve_duel(scenario, Progress()).strategy[0]
    assert strategy == pytest.approx([30 / 60, 10 / 60, 20 / 60], abs=0.01)
