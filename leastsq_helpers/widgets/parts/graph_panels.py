"""A Graph as the two panels of a live picture: the fit, and its residuals beside it."""

from dataclasses import replace

import numpy as np

from leastsq_helpers.drawing import Axis, Curve, Mark, Panel, Segments
from leastsq_helpers.drawing.graph import Graph, Side
from leastsq_helpers.widgets.parts.cloud import Cloud

CAP = 0.007  # half of its length, as a share of the axis


def graph_panels(graph: Graph, cloud: Cloud, curve_name: str) -> list[Panel]:
    """`cloud` has the same points, and says which of them to draw."""
    x_axis, y_axis, residual_axis = graph.axes()
    x, y = graph.curve
    curve = Curve(graph.x.place(x), graph.y.place(y), colour="blue", width=2.5, name=curve_name)
    zero = Curve(x_axis.ends, 0, colour="blue")
    points = _points(cloud, graph.x, graph.y, x_axis, y_axis)
    left = _points(cloud, replace(graph.x, bars=None), graph.residuals, x_axis, residual_axis)
    return [
        Panel(x_axis, y_axis, [*points, curve], share=1.3),
        Panel(x_axis, residual_axis, [zero, *left]),
    ]


def _points(cloud: Cloud, x: Side, y: Side, x_axis: Axis, y_axis: Axis) -> list[Mark]:
    across, up = (side.place(side.values[cloud.drawn]) for side in (x, y))
    marks: list[Mark] = []
    if y.bars is not None:
        y0, x0, y1, x1 = _bars(y, cloud.drawn, across, CAP * x_axis.span)
        marks.append(Segments(x0, y0, x1, y1, colour="grey", width=1))
    if x.bars is not None:
        ends = _bars(x, cloud.drawn, up, 1.5 * CAP * y_axis.span)
        marks.append(Segments(*ends, colour="grey", width=1))
    smaller = {"radius": 3} if marks and len(across) <= 60 else {}  # so as not to hide short bars
    return [*marks, cloud.points(across, up, **smaller)]


def _bars(side: Side, rows: np.ndarray, at: np.ndarray, cap: float) -> np.ndarray:
    """Each bar and its two caps: where they start and end, along this side and across it."""
    low, high = (side.place(end[rows]) for end in side.ends)
    caps = ([end, at - cap, end, at + cap] for end in (low, high))
    return np.hstack([[low, at, high, at], *caps])
