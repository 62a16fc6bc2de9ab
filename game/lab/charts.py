"""Draws a study's charts as PNG."""

import io
from collections.abc import Collection
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from game.lab.findings import Bars, DotPlot, Lines
from game.lab.text import for_chart

_COLOURS = ("#0072b2", "#e69f00", "#555555", "#009e73", "#cc79a7", "#bbbbbb")
_MARKERS = "os^Dv"
_LONGEST_IN_LEGEND, _LONGEST_LABEL = 40, 100  # Characters.


def draw(chart: Bars | Lines | DotPlot) -> bytes:
    picture = io.BytesIO()
    figure = _dot_plot(chart) if isinstance(chart, DotPlot) else figure_of(chart)
    figure.savefig(picture, format="png")
    return picture.getvalue()


def fit_a_legend(names: Collection[str]) -> bool:
    """Whether each name can have a colour of its own, and all leave room for the chart."""
    return len(names) <= len(_COLOURS) and max(map(len, names)) <= _LONGEST_IN_LEGEND


def figure_of(chart: Bars | Lines) -> Figure:
    figure = Figure(figsize=(8, 4), dpi=110, layout="constrained")
    axes = figure.subplots()
    if isinstance(chart, Bars):
        _bars(axes, chart)
    else:
        _lines(axes, chart)
    axes.set_title(for_chart(chart.title))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    axes.set_axisbelow(True)
    legend = figure.legend(loc="outside right center", frameon=False)
    # The names go in last, since a legend leaves out a label that starts with an underscore.
    for label, name in zip(legend.get_texts(), chart.series, strict=True):
        label.set_text(for_chart(name))
    return figure


def _dot_plot(chart: DotPlot) -> Figure:
    """The figure grows to fit its rows and their names."""
    names, places = [name[:_LONGEST_LABEL] for name in chart.rows], range(len(chart.rows))
    size = 6 + 0.1 * max(map(len, names)), 1.2 + 0.24 * len(names)
    figure = Figure(figsize=size, dpi=110, layout="constrained")
    axes = figure.subplots()
    values, lows, highs = np.transpose(list(chart.rows.values()))
    axes.errorbar(values, places, xerr=[values - lows, highs - values], fmt="o", color=_COLOURS[0])
    axes.set_yticks(places, list(map(for_chart, names)))
    axes.set(xlim=(-1, 101), ylim=(len(names) - 0.5, -0.5))
    axes.set(title=for_chart(chart.title), xlabel=for_chart(chart.axis))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.3)
    return figure


def _bars(axes: Axes, chart: Bars) -> None:
    width, centres = 0.8 / len(chart.series), np.arange(len(chart.groups))
    for place, (cells, colour) in enumerate(zip(chart.series.values(), cycle(_COLOURS))):
        values, errors = np.transpose(cells)
        lefts = centres - 0.4 + width * (place + 0.5)
        axes.bar(lefts, values, width, yerr=errors, capsize=2, label="series", color=colour)
    axes.set_xticks(centres, list(map(for_chart, chart.groups)))
    axes.set_ylabel(for_chart(chart.axis))


def _lines(axes: Axes, chart: Lines) -> None:
    styles = zip(cycle(_COLOURS), cycle(_MARKERS))
    for (x, y), (colour, marker) in zip(chart.series.values(), styles, strict=False):
        axes.plot(x, y, label="series", color=colour, marker=marker, markersize=3)
    for position, note in chart.notes:
        axes.axvline(position, color="grey", linestyle=":", linewidth=1)
        place, label = axes.get_xaxis_transform(), for_chart(note)
        axes.text(position, 0.98, label, transform=place, rotation=90, ha="right", va="top", size=8)
    axes.set_xscale("log" if chart.logarithmic else "linear")
    axes.set_xlabel(for_chart(chart.axes[0]))
    axes.set_ylabel(for_chart(chart.axes[1]))
