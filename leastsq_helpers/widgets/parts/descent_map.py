"""A map of all lines, with the path of gradient descent on it."""

from typing import Any

import numpy as np

from leastsq_helpers.drawing import Axis, Curve, Mark, Panel, Points, only_where_positive
from leastsq_helpers.studies import descent
from leastsq_helpers.studies.space import Y

SLOPES, INTERCEPTS = Axis(-8, 6, "Slope"), Axis(-2, 10, "Intercept")
LEVELS = [12, 20, 50, 100, 200]
FAR = 500  # A path that has run away is not drawn beyond this.


def descent_map(x: Any, path: Any, *more: Mark) -> Panel:
    """`path` is (intercepts, slopes), for the column x. Equal scales keep angles true."""
    (a, b), bottom = path, descent.bottom(x, Y)
    ovals = (descent.contour(x, Y, level) for level in LEVELS)
    near = only_where_positive(FAR - np.hypot(a, b), b)
    on_map = only_where_positive(np.minimum(_room(b, SLOPES), _room(a, INTERCEPTS)), b)
    marks = [
        *(Curve(across, up, colour="green", width=1.3, name="equal loss") for up, across in ovals),
        Points(bottom[1], bottom[0], 6, colour="green", fill=0, width=2, name="the bottom"),
        Curve(near, a, colour="purple", width=1.5, name="steps"),
        Points(on_map, a, 2.2, colour="purple"),
    ]
    return Panel(SLOPES, INTERCEPTS, [*marks, *more], "A map of all lines", equal=True)


def _room(value: Any, axis: Axis) -> Any:
    return np.minimum(value - axis.low, axis.high - value)
