"""Well-behaved columns for the solvers to work on.

Years, timestamps and tenth powers make columns so nearly parallel that rounding would swamp the
answer. So x is measured from one of its own values, in units that bring it between -1 and 1, and
only then raised to powers. The units are powers of two, by which a computer divides exactly.
"""

from math import comb, frexp

import numpy as np

from leastsq_helpers.fitting.arithmetic import Array


class Ruler:
    """An origin and a unit for one column."""

    def __init__(self, values: Array, origin: float) -> None:
        self.origin = float(origin)
        self.reach = max(float(values.max()) - self.origin, self.origin - float(values.min()))
        self.unit = 2.0 ** min(frexp(self.reach)[1], 1023)

    @classmethod
    def from_middle(cls, values: Array, shifted: bool) -> "Ruler":
        """If it is shifted, the origin is a middle value, and so never a wild one."""
        middle = len(values) // 2
        return cls(values, np.partition(values, middle)[middle] if shifted else 0)

    def measure(self, values: Array) -> Array:
        return (values - self.origin) / self.unit


class Basis:
    """The columns of a line, a polynomial or a plane, for values like those in x."""

    def __init__(self, x: Array, degree: int, intercept: bool) -> None:
        self.degree, self.intercept = degree, intercept
        self.rulers = [Ruler.from_middle(column, shifted=intercept or degree > 1) for column in x.T]

    def design(self, x: Array) -> Array:
        """A row for each row of x, and a column for each coefficient."""
        ones = [np.ones(len(x))] if self.intercept else []
        measured = [ruler.measure(x[:, j]) for j, ruler in enumerate(self.rulers)]
        if self.degree == 1:
            return np.array(ones + measured).T
        # Each power is the last one times z. With no intercept, all must be 0 where x is.
        z = measured[0]
        powers = ones or [x[:, 0] / self.rulers[0].unit]
        while len(powers) < self.degree + self.intercept:
            powers.append(powers[-1] * z)
        return np.array(powers).T

    def to_plain(self) -> tuple[Array, Array]:
        """The solver's coefficients, times this matrix and over these units, are those of x."""
        shifts = [-ruler.origin / ruler.unit for ruler in self.rulers]
        if self.degree == 1:
            units = [1.0] * self.intercept + [ruler.unit for ruler in self.rulers]
            matrix = np.eye(len(units))
            if self.intercept:
                matrix[0, 1:] = shifts
            return matrix, np.array(units)
        size, shift = self.degree + self.intercept, np.float64(shifts[0])
        matrix = np.zeros((size, size))
        for k in range(size):  # Multiply out (x + shift)^k by the binomial theorem.
            matrix[: k + 1, k] = [comb(k, j) * shift ** (k - j) for j in range(k + 1)]
        return matrix, np.power(self.rulers[0].unit, np.arange(size) + (not self.intercept))
