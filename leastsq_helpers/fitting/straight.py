"""The least-squares line: `line.py`, on numbers that have been made safe from rounding."""

import numpy as np

from leastsq_helpers.fitting.arithmetic import Array
from leastsq_helpers.fitting.basis import Ruler
from leastsq_helpers.fitting.checking import design as check
from leastsq_helpers.fitting.checking.observations import Observations
from leastsq_helpers.fitting.line import Line
from leastsq_helpers.fitting.solution import Solution


class Straight(Solution):
    is_straight = True

    def __init__(self, data: Observations) -> None:
        self.data, self.names = data, ["intercept", *data.predictors[0].labels]
        table, y, weights = data.counted(2)
        x, heaviest = table[:, 0], weights.argmax()

        # Measure from the heaviest point, or its weight would magnify the rounding.
        self._across, self._up = across, up = Ruler(x, x[heaviest]), Ruler(y, y[heaviest])
        check.has_a_slope(self.names[1], across, intercept=True)
        self._line = line = Line(across.measure(x), up.measure(y), weights, sigma=1)

        slope = line.slope * up.unit / across.unit
        self.coef = np.array([up.origin + line.intercept * up.unit - slope * across.origin, slope])
        check.fits_in_floats(self.coef, up.unit / across.unit)
        self.scatter = line.scatter * up.unit
        tilt, x_mean = line.slope_stderr / across.unit, across.origin + line.x_mean * across.unit
        self.wobbles = np.array([[line.height_stderr, -x_mean * tilt], [0, tilt]])

    def height(self, x: Array) -> Array:
        return self._up.origin + self._up.unit * self._measured_height(x)

    def wobbles_at(self, x: Array) -> Array:
        return np.column_stack(self._line.wobbles_at(self._across.measure(x[:, 0])))

    def residuals(self) -> Array:
        return (self._up.measure(self.data.y) - self._measured_height(self.data.x)) * self._up.unit

    def intercept_and_slopes(self) -> tuple[float, Array]:
        return float(self.coef[0]), self.coef[1:]

    def _measured_height(self, x: Array) -> Array:
        return self._line.intercept + self._line.slope * self._across.measure(x[:, 0])
