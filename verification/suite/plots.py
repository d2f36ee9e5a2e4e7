"""Draws a case's panels as one SVG file, which is the same whenever the figures are."""

from collections.abc import Sequence
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from verification.suite.results import Panel

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7")
GREY = "#555555"
PANEL_INCHES = (4.4, 3.5)


def draw_panel(axes: Axes, panel: Panel) -> None:
    own = list(dict.fromkeys(series.label for series in panel.series if "reference" not in series.style))
    legend = {}
    for series in panel.series:
        (legend[series.label],) = axes.plot(
            series.x,
            series.y,
            color=COLOURS[own.index(series.label)] if series.label in own else GREY,
            linestyle={"reference": "--", "dots": "", "reference dots": ""}.get(series.style, "-"),
            marker={"reference dots": "s", "line": "", "reference": ""}.get(series.style, "o"),
            markersize=4,
            linewidth=0.9 if series.style == "reference" or panel.to_scale else 1.5,
        )
    axes.set(title=panel.title, xlabel=panel.x_label, ylabel=panel.y_label)
    axes.spines[["top", "right"]].set_visible(False)
    if panel.to_scale:
        axes.set_aspect("equal", adjustable="datalim")
    else:
        axes.set_ylim(bottom=min(0, *(min(series.y) for series in panel.series)))
    axes.legend(
        legend.values(),
        legend.keys(),
        frameon=False,
        fontsize=8,
        ncols=2,
        loc="upper center",
        bbox_to_anchor=(0.5, -0.2),
    )


def draw(panels: Sequence[Panel], path: Path) -> None:
    with matplotlib.rc_context({"svg.hashsalt": "callboard", "svg.fonttype": "none", "font.size": 9}):
        figure = Figure(figsize=(PANEL_INCHES[0] * len(panels), PANEL_INCHES[1]), layout="constrained")
        for i, panel in enumerate(panels, 1):
            draw_panel(figure.add_subplot(1, len(panels), i), panel)
        figure.savefig(path, metadata={"Date": None, "Creator": None})
