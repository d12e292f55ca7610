"""How well a least-squares fit does, and how much each point has to do with it."""

import numpy as np

from leastsq_helpers.fitting.arithmetic import Array, lengths
from leastsq_helpers.fitting.solution import Solution


def r_squared(y: Array, residuals: Array, weights: Array, about_mean: bool) -> float:
    """The share of y's variation that the fit removes: about its mean, or about zero."""
    if about_mean:
        y = y - y[weights.argmax()]  # First, so that equal values become exactly zero.
        y = y - np.average(y, weights=weights)
    left, variation = lengths(np.sqrt(weights) * [residuals, y])
    share = float(1 - (left / variation) ** 2) if variation else np.nan
    return 0.0 if -1e-12 < share < 0 else share  # Only a curve can truly do worse than the mean.


def likeness_of_neighbours(residuals: Array) -> float:
    """How alike residuals that stand side by side are, in standard deviations of what chance does.

    This is von Neumann's ratio: for independent residuals, the squared steps between neighbours
    add up to twice their squared distances from the mean.
    """
    n, variation = len(residuals), len(residuals) * residuals.var()
    if n < 3 or not variation:
        return 0.0
    correlation = 1 - np.sum(np.diff(residuals) ** 2) / (2 * variation)
    return float(correlation / np.sqrt((n - 2) / (n**2 - 1)))


def leverage(solution: Solution, weights: Array) -> Array:
    """The variance of the fit at each point, as a share of that point's own variance."""
    return np.where(weights > 0, weights * lengths(solution.wobbles_at_points()) ** 2, 0)


def cooks_distance(standardised: Array, leverage: Array, coefficients: int) -> Array:
    """A point matters if it has both a large residual, for its σ, and leverage."""
    room = np.where(leverage < 1 - 1e-12, 1 - leverage, np.nan)  # NaN: without it there is no fit.
    return standardised**2 * leverage / room**2 / coefficients
