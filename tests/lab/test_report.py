import subprocess
import sys
from math import sqrt

import numpy as np
import pytest
from scipy import stats

from ai.intervals import wilson
from game.lab.charts import figure_of
from game.lab.duel.paper import reproduces_paper
from game.lab.findings import Bars, Lines
from game.lab.statistics import welch
from game.lab.text import WithCode, for_markdown


def test_welchs_test_by_hand():
    first, second = np.array([1.0, 3, 5, 7]), np.array([0.0, 1, 2])
    a, b = (20 / 3) / 4, 1 / 3
    freedom = (a + b) ** 2 / (a**2 / 3 + b**2 / 2)
    assert welch(first, second) == pytest.approx(stats.t.sf((4 - 1) / sqrt(a + b), freedom))


def test_wilsons_interval_for_no_wins():
    assert wilson(0, 10) == pytest.approx((0, 3.8415 / 13.8415), abs=1e-4)


def test_a_series_reproduces_paper_only_with_two_right_profiles_used_at_once():
    def trace(*systems):
        return [{"turn": n, "alert": n == 1, "system": s} for n, s in enumerate(systems, 1)]

    profiles = [{"weights": {"script-1": w, "script-3": -w}} for w in (-1, 1)]
    traces = [[], [], trace("script-1", "script-3"), trace("script-3", "script-1")]
    assert reproduces_paper(profiles, traces)
    assert not reproduces_paper(profiles[::-1], traces)
    assert not reproduces_paper([*profiles, profiles[0]], traces)
    assert not reproduces_paper(profiles, [*traces[:3], trace("script-3", "script-3", "script-1")])


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("![x](y) <b> *a* `c` a|b", r"!\[x\](y) \<b> \*a\* \`c\` a\|b"),
        ("_a_ ~~b~~ $c$ &amp; d\\|e\nf", r"\_a\_ \~\~b\~\~ \$c\$ \&amp; d\\\|e f"),
        ("my_bot, p < 0.01", "my_bot, p < 0.01"),
        (WithCode("`a_*` beats *b*"), r"`a_*` beats \*b\*"),
    ],
)
def test_only_the_labs_own_code_is_markup(text, written):
    assert for_markdown(text) == written


def test_a_chart_shows_names_as_they_are():
    maths = r"$\nonsense$"
    for chart in (
        Bars("", maths, maths, [maths], {"_a": [(1, 0)], maths: [(2, 0)]}),
        Lines("", maths, (maths, maths), {"_a": ([1], [1]), maths: ([1], [2])}, [(1, maths)]),
    ):
        figure = figure_of(chart)
        figure.draw_without_rendering()  # This would fail on any that was read as maths.
        assert [text.get_text() for text in figure.legends[0].texts] == ["_a", r"\$\nonsense\$"]


def test_the_bench_does_not_need_the_lab_extra():
    code = "import sys; sys.modules.update(scipy=None, matplotlib=None); import game.lab.bench"
    subprocess.run([sys.executable, "-c", code], check=True)
