"""Draws a study's charts as PNG."""

import io
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from game.lab.findings import Bars, Lines
from game.lab.text import for_chart

_COLOURS = ("#0072b2", "#e69f00", "#555555", "#009e73", "#cc79a7", "#bbbbbb")
_MARKERS = "os^Dv"


def draw(chart: Bars | Lines) -> bytes:
    picture = io.BytesIO()
    figure_of(chart).savefig(picture, format="png")
    return picture.getvalue()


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
