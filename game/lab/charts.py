"""Draws a study's charts as PNG."""

import io
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from game.lab.findings import Bars, Lines

_COLOURS = ("#0072b2", "#e69f00", "#555555", "#009e73", "#cc79a7", "#bbbbbb")
_MARKERS = "os^Dv"


def draw(chart: Bars | Lines) -> bytes:
    figure = Figure(figsize=(8, 4), dpi=110, layout="constrained")
    axes = figure.subplots()
    if isinstance(chart, Bars):
        _bars(axes, chart)
    else:
        _lines(axes, chart)
    axes.set_title(chart.title)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    axes.set_axisbelow(True)
    figure.legend(loc="outside right center", frameon=False)
    picture = io.BytesIO()
    figure.savefig(picture, format="png")
    return picture.getvalue()


def _bars(axes: Axes, chart: Bars) -> None:
    width, centres = 0.8 / len(chart.series), np.arange(len(chart.groups))
    for place, ((name, cells), colour) in enumerate(zip(chart.series.items(), cycle(_COLOURS))):
        values, errors = np.transpose(cells)
        lefts = centres - 0.4 + width * (place + 0.5)
        axes.bar(lefts, values, width, yerr=errors, capsize=2, label=name, color=colour)
    axes.set_xticks(centres, chart.groups)
    axes.set_ylabel(chart.axis)


def _lines(axes: Axes, chart: Lines) -> None:
    styles = zip(cycle(_COLOURS), cycle(_MARKERS))
    for (name, (x, y)), (colour, marker) in zip(chart.series.items(), styles, strict=False):
        axes.plot(x, y, label=name, color=colour, marker=marker, markersize=3)
    for position, label in chart.notes:
        axes.axvline(position, color="grey", linestyle=":", linewidth=1)
        place = axes.get_xaxis_transform()
        axes.text(position, 0.98, label, transform=place, rotation=90, ha="right", va="top", size=8)
    axes.set_xscale("log" if chart.logarithmic else "linear")
    axes.set_xlabel(chart.axes[0])
    axes.set_ylabel(chart.axes[1])
