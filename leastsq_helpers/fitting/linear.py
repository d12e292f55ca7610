"""A line, a polynomial or a plane: a sum of columns, each times a coefficient."""

from functools import cached_property

import numpy as np

from leastsq_helpers.fitting import absolute, ties
from leastsq_helpers.fitting.arithmetic import Array
from leastsq_helpers.fitting.basis import Basis, Ruler
from leastsq_helpers.fitting.checking import design as check
from leastsq_helpers.fitting.checking.observations import Observations
from leastsq_helpers.fitting.solution import Solution
from leastsq_helpers.fitting.squared import Triangle


class Linear(Solution):
    """It is solved in the well-behaved units of `basis.py`, and then put back in the user's."""

    def __init__(self, data: Observations, loss: str, degree: int, intercept: bool) -> None:
        self.data, self._loss, self.is_straight = data, loss, degree <= 1
        self.names = check.names_of_terms(data, degree, intercept)
        x, y, self._weights = data.counted(len(self.names), loss)
        self._basis, self._ruler = (
            Basis(x, degree, intercept),
            Ruler.from_middle(y, shifted=intercept),
        )
        check.x_varies(x, self.names, self._basis)
        self._design, self._y = self._basis.design(x), self._ruler.measure(y)
        if len(self.names) - intercept > 1:
            check.no_column_repeats(data, self.names, self._basis, self._triangle, self._weights)

        self._solved = self._triangle.solve() if loss == "squared" else self._least_other()

        to_plain, units = self._basis.to_plain()
        scales = self._ruler.unit / units
        self.coef = to_plain @ self._solved * scales
        self.coef[0] += self._ruler.origin
        check.fits_in_floats(self.coef, scales.min())
        if loss == "squared":
            self.wobbles = to_plain @ self._triangle.wobbles() / units[:, None]
            self.scatter = self._triangle.scatter * self._ruler.unit

    @cached_property
    def _triangle(self) -> Triangle:
        return Triangle.weighted(self._design, self._y, self._weights)

    def _least_other(self) -> Array:
        x, y, weights = self._design[:, -1], self._y, self._weights
        if self._loss == "absolute" and self._basis.intercept and len(self.names) == 2:
            return absolute.line(x, y, weights)
        if self._loss == "absolute" and self._basis.degree == 0:
            return np.array([absolute.constant(y, weights)])
        if self._loss == "absolute" and len(self.names) == 1:
            return np.array([absolute.slope_through_origin(x, y, weights)])

        from leastsq_helpers.fitting import programs  # This loads scipy, which takes a moment.

        program = programs.least_absolute if self._loss == "absolute" else programs.least_max
        return program(self._design, y, weights)

    def height(self, x: Array) -> Array:
        return self._basis.design(x) @ self._solved * self._ruler.unit + self._ruler.origin

    def wobbles_at(self, x: Array) -> Array:
        return self._basis.design(x) @ self._triangle.wobbles()

    def residuals(self) -> Array:
        """Worked out in the solvers' units, where a large y has lost no digits."""
        heights = self._basis.design(self.data.x) @ self._solved
        return (self._ruler.measure(self.data.y) - heights) * self._ruler.unit

    def intercept_and_slopes(self) -> tuple[float, Array]:
        return (float(self.coef[0]), self.coef[1:]) if self._basis.intercept else (0.0, self.coef)

    def is_unique(self) -> bool:
        problem = self._design, self._y, self._weights
        return self._loss == "squared" or ties.is_unique(*problem, self._solved, self._loss)

    def has_constant(self) -> bool:
        """There is an intercept, or the columns can add up to one."""
        if self._basis.intercept:
            return True
        coef = Triangle(self._design, np.ones(len(self._y))).solve()
        return bool(np.abs(self._design @ coef - 1).max() < 1e-12)
