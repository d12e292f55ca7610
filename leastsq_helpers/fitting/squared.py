"""Least squares with any number of columns.

A QR factorisation turns the columns into perpendicular ones, and leaves a triangle of equations.
That solves the normal equations without forming them: forming them would lose half the digits.
"""

from typing import NamedTuple

import numpy as np

from leastsq_helpers.fitting.arithmetic import Array
from leastsq_helpers.fitting.line import Line


class Squares(NamedTuple):
    """As in `Solution`, but in the solvers' units."""

    coef: Array
    wobbles: Array
    scatter: float


def of_line(x: Array, y: Array, weights: Array) -> Squares:
    # Start from the heaviest point, or its weight would magnify the rounding.
    x0, y0 = x[weights.argmax()], y[weights.argmax()]
    line = Line(x - x0, y - y0, weights, sigma=1)
    lift, tilt = line.height_stderr, line.slope_stderr
    wobbles = np.array([[lift, -(x0 + line.x_mean) * tilt], [0, tilt]])
    coef = np.array([y0 + line.intercept - line.slope * x0, line.slope])
    return Squares(coef, wobbles, line.scatter)


class Triangle:
    """The few equations `left @ coef = right` that have the same answer as all the points."""

    def __init__(self, design: Array, y: Array) -> None:
        """Each row of both has been multiplied by the root of its weight."""
        rows, size = design.shape
        factor = np.asarray(np.linalg.qr(np.vstack([design.T, y]).T, mode="r"))
        self.left, self.right = factor[:size, :size], factor[:size, size]
        self.scatter = abs(factor[size, size]) / np.sqrt(rows - size) if rows > size else np.nan

    @classmethod
    def weighted(cls, design: Array, y: Array, weights: Array) -> "Triangle":
        order = np.argsort(-weights, kind="stable")  # Heaviest first, for the least rounding.
        roots = np.sqrt(weights[order])
        return cls(design[order] * roots[:, None], y[order] * roots)

    def solve(self) -> Squares:
        coef = np.linalg.solve(self.left, self.right)
        return Squares(coef, np.linalg.inv(self.left), self.scatter)
