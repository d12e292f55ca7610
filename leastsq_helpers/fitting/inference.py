"""How far a least-squares fit can be trusted, in the solvers' units.

With independent noise, the fit's height at the centroid and its slopes wobble independently from
one sample to the next. Every standard error is the noise, scaled by how much of each wobble enters.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from leastsq_helpers.fitting import squared, student
from leastsq_helpers.fitting.floats import Array
from leastsq_helpers.fitting.losses import total_loss
from leastsq_helpers.fitting.model import Model


def wobbles(model: Model) -> Array:
    """A matrix W such that W @ W.T is the coefficients' covariance under noise of size 1."""
    solution, triangle = model.least_squares, model.least_squares.triangle
    slopes: Any = 1 / triangle if len(triangle) == 1 else np.linalg.inv(triangle)
    if not model.basis.intercept:
        return slopes
    matrix = np.zeros((len(slopes) + 1, len(slopes) + 1))
    matrix[0, 0] = solution.total_weight**-0.5
    matrix[0, 1:] = -solution.centre.dot(slopes)
    matrix[1:, 1:] = slopes
    return matrix


def lengths(rows: Array) -> Array:
    """Independent wobbles add like the sides of a right-angled triangle."""
    return np.sqrt(np.vecdot(rows, rows))


def r_squared(model: Model, unexplained: float, about_mean: bool) -> float:
    """The share of y's variation that the fit removes: about its mean, or about zero."""
    y = model.y.copy()
    if about_mean:
        squared.centre(y[None], model.weights, model.least_squares.total_weight)
    variation = total_loss(y, weights=model.weights)
    return max(0.0, 1 - unexplained / variation) if variation else np.nan


def has_constant(model: Model) -> bool:
    """Whether there is an intercept, or the columns can add up to one."""
    if model.basis.intercept:
        return True
    ones = np.ones(len(model.y))
    coef = squared.solve(model.columns, ones, None, intercept=False).coef
    return bool(np.abs(model.columns @ coef - 1).max() < 1e-12)


@dataclass(frozen=True)
class Yardstick:
    """How (estimate - truth) / standard error is distributed: Student's t, or normal if df is ∞."""

    df: float

    def p_values(self, ratios: Array) -> Array:
        return np.array([student.p_value(float(ratio), float(self.df)) for ratio in ratios])

    def reach(self, level: float) -> float:
        """How many standard errors either side hold this share of the distribution."""
        if not 0 < level < 1:
            raise ValueError(f"level must be between 0 and 1, such as 0.95, not {level!r}.")
        return student.reach(float(level), float(self.df))
