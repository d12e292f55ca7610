"""The painter of a Graph: a matplotlib figure as wide as a page of text, in black on white."""

import re
from dataclasses import replace
from textwrap import fill
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter

from leastsq_helpers.drawing import fonts
from leastsq_helpers.drawing.axes import Axis
from leastsq_helpers.drawing.graph import Graph, Side
from leastsq_helpers.drawing.theme import COLOURS

WIDTH, PLOTS, LINE = 6.4, 5.0, 0.21  # inches
STYLE = {
    "text.parse_math": False,
    "font.size": 10,
    "xtick.direction": "in",
    "ytick.direction": "in",
}
BACKWARDS, ONWARDS = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]", "\N{LEFT-TO-RIGHT MARK}"
BLUE = COLOURS["blue"][0]


def figure(graph: Graph) -> Figure:
    """The fit, its residuals beneath it, and the caption beneath those."""
    caption = "\n".join(fill(_left_to_right(line), 76) for line in graph.caption)
    floor = LINE * (caption.count("\n") + 1) + 0.15
    height, crowded = PLOTS + floor, len(graph.x.values) > 60  # A crowd would hide the curve.
    x_axis, y_axis, residual_axis = graph.axes()
    with matplotlib.style.context(["default", STYLE, {"font.family": fonts.families(graph.text)}]):
        paper = Figure((WIDTH, height), dpi=100)
        room = (0.01, floor / height, 0.97, (PLOTS - 0.05) / height)
        paper.set_layout_engine("constrained", rect=room)
        above, below = paper.subplots(2, sharex=True, height_ratios=(3, 1.1))
        _points(above, graph.x, graph.y)
        above.plot(*graph.curve, color=BLUE, linewidth=1.5, zorder=3 if crowded else 1)
        _points(below, replace(graph.x, bars=None), graph.residuals)
        below.axhline(0, color=BLUE, linewidth=1, zorder=1)
        _frame(below, "x", x_axis, graph.x.log, 70)
        _frame(above, "y", y_axis, graph.y.log, 44)
        _frame(below, "y", residual_axis, False, 17)
        for axes in (above, below):
            axes.tick_params(which="both", top=True, right=True, pad=5)
        paper.align_ylabels()
        paper.text(0.04, (floor - 0.08) / height, caption, va="top", linespacing=1.4)
    return paper


def _left_to_right(line: str) -> str:
    """Unless it is fenced in, a word of Arabic or Hebrew would turn 3.4 ± 0.1 into 0.1 ± 3.4."""
    fenced = re.sub(f"({BACKWARDS})(?! ?{BACKWARDS})", f"\\1{ONWARDS}", line)
    return line if fenced == line else ONWARDS + fenced


def _points(axes: Axes, x: Side, y: Side) -> None:
    size = float(np.interp(len(x.values), [30, 300], [1, 0.45]))
    looks: dict[str, Any] = {"markersize": 4 * size, "capsize": 3 * size, "elinewidth": 0.9 * size}
    axes.errorbar(x.values, y.values, y.bars, x.bars, "o", color="black", mew=0.9 * size, **looks)


def _frame(axes: Axes, which: str, axis: Axis, log: bool, room: int) -> None:
    """The live picture's ticks, thinned if they would touch. The label has `room` letters."""
    ticks = axis.marked()
    if which == "x":
        ticks = ticks[:: 1 + sum(len(text) + 2 for _, text in ticks) // 64]
    elif room < 20 and len(ticks) > 5:  # The residuals' panel is low. Keep its zero, in the middle.
        ticks = ticks[len(ticks) // 2 % 2 :: 2]
    at, ends = np.array([at for at, _ in ticks]), axis.ends
    side = axes.xaxis if which == "x" else axes.yaxis
    if log:
        axes.set(**{f"{which}scale": "log"})
        side.set_minor_formatter(NullFormatter())
        at, ends = 10**at, 10**ends
    side.set_ticks(at, [text for _, text in ticks])
    axes.set(**{f"{which}lim": ends, f"{which}label": fill(axis.label, room)})
