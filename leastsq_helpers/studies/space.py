"""Lesson 11: three values as one point in space, and all lines as a plane.

A vector is a row of numbers, or a picture's formula for one.
"""

from typing import Any

import numpy as np

ONES, X, Y = np.ones(3), np.array([1.0, 2, 3]), np.array([4.0, 7, 2])

# Three directions of length 1, at right angles. The first two lie in the plane of all lines.
LEVEL = ONES / np.sqrt(3)
SLOPING = np.array([-1, 0, 1]) / np.sqrt(2)
UPRIGHT = np.array([-1, 2, -1]) / np.sqrt(6)


def projection(y: Any) -> Any:
    """The point of the plane that is nearest to y: the least-squares fitted values."""
    return (y @ LEVEL) * LEVEL + (y @ SLOPING) * SLOPING


def line_through(fitted: Any) -> tuple[Any, Any]:
    """The intercept and slope of the line that is this point of the plane."""
    slope = fitted[1] - fitted[0]
    return fitted[0] - slope * X[0], slope


def length(vector: Any) -> Any:
    return np.sqrt(vector @ vector)


def angle(first: Any, second: Any) -> Any:
    """In degrees, from 0 to 180. A formula has no arccos, so this goes by the half angle."""
    first, second = first / length(first), second / length(second)
    with np.errstate(divide="ignore"):
        return np.arctan(length(first - second) / length(first + second)) * 360 / np.pi
