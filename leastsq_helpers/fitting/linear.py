"""A line, a polynomial or a plane: a sum of columns, each times a coefficient."""

import numpy as np

from leastsq_helpers.fitting import absolute, squared, ties
from leastsq_helpers.fitting.arithmetic import Array
from leastsq_helpers.fitting.basis import Basis, Ruler
from leastsq_helpers.fitting.checking import design as check
from leastsq_helpers.fitting.checking.observations import Observations
from leastsq_helpers.fitting.solution import Solution


class Linear(Solution):
    """It is solved in the well-behaved units of `basis.py`, and then put back in the user's."""

    def __init__(self, data: Observations, loss: str, degree: int, intercept: bool) -> None:
        self.data, self._loss = data, loss
        self.names = check.names_of_terms(data, degree, intercept)
        x, y, self._weights = data.counted(len(self.names), loss)
        self._basis, self._ruler = Basis(x, degree, intercept), Ruler(y, shifted=intercept)
        check.x_varies(x, self.names, self._basis)
        self._design, self._y = self._basis.design(x), self._ruler.measure(y)
        self._is_a_line = intercept and len(self.names) == 2

        self._squares = self._least_squares()
        self._solved = self._squares.coef if loss == "squared" else self._least_other()

        to_plain, units = self._basis.to_plain()
        scales = self._ruler.unit / units
        self.coef = to_plain @ self._solved * scales
        self.coef[0] += self._ruler.origin
        self.wobbles = to_plain @ self._squares.wobbles / units[:, None]
        self.scatter = self._squares.scatter * self._ruler.unit
        check.fits_in_floats(self.coef, scales)

    def _least_squares(self) -> squared.Squares:
        if self._is_a_line:
            return squared.of_line(self._design[:, 1], self._y, self._weights)
        triangle = squared.Triangle.weighted(self._design, self._y, self._weights)
        check.no_column_repeats(self.data, self.names, self._basis, triangle.left, self._weights)
        return triangle.solve()

    def _least_other(self) -> Array:
        x, y, weights = self._design[:, -1], self._y, self._weights
        if self._loss == "absolute" and self._is_a_line:
            return absolute.line(x, y, weights, start=self._squares.coef)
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
        return self._basis.design(x) @ self._squares.wobbles

    def residuals(self) -> Array:
        """Worked out in the solvers' units, where a large y has lost no digits."""
        heights = self._basis.design(self.data.x) @ self._solved
        return (self._ruler.measure(self.data.y) - heights) * self._ruler.unit

    def intercept_and_slopes(self) -> tuple[float, Array]:
        return (float(self.coef[0]), self.coef[1:]) if self._basis.intercept else (0.0, self.coef)

    def is_straight(self) -> bool:
        return self._basis.degree <= 1

    def is_unique(self) -> bool:
        problem = self._design, self._y, self._weights
        return self._loss == "squared" or ties.is_unique(*problem, self._solved, self._loss)

    def has_constant(self) -> bool:
        """There is an intercept, or the columns can add up to one."""
        if self._basis.intercept:
            return True
        coef = squared.Triangle(self._design, np.ones(len(self._y))).solve().coef
        return bool(np.abs(self._design @ coef - 1).max() < 1e-12)
