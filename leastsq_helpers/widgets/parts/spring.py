"""The simulated spring's axes and marks, shared by the explorables of lessons 5 and 6."""

from typing import Any

import numpy as np

from leastsq_helpers.drawing import Area, Axis, Curve, Panel
from leastsq_helpers.studies.sampling import MOST_SAMPLES, TRUE_SLOPE, bell, true_length
from leastsq_helpers.widgets.parts.histogram import histogram

LOAD = Axis(-0.5, 10.5, "Load (kg)")
LENGTH = Axis(8, 52, "Simulated length (cm)")
SLOPE = "Fitted slope (cm per kg)"
BELL_GRID = np.linspace(-3, 3, 41)
RACE_LOOKS = ("green", "dashed"), ("blue", "solid")


def true_line(axis: Axis = LOAD) -> Curve:
    return Curve(axis.ends, true_length(axis.ends), name="the truth")


def true_slope(top: float) -> Curve:
    return Curve(TRUE_SLOPE, [0, top], name="the truth")


def sideways_bell(x: float, middle: Any, sigma: Any, size: Any, name: str) -> Area:
    """A normal curve standing on the upright line at x; `size` is its width over its density."""
    looks: dict[str, Any] = {"colour": "blue", "width": 1.0, "name": name}
    return Area(x + size * bell(BELL_GRID), middle + sigma * BELL_GRID, **looks)


def race_panel(slopes: dict[str, np.ndarray], reach: float) -> Panel:
    """The slopes from least squares, and from a rival if there is one, piled up on one axis."""
    edges = TRUE_SLOPE + np.linspace(-reach, reach, 50)
    piles = [
        histogram(values, edges, colour=colour, dash=dash, name=name)
        for (name, values), (colour, dash) in zip(slopes.items(), RACE_LOOKS, strict=False)
    ]
    top = 1.1 * max(pile.y.max() for pile in piles)
    axes = Axis(edges[0], edges[-1], SLOPE), Axis(0, top, "Number of samples")
    return Panel(*axes, [*piles, true_slope(top)], f"{MOST_SAMPLES:,} simulated samples")
