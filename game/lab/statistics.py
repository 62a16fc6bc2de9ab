"""Intervals and tests, and how the tables write them."""

import warnings

import numpy as np
from scipy import stats

from ai.arrays import Flags, Floats
from ai.intervals import wilson


def half_width(values: Floats | Flags) -> float:
    """Half the width of the mean's 95% t interval."""
    return float(stats.sem(values.astype(float)) * stats.t.ppf(0.975, len(values) - 1))


def welch(better: Floats | Flags, worse: Floats | Flags) -> float:
    """The p-value of the paper's test: unpaired, one-tailed, with unequal variances."""
    with warnings.catch_warnings(action="ignore"):  # Samples with no spread.
        test = stats.ttest_ind(1.0 * better, 1.0 * worse, equal_var=False, alternative="greater")
    return float(np.nan_to_num(test.pvalue, nan=1.0))


def wins_text(won: Flags) -> str:
    low, high = wilson(float(won.mean()), len(won))
    return f"{won.mean():.1%} ({100 * low:.0f}–{100 * high:.0f})"


def mean_text(values: Floats) -> str:
    interval = f" ± {half_width(values):.0f}" if len(values) > 1 else ""
    return f"{values.mean():+.0f}{interval}"


def p_text(p: float) -> str:
    return "< 1e-99" if p < 1e-99 else f"{p:.1e}" if p < 0.001 else f"{p:.3f}"


def points(share: float) -> str:
    return f"{100 * share:+.1f}"


def turns_until(happened: Flags) -> Floats:
    """For each row, the first column that is true, counted from 1; infinity if there is none."""
    turns = np.arange(1.0, happened.shape[1] + 1)
    return np.where(happened, turns, np.inf).min(axis=1, initial=np.inf)
