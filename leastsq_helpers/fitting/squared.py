"""Least squares with any number of columns.

A QR factorisation turns the columns into perpendicular ones, and leaves a triangle of equations.
That solves the normal equations without forming them: forming them would lose half the digits.
"""

import numpy as np

from leastsq_helpers.fitting.arithmetic import Array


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
        roots = np.sqrt(weights)
        return cls((design.T * roots).take(order, axis=1).T, (y * roots)[order])

    def solve(self) -> Array:
        return np.linalg.solve(self.left, self.right)

    def wobbles(self) -> Array:
        """Noise of size 1 moves each number on the right by 1, and independently."""
        return np.linalg.inv(self.left)
