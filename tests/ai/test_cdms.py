from math import sqrt

import numpy as np
import pytest

import ai
from ai.cdms.matching import MatchingCDMS, StockProfiles
from ai.cdms.monitor import Monitor
from ai.cdms.profile import Profile, calibrate_threshold, cosine

SYSTEMS = {name: lambda world, name=name: f"{name} in {world}" for name in ("one", "two", "three")}


def play(cdms, turns):
    """Each turn is (feature, player's loss, NPC's loss). Returns the turns with an alert."""
    return [
        number
        for number, (feature, player_loss, npc_loss) in enumerate(turns, start=1)
        if cdms.observe(feature, player_loss - npc_loss)
    ]


def test_the_papers_formulas_by_hand():
    cdms = ai.CDMS(SYSTEMS, monitor=3, manager=0.9)
    assert cdms.weights == {"one": 1000, "two": 999, "three": 998}
    assert (cdms.profile, cdms.act("here")) == (None, "one in here")

    # performance = (ph1 - ph2) - (nh1 - nh2) reaches -100 on turn 4, and passes it on turn 5.
    assert play(cdms, [(0, 10, 35)] * 4 + [(1, 10, 35)]) == [5]
    one = 1000 + ((1000 - 950) - (1000 - 825)) / 5
    assert (cdms.profile.name, cdms.system) == ("P1", "two")
    assert cdms.weights == {"one": one, "two": 999, "three": 998}

    # The session's end is an alert too. The features are now (6, 1, 0), and P1's are (4, 1, 0).
    assert cosine(np.array([6, 1, 0]), cdms.profile.features) == pytest.approx(25 / sqrt(37 * 17))
    assert cdms.observe(0, 40) is None
    assert cdms.observe(0, 20, ended=True)
    two = 999 + (40 + 20) / 2
    assert cdms.weights == {"one": one, "two": two, "three": 998}

    # A style at right angles to P1 gets a new profile, copied from P1 and then updated.
    cdms.begin()
    assert play(cdms, [(2, 0, 60)] * 2) == [2]
    first, second = cdms.manager.profiles
    assert second.weights == {"one": one, "two": two - 120 / 2, "three": 998}
    assert (second.name, cdms.system, first.weights["two"]) == ("P2", "three", two)

    # The first style is recognised at the first alert, and the update goes to its profile.
    cdms.begin()
    assert play(cdms, [(0, 0, 101)]) == [1]
    assert (cdms.profile, cdms.system, first.weights["three"]) == (first, "two", 998 - 101)


def test_the_profiles_stay_bounded_and_the_stalest_goes_first():
    cdms = ai.CDMS(SYSTEMS, monitor=50, manager=0.9)
    for session in range(3000):
        cdms.begin()
        cdms.observe(0 if session % 5 == 0 else session % 49 + 1, 0, ended=True)
    assert len(cdms.manager.profiles) == 12
    assert "P1" in [profile.name for profile in cdms.manager.profiles]


def test_the_threshold_falls_between_own_and_other_styles():
    windows = np.array([[[9.0, 1], [7, 3]], [[1, 9], [3, 7]]])
    assert 3 / sqrt(58) < calibrate_threshold(windows, np.eye(2)) <= 7 / sqrt(58)


def test_live_matches_answer_a_change_of_style_and_an_alert_moves_the_weights():
    stock = [
        Profile("left", np.array([0.8, 0.2]), {"one": 1020.0, "two": 980.0, "three": 1000.0}),
        Profile("right", np.array([0.2, 0.8]), {"one": 980.0, "two": 1020.0, "three": 1000.0}),
    ]
    cdms = MatchingCDMS(Monitor(2), StockProfiles(stock, 0.9), drift=0.3, most_profiles=12)
    assert cdms.system is None
    for feature, system in ((0, "one"), (1, "two")):
        alerts = [cdms.observe("one", feature, 0) for _ in range(4)]
        assert (any(alerts), cdms.system) == (False, system)
    assert cdms.observe("two", 1, -3500) and list(cdms.matches) == ["left", "right", "P1"]
    assert (cdms.profile.name, cdms.system) == ("P1", "three")
