import pytest

from ai.cdms.monitor import Monitor
from ai.cdms.patterns import PatternCDMS

A, B, C = range(3)


def cdms_after(moves, gains=(), prior=(), most_profiles=4):
    cdms = PatternCDMS("abc", "xyz", Monitor(3, alert_below=0), 0.9, most_profiles)
    cdms.begin(prior)
    for turn, move in enumerate(moves):
        cdms.observe(move, gains[turn] if gains else 0)
    return cdms


def expected(cdms):
    return cdms.expects(cdms.profile) if cdms.profile else None


def test_a_stock_profile_takes_three_moves_running():
    runs = [A], [A, A], [B, A, A], [A, A, A], [A, B, B, B], [A, A, A, B]
    assert [expected(cdms_after(moves)) for moves in runs] == [None, None, None, A, B, None]


def test_a_match_is_the_cosine_of_moves_that_fade():
    squares = [1, 0.75**2, 0.75**4]
    matches = list(cdms_after([B, A, A]).matches.values())
    assert matches == pytest.approx([sum(squares[:2]) / sum(squares), squares[2] / sum(squares), 0])


def test_a_trick_is_filed_only_if_it_costs_the_lead_and_then_comes_before_a_stock_profile():
    moves = [A, A, A, B, A, A]
    assert expected(cdms_after(moves, [0, 0, 0, -3, 0, 0])) == B
    assert expected(cdms_after(moves, [2, 2, 0, -3, 0, 0])) is None
    both = cdms_after([A, A, A], [0, 0, -1])
    assert (list(both.matches.values())[::3], both.profile.name) == (pytest.approx([1, 1]), "P1")


def test_a_pattern_that_is_filed_again_expects_what_followed_last():
    cdms = cdms_after([A, A, B, A, A, C, A, A], [0, 0, -1, 0, 0, -1, 0, 0])
    assert (cdms.manager.created, expected(cdms)) == (1, C)


def test_four_misses_correct_a_filed_profile_without_an_alert():
    runs = ([A, A, B, A, A, *[A] * misses] for misses in range(1, 5))
    assert [expected(cdms_after(run, [0, 0, -1, *[0] * 6])) for run in runs] == [B, B, B, A]


def test_the_profile_filed_longest_ago_is_forgotten():
    cdms = cdms_after([A, B, C, A, B], [-1] * 5, most_profiles=2)
    assert list(cdms.patterns.values())[3:] == [(B, C), (C, A)]


def test_what_was_seen_elsewhere_stands_in_for_moves_not_yet_made():
    assert expected(cdms_after([], prior=[0.1, 0.8, 0.1])) == B
    assert expected(cdms_after([], prior=[0.2, 0.5, 0.3])) is None
    assert expected(cdms_after([B], prior=[0.2, 0.5, 0.3])) == B
    assert expected(cdms_after([A, B, C], prior=[0.1, 0.8, 0.1])) is None
