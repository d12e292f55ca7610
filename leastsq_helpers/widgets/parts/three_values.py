"""What lesson 11's pictures of its three values share: their ordinary plot, and the plane."""

from typing import Any

import numpy as np

from leastsq_helpers.drawing import (
    AS_A_TERM,
    Area,
    Axis,
    Curve,
    Mark,
    Panel,
    Points,
    Reading,
    Segments,
    to_step,
)
from leastsq_helpers.studies.space import LEVEL, SLOPING, X
from leastsq_helpers.widgets.parts.camera import Camera

ACROSS = Axis(-0.3, 3.7, "x", [(k, str(k)) for k in range(4)])
UP = Axis(-1, 10, "y")


def ordinary_plot(y: Any, a: Any, b: Any, *more: Mark, title: str = "One line") -> Panel:
    """The three points, a line, and its fitted values and residuals."""
    fitted = a + b * X
    marks = [
        Segments(X, fitted, X, y, colour="orange", width=3),
        Curve(ACROSS.ends, a + b * ACROSS.ends, colour="blue", width=2.5),
        Points(X, fitted, 4, colour="blue"),
        Points(X, y, 5),
    ]
    return Panel(ACROSS, UP, [*marks, *more], title)


def equation(label: str, a: Any, b: Any) -> Reading:
    return Reading(label, "ŷ = " + to_step(a, 0.01) + to_step(b, 0.01, AS_A_TERM) + "x", wide=True)


def listed(vector: Any) -> Any:
    """Its three numbers, as text."""
    first, second, third = (to_step(item, 0.01) for item in vector)
    return "(" + first + ", " + second + ", " + third + ")"


def floor(camera: Camera, centre: np.ndarray, radius: float) -> list[Mark]:
    """A round piece of the plane of all lines, ruled in unit squares."""
    turn = np.linspace(0, 2 * np.pi, 73)
    rim = centre + radius * (np.outer(np.cos(turn), LEVEL) + np.outer(np.sin(turn), SLOPING))
    offsets = np.arange(-int(radius), int(radius) + 1)
    halves = np.sqrt(radius**2 - offsets**2)
    middles = centre + np.vstack([np.outer(offsets, LEVEL), np.outer(offsets, SLOPING)])
    arms = np.vstack([np.outer(halves, SLOPING), np.outer(halves, LEVEL)])
    looks: dict[str, Any] = {"colour": "blue", "width": 1}
    return [
        Area(*camera.place(rim), fill=0.09, opacity=0.7, name="the plane of all lines", **looks),
        camera.segments(middles - arms, middles + arms, opacity=0.22, **looks),
    ]
